"""Words and pictures for the values that the rules return."""
