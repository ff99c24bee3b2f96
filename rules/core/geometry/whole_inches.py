"""Pricing a path for a figure that pays for part of an inch of slow ground as it would for a whole one.

A search prices each straight hop alone. A stretch of slow ground may run on round a bend, so the path that it finds is
priced again here, as a whole.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.geometry.levels import Level
from rules.core.geometry.path import Leg
from rules.core.geometry.plane import between
from rules.core.geometry.space import TOLERANCE


def in_whole_inches(legs: Iterable[Leg], levels: Mapping[float, Level], behind: Sequence[Leg] = ()) -> Iterator[Leg]:
    """Each leg must lie on one kind of ground. `behind` are those that this move has already taken, priced."""
    credit = _credit(behind, next(iter(levels.values())).unit)
    for leg in legs:
        level = levels.get(leg.start.z)
        rate = level.rate(*between(leg.start.point, leg.end.point, 0.5)) if level and leg.kind == "walk" else 1
        if level is None or rate == 1:
            credit = credit if leg.length <= TOLERANCE else 0
            cost = round(leg.length, 3) if leg.kind == "walk" else leg.cost
            yield leg if cost == leg.cost else replace(leg, cost=cost)
            continue
        start, done = leg.start, 0.0
        while start != leg.end:
            fresh = credit <= TOLERANCE and leg.length - done > TOLERANCE
            credit += level.unit * fresh
            last = leg.length - done <= max(credit, 0) + TOLERANCE
            step = leg.length - done if last else credit
            done, credit = done + step, credit - step
            end = leg.end if last else level.position(*between(leg.start.point, leg.end.point, done / leg.length))
            yield Leg(kind="walk", start=start, end=end, cost=rate * level.unit * fresh, upfront=True)
            start = end


def _credit(legs: Sequence[Leg], unit: float) -> float:
    """How much further into slow ground they have paid for."""
    credit = 0.0
    for leg in legs:
        credit = credit + unit * bool(leg.cost) - leg.length if leg.upfront else 0
    return credit
