"""Who can see whom, and what lies between them.

Sight runs from head to head: between the centres of the bases, or failing that along either flank, so a figure half
behind a corner is seen. A board without `flank_sight` has the centres alone. It is always mutual. Whatever stands
between the centres, at any height from the feet to the head, is crossed.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.plane import between, share_nearest, spans
from rules.core.geometry.prism import Prism, near_segment
from rules.core.geometry.space import TOLERANCE, Body, Point
from rules.core.geometry.terrain_index import terrain_index

_BROW = 0.05
"""Eyes are this far below the top of the head, so that a wall as tall as a figure hides it."""
_FLANK = 0.9
"""How far out a flank is, as a share of the radius: short of the rim, which may be touching a wall."""

_Line: TypeAlias = tuple[Point, Point, float, float]
"""From one point to another, with the height at each."""


class Sight(NamedTuple):
    blocker: Terrain | None = None
    """The first piece in the way, if there is no line of sight."""
    crossed: tuple[Terrain, ...] = ()
    """What partly hides the target without blocking, and what it stands in; nearest the looker first."""
    by_looker: frozenset[str] = frozenset()
    """The ids of the crossed pieces that the looker touches or stands in."""
    by_target: frozenset[str] = frozenset()

    @property
    def clear(self) -> bool:
        return self.blocker is None

    @property
    def cover(self) -> tuple[Terrain, ...]:
        """The crossed cover, less what only the looker touches: the target keeps a piece that they share."""
        if not self.crossed:
            return ()
        lookers_own = self.by_looker - self.by_target
        return tuple(piece for piece in self.crossed if Tag.COVER in piece.tags and piece.id not in lookers_own)


SightRule: TypeAlias = Callable[[Board, Body, Body], Sight]
"""What lies between a looker and a target, as one game's rules count it. `sight` is the usual one."""

_OPEN = Sight()


def sight_blocker(board: Board, looker: Body, target: Body) -> Terrain | None:
    """The `blocker` of `sight`, for callers that have no use for the cover."""
    found = _blocker(along_line(board, looker, target), looker, target, flanks=board.flank_sight)
    return found.terrain if found else None


def sight(board: Board, looker: Body, target: Body, *, ignore: Collection[str] = ()) -> Sight:
    """`ignore` holds the ids of terrain to look straight through."""
    nearby = along_line(board, looker, target)
    if ignore:
        nearby = [prism for prism in nearby if prism.terrain.id not in ignore]
    if not nearby:
        return _OPEN
    blocker = _blocker(nearby, looker, target, flanks=board.flank_sight)
    shares = {
        prism: share
        for prism in nearby
        if prism is not blocker and (share := _crossing(prism, looker, target)) is not None
    }
    if not shares:
        return Sight(blocker.terrain) if blocker else _OPEN
    crossed = sorted(shares, key=shares.__getitem__)
    return Sight(
        blocker.terrain if blocker else None,
        tuple([prism.terrain for prism in crossed]),
        frozenset([prism.terrain.id for prism in crossed if _touches(prism, looker)]),
        frozenset([prism.terrain.id for prism in crossed if _touches(prism, target)]),
    )


def bodies_between(looker: Body, target: Body, others: Sequence[Body]) -> list[int]:
    """The indexes of those whose bases the line between the centres crosses, at a height where they are in the way."""
    start, end = looker.position.point, target.position.point
    found = []
    for index, other in enumerate(others):
        point, z = other.position.point, other.position.z
        share = share_nearest(start, end, point)
        if 0 < share < 1 and math.dist(between(start, end, share), point) < other.radius:
            feet = _mix(looker.position.z, target.position.z, share)
            if eye_height(other) > feet and z < _mix(eye_height(looker), eye_height(target), share):
                found.append(index)
    return found


def along_line(board: Board, looker: Body, target: Body) -> list[Prism]:
    """The pieces whose bounds come near enough to the line to matter."""
    margin = max(looker.radius, target.radius) + TOLERANCE
    return near_segment(terrain_index(board).prisms, looker.position.point, target.position.point, margin)


def _is_barrier(prism: Prism, looker: Body, target: Body) -> bool:
    """For a piece that `obscures`."""
    return prism.opaque or not (_stands_in(prism, looker) or _stands_in(prism, target))


def _blocker(nearby: list[Prism], looker: Body, target: Body, *, flanks: bool) -> Prism | None:
    """The first piece between the eyes, if every other line is blocked too."""
    if not (obscuring := [prism for prism in nearby if prism.obscures]):
        return None
    middle = looker.position.point, target.position.point, eye_height(looker), eye_height(target)
    hits = {
        prism: share
        for prism in obscuring
        if (share := _pierces(prism, middle)) is not None and _is_barrier(prism, looker, target)
    }
    if not hits:
        return None
    barriers = [*hits, *(prism for prism in obscuring if prism not in hits and _is_barrier(prism, looker, target))]
    for line in _other_lines(looker, target, overhead=any(prism.base for prism in barriers), flanks=flanks):
        if all(_pierces(prism, line) is None for prism in barriers):
            return None
    return min(hits, key=hits.__getitem__)


def _other_lines(looker: Body, target: Body, *, overhead: bool, flanks: bool) -> Iterator[_Line]:
    """Every line of sight but the one between the eyes."""
    (ax, ay), (bx, by) = centres = looker.position.point, target.position.point
    eyes = eye_height(looker), eye_height(target)
    # A floor may hide a head and leave the legs showing.
    legs = [(eyes[0], target.position.z + _BROW), (looker.position.z + _BROW, eyes[1])] if overhead else []
    for heights in legs:
        yield (*centres, *heights)
    length = math.hypot(bx - ax, by - ay) or 1.0
    for side in (_FLANK, -_FLANK) if flanks else ():
        dx, dy = side * (ay - by) / length, side * (bx - ax) / length
        start = ax + dx * looker.radius, ay + dy * looker.radius
        end = bx + dx * target.radius, by + dy * target.radius
        for heights in (eyes, *legs):
            yield (start, end, *heights)


def _pierces(prism: Prism, line: _Line) -> float | None:
    """How far along the line it enters the piece, if it does."""
    start, end, start_z, end_z = line
    for enter, leave in spans(prism.outline, start, end):
        one, other = _mix(start_z, end_z, enter), _mix(start_z, end_z, leave)
        if min(one, other) < prism.top and max(one, other) > prism.base:
            return enter
    return None


def _crossing(prism: Prism, looker: Body, target: Body) -> float | None:
    """How far along the line the piece starts to hide some of the target, if it does."""
    if prism.flat and Tag.COVER not in prism.tags:
        return None
    if not prism.flat and not _stands_on(prism, looker):
        start, end = looker.position, target.position
        for enter, leave in spans(prism.outline, start.point, end.point):
            feet, eyes = (start.z, end.z), (eye_height(looker), eye_height(target))
            lowest, highest = min(_mix(*feet, enter), _mix(*feet, leave)), max(_mix(*eyes, enter), _mix(*eyes, leave))
            if lowest < prism.top - TOLERANCE and highest > prism.base:
                return enter
    return 1.0 if not prism.solid and _stands_in(prism, target) else None


def _stands_in(prism: Prism, body: Body) -> bool:
    position = body.position
    return prism.reaches(position.z) and prism.near(position.x, position.y, max(body.radius - TOLERANCE, 0))


def _stands_on(prism: Prism, body: Body) -> bool:
    return prism.walkable and body.position.z == prism.top and _touches(prism, body)


def _touches(prism: Prism, body: Body) -> bool:
    position = body.position
    return prism.reaches(position.z) and prism.near(position.x, position.y, body.radius + TOLERANCE)


def eye_height(body: Body) -> float:
    return body.position.z + max(body.height - _BROW, _BROW)


def _mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
