"""How the freeform game looks and reads."""
