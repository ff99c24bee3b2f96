"""The rules of a run: rooms, doors, fights, cards and the captain's mind."""
