"""How Ghost Legions looks and reads."""
