"""Boards and cards as images, for any game. Everything here may be called from several threads at once."""
