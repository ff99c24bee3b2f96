"""Figures whose footing is taken from under them, or built on."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.geometry.shapes import is_clinging
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.damage import fall
from rules.frostgrave.battle.forced_moves import straight_to
from rules.frostgrave.battle.movement import free_spot, mover_for, shift
from rules.frostgrave.figures import TREASURE, figures
from rules.frostgrave.state import Play


@contextmanager
def with_falls(play: Play) -> Iterator[None]:
    """A context for changing terrain, after which whoever has ended up lower has fallen that far."""
    heights = [(piece, piece.body.position.z) for piece in figures(play)]
    yield
    for piece, before in heights:
        if piece.position and piece.position.z < before:
            drop = before - piece.position.z
            if not mover_for(play, piece, 0).can_stand(piece.position):
                _nudge(play, piece)
            fall(play, piece, drop)


def make_room(play: Play) -> None:
    """Move whatever new terrain would bury clear of it."""
    for piece in (*figures(play), *play.on_board(TREASURE)):
        here = piece.position
        level = mover_for(play, piece, 0).free_space.levels.get(here.z) if here else None
        if here and level and not level.is_clear(*here.point) and not is_clinging(play.board, piece.body):
            _nudge(play, piece)


def _nudge(play: Play, piece: Piece) -> None:
    """Move a piece to the nearest room on its own level, if there is any."""
    here, free_space = piece.body.position, mover_for(play, piece, 0).free_space
    room = next(free_space.outward(here.point, [here.z]), None) or free_spot(play, piece, here)
    if piece.kind == TREASURE:
        piece.position = room
    else:
        shift(play, piece, straight_to(here, room), "nudge")
