"""Who can see whom, and through how much cover."""

from typing import NamedTuple

from rules.core.content.clauses import Permit
from rules.core.effects.moments import Moment
from rules.core.geometry.board import Board
from rules.core.geometry.plane import spans
from rules.core.geometry.shapes import overlaps
from rules.core.geometry.sight import Sight, sight
from rules.core.geometry.space import Body, gap, touching, within
from rules.core.model.refusals import NoSight, OutOfRange
from rules.core.state.pieces import Piece
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission

MOST_COVER = {Slot.LONG: 2, Slot.SHORT: 1, Slot.CLOSE: 2}
"""The pieces of cover that a weapon works through. Close combat needs it only to keep a Lock from further off."""

_UNLIMITED = 1000


class Line(NamedTuple):
    """A line of sight. `blocker` names what is in the way. A line may also be too long for the weather."""

    clear: bool
    cover: int = 0
    blocker: str | None = None


def line_between(
    mission: Mission,
    looker: Piece,
    target: Piece,
    slot: Slot | None = None,
    *,
    looker_at: Body | None = None,
    target_at: Body | None = None,
) -> Line:
    """The line of sight between two figures. Either end may be imagined somewhere else."""
    start, end = looker_at or looker.body, target_at or target.body
    if touching(start, end):
        return Line(clear=True)
    if not within(gap(start, end), mission.tally("sight-range", looker, _UNLIMITED).total):
        return Line(clear=False)
    view = overlook(mission.board, start, end)
    if view.blocker:
        return Line(clear=False, blocker=view.blocker.name)
    pieces = len(view.cover) + _veils(mission, start, end)
    return Line(clear=True, cover=cover_after_effects(mission, looker, target, slot, pieces))


def overlook(board: Board, start: Body, end: Body) -> Sight:
    """The sight between two bodies.

    Height lets a figure look past one piece of terrain: the one that blocks, or else the nearest cover.
    """
    view = sight(board, start, end)
    if start.position.z > 0 and (hindrance := view.blocker or next(iter(view.cover), None)):
        return sight(board, start, end, ignore=(hindrance.id,))
    return view


def cover_after_effects(mission: Mission, looker: Piece, target: Piece, slot: Slot | None, pieces: int) -> int:
    return max(0, int(mission.tally("cover", Moment(piece=looker, other=target, slot=slot), pieces).total))


def sees(mission: Mission, looker: Piece, target: Piece) -> bool:
    return line_between(mission, looker, target).clear


def require_range(actor: Piece, target: Piece, limit: float) -> None:
    if not within(distance := gap(actor.body, target.body), limit):
        raise OutOfRange(target.name, distance, limit)


def require_sight(mission: Mission, looker: Piece, target: Piece, slot: Slot | None = None) -> Line:
    line = line_between(mission, looker, target, slot)
    if not line.clear:
        raise NoSight(target.name, line.blocker)
    return line


def _veils(mission: Mission, start: Body, end: Body) -> int:
    """How many templates hide the target. Each is one piece of cover."""
    areas = [held.effect.area for held, _ in mission.clauses("grants veiled", Permit) if held.effect.area]
    one, other = start.position.point, end.position.point
    return sum(overlaps(area, end) or (not overlaps(area, start) and bool(spans(area, one, other))) for area in areas)
