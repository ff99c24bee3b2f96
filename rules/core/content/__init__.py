"""A game's entries: abilities, weapons, creatures and rulings."""
