"""A game with no rules, for any other game: a board, tokens with counters, turn order and dice."""
