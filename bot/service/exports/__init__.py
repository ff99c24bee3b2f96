"""Games as files: writing, checking and importing them, and the battle report."""
