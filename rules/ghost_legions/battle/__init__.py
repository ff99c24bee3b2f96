"""The rules of a battle: activating, moving, shooting, melee and scoring."""
