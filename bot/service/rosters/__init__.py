"""Rosters between games: keeping them, bringing them to a table, and what comes back."""
