"""Everything after a game, in the book's order. It is played in the workshop."""
