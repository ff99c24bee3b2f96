"""Who can see whom, and through how much cover."""

from typing import NamedTuple

from rules.core.content.clauses import Permit
from rules.core.effects.moments import Moment
from rules.core.geometry.board import Board
from rules.core.geometry.plane import Outline, spans
from rules.core.geometry.shapes import overlaps
from rules.core.geometry.sight import Sight, sight
from rules.core.geometry.space import Body, gap, within
from rules.core.model.lazy import lazy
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


class Sightline:
    """The line between two figures, with either end imagined anywhere. The mission must not change meanwhile."""

    def __init__(self, mission: Mission, looker: Piece, target: Piece, slot: Slot | None = None) -> None:
        self.mission, self.looker, self.target, self.slot = mission, looker, target, slot
        self._cover: dict[int, int] = {}

    def at(self, looker_at: Body | None = None, target_at: Body | None = None) -> Line:
        start, end = looker_at or self.looker.body, target_at or self.target.body
        if within(distance := gap(start, end), 0):
            return Line(clear=True)
        if not within(distance, self._range):
            return Line(clear=False)
        view = overlook(self.mission.board, start, end)
        if view.blocker:
            return Line(clear=False, blocker=view.blocker.name)
        pieces = len(view.cover)
        for area in self._templates:
            pieces += _veils(area, start, end)
        if pieces not in self._cover:
            self._cover[pieces] = cover_after_effects(self.mission, self.looker, self.target, self.slot, pieces)
        return Line(clear=True, cover=self._cover[pieces])

    @lazy
    def _range(self) -> float:
        return self.mission.tally("sight-range", self.looker, _UNLIMITED).total

    @lazy
    def _templates(self) -> list[Outline]:
        return [held.effect.area for held, _ in self.mission.clauses("grants veiled", Permit) if held.effect.area]


def line_between(mission: Mission, looker: Piece, target: Piece, slot: Slot | None = None) -> Line:
    return Sightline(mission, looker, target, slot).at()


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


def _veils(area: Outline, start: Body, end: Body) -> bool:
    """Whether a template hides the target. Each that does is one piece of cover."""
    crossed = not overlaps(area, start) and bool(spans(area, start.position.point, end.position.point))
    return crossed or overlaps(area, end)
