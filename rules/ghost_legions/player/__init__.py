"""The automatic player."""
