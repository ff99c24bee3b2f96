"""Where dice come from, and the notation that players type."""
