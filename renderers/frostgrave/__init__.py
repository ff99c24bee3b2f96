"""How Frostgrave looks and reads."""
