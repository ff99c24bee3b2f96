"""How Ghost Front looks and reads."""
