"""Being pushed, thrown, led or spirited away. Every such move first asks whether anything holds the figure."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.space import Position, bearing
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.movement import follow_through, free_spot, mover_for, shift
from rules.frostgrave.battle.throws import trajectory
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import figures
from rules.frostgrave.moments import Displacing
from rules.frostgrave.state import Play, View

PUSH, STEP = "push", "step"
"""How the winner of a fight moves the loser, or itself."""
THROWN = "thrown"


def anchor(view: View, move: Displacing) -> HeldEffect | None:
    """What holds a figure in place. To forbid `pushed` stops a shove, and to forbid `moved` stops anything."""
    return view.forbidder("moved", move) or (view.forbidder("pushed", move) if move.shoved else None)


def shove(
    play: Play,
    piece: Piece,
    degrees: float,
    distance: float,
    how: str,
    *,
    past_figures: bool = False,
    lifted: float = 0,
    by: Piece | None = None,
    dealt: int = 0,
) -> None:
    """Push a figure in a straight line until something stops it.

    It falls from any edge. `dealt` is the damage that went before.
    """
    if not _gives_way(play, Displacing(piece=piece, other=by, tags=frozenset((how,)), shoved=True, dealt=dealt)):
        return
    mover = mover_for(play, piece, distance)
    if past_figures:
        bodies = {figure.body for figure in figures(play)}
        wards = [body for body in mover.obstacles if body not in bodies]
        mover = replace(mover, obstacles=wards, occupied=[*mover.obstacles, *mover.occupied])
    path = trajectory(mover, degrees, distance, lifted) if how == THROWN else mover.straight(degrees, distance)
    shift(play, piece, path, how, lifted)


def lead(play: Play, piece: Piece, path: Path, how: str) -> None:
    """Move a figure along a path, on its own feet but not by its own action."""
    if _gives_way(play, Displacing(piece=piece, tags=frozenset((how,)))):
        shift(play, piece, path, how)


def transport(play: Play, piece: Piece, end: Position, how: str) -> None:
    """Move a figure straight to the room nearest a place, over or through whatever is between."""
    transport_together(play, [(piece, end)], how)


def transport_together(
    play: Play, journeys: Sequence[tuple[Piece, Position]], how: str, *, all_or_none: bool = False
) -> None:
    """Move several figures as `transport` does.

    Everyone has arrived before anything comes of it. One that is thrown into the air falls.
    """
    going = [each for each in journeys if _gives_way(play, Displacing(piece=each[0], tags=frozenset((how,))))]
    if all_or_none and len(going) < len(journeys):
        return
    moves = [(piece, piece.position, end, opponents(play, piece)) for piece, end in going if piece.position]
    starts = [start for _, start, *_ in moves]
    for piece, *_ in moves:
        piece.position = None
    for piece, _, end, _ in moves:
        piece.position = free_spot(play, piece, end, hanging=end in starts)
    paths = [straight_to(start, piece.body.position) for piece, start, *_ in moves]
    for (piece, _, end, fighting), path in zip(moves, paths, strict=True):
        if piece.position == path.end:  # An earlier arrival may have set off something that moved or felled it.
            follow_through(play, piece, path, how, fighting, max(0, end.z - path.end.z) if how == THROWN else 0)


def straight_to(start: Position, end: Position) -> Path:
    return Path(start=start, legs=(Leg(kind="fly", start=start, end=end, cost=0),))


def away(origin: Piece, piece: Piece) -> float:
    return bearing(origin.body.position.point, piece.body.position.point)


def _gives_way(play: Play, move: Displacing) -> bool:
    piece = move.piece
    if piece is None or piece.position is None:
        return False
    if held := anchor(play, move):
        play.emit(Noted(what="held-fast", piece=piece.ref, detail=held.name))
        return False
    return not play.announce(move).cancelled and piece.position is not None
