"""How an entity gets free of a Lock by moving."""

import math
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import islice
from operator import attrgetter

from rules.core.geometry.path import Path
from rules.core.geometry.space import Position, bearing
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.entity_movement import entity_mover, spots_around
from rules.ghost_front.battle.locks import lock_fault_along, locks_on
from rules.ghost_front.battle.movement import limited_by_harpoon
from rules.ghost_front.battle.sight import Sightline
from rules.ghost_front.state import Mission

_WAYS_OUT = 3
"""How many of the nearest places that break a Lock are compared, besides going straight away from each locker."""
_PACE = 0.1


class Escape:
    """The moves after which one of the Locks on an entity would fail. The mission must not change meanwhile.

    Whether there is one is far quicker to tell than which is the shortest.
    """

    def __init__(self, mission: Mission, entity: Piece) -> None:
        self._mission, self._entity, self._walker = mission, entity, entity_mover(mission, entity)
        held = [(mission.piece(lock.hunter), lock.slot) for lock in locks_on(mission, entity)]
        lines = [(Sightline(mission, hunter, entity, slot), slot) for hunter, slot in held]
        self._locks = [(line, slot) for line, slot in lines if not lock_fault_along(line, slot)]

    def ways(self) -> Iterator[Path]:
        """The moves that would break a Lock, each found only when it is asked for."""
        allowed = (limited_by_harpoon(self._mission, self._entity, way) for way in self._tries())
        return (way for way in allowed if self._frees(way.end))

    def shortest(self, ways: Iterable[Path]) -> Path:
        """The least of any of these `ways` that will do."""
        return next(part for part in merge(*map(self._paces, ways), key=attrgetter("cost")) if self._frees(part.end))

    def _tries(self) -> Iterator[Path]:
        walker, start = self._walker, self._entity.body.position.point
        for line, _ in self._locks:
            yield walker.straight(bearing(line.looker.body.position.point, start), walker.allowance)
        spots = spots_around(self._mission, self._entity, walker.allowance)
        yield from map(walker.toward, islice(filter(self._frees, spots), _WAYS_OUT))

    def _paces(self, way: Path) -> Iterator[Path]:
        """Ever more of a way, and at last the whole."""
        for step in range(1, math.ceil(way.cost / _PACE)):
            yield self._walker.free_space.shorten(way, step * _PACE)
        yield way

    def _frees(self, spot: Position) -> bool:
        body = self._walker.body.moved_to(spot)
        return any(lock_fault_along(line, slot, entity_at=body) for line, slot in self._locks)
