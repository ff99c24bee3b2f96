"""The sensible automatic player."""
