"""The rules of a turn: activating, moving, fighting, shooting, treasure and creatures."""
