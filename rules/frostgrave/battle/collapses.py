"""Figures whose footing is taken from under them."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.frostgrave.battle.damage import fall
from rules.frostgrave.figures import figures
from rules.frostgrave.state import Play


@contextmanager
def with_falls(play: Play) -> Iterator[None]:
    """Round a change of terrain: whoever ends up lower for it has fallen that far."""
    heights = [(piece, piece.body.position.z) for piece in figures(play)]
    yield
    for piece, before in heights:
        if piece.position and piece.position.z < before:
            fall(play, piece, before - piece.position.z)
