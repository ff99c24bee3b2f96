"""How the freeform table looks and reads."""
