"""Loading a game, and storing what one post did to it."""
