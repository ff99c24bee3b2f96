"""Scenarios: a map, pieces and rules that are laid over a game's own set-up."""
