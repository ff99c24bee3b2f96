"""A GM's prepared game: a map, pieces, triggers, endings and rewards, for any of the games."""
