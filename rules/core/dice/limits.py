"""How much one request may ask for."""

MAX_CHARACTERS = 1_000
MAX_DICE = 1_000
"""Counting every explosion and re-roll."""
MAX_SIDES = 1_000_000
MAX_BRACKETS = 20
MAX_ROLLS = 100
"""Counting every repeat."""
