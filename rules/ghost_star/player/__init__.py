"""The automatic player, and the buttons."""
