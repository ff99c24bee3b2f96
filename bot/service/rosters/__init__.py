"""Rosters between games: storing them, bringing them to a game, and applying its result."""
