"""How When Nightmares Come looks and reads."""
