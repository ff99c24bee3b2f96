"""Which entity a squad should work on, and who brings which weapon to bear on it."""

import math
from collections.abc import Callable, Iterator
from itertools import permutations
from operator import getitem

from rules.core.model.base import PieceId
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import LOCK_RANGE, counted, locks_of, patterns
from rules.ghost_front.battle.shooting import nearest_range
from rules.ghost_front.figures import (
    MIND,
    charges,
    contacts,
    distance,
    entities,
    immune,
    suitability,
    unstable,
    weapons,
)
from rules.ghost_front.profiles import SLOTS, Rating, Slot
from rules.ghost_front.state import Mission

_NEVER = 100.0
_PATIENCE = 8
_PRIZE = 8
"""What the secret objective adds to an entity's appeal: more than one Lock, and less than two."""
_TOO_TOUGH = 6
_ERRAND = 4
_MOST_AT_LARGE = 3


def focus(mission: Mission, squad: list[Piece], prized: Callable[[Piece], bool]) -> Piece | None:
    """The entity that the squad should work on.

    Locks already held matter most, then an easy trap, then being near. None if a new scan is the better bet.
    """

    def appeal(entity: Piece) -> float:
        remoteness = sum(distance(hunter, entity) for hunter in squad) / len(squad)
        held = len(counted(mission, entity, squad[0].team))
        return (
            6 * held
            + _PRIZE * prized(entity)
            - 4 * (mission.stat(entity, "trap") - entity.counters.get("strain", 0))
            - remoteness
        )

    present = entities(mission)
    promising = [entity for entity in present if not is_hopeless(mission, entity, squad[0].team)]
    looks_elsewhere = mission.state.options.quota and contacts(mission) and len(present) < _MOST_AT_LARGE
    choices = promising or ([] if looks_elsewhere else present)
    return choices[0] if len(choices) == 1 else max(choices, key=appeal, default=None)


def is_hopeless(mission: Mission, entity: Piece, side: str | None) -> bool:
    """Whether the entity is too tough to lock, or has kept slipping away."""
    if len(counted(mission, entity, side)) > 1:
        return False
    stale = mission.state.round - mission.state.haunting(entity).revealed > _PATIENCE
    return stale or mission.stat(entity, "toughness") >= _TOO_TOUGH


def assign(mission: Mission, squad: list[Piece], entity: Piece, away: Piece | None = None) -> dict[PieceId, Slot]:
    """Each hunter's weapon for the quickest way to Threshold.

    Hunters left out of it are free for other work, as `away` is if possible.
    """
    delays = {slot: dict.fromkeys((hunter.id for hunter in squad), _NEVER) for slot in SLOTS}
    for hunter in squad:
        for slot, delay in _delays(mission, hunter, entity):
            delays[slot][hunter.id] = delay + _ERRAND * (hunter is away)
    burdens = {slot: {hunter: delay**1.5 for hunter, delay in each.items()} for slot, each in delays.items()}
    best: dict[PieceId, Slot] = {}
    lightest = math.inf
    for pattern in patterns(mission, squad[0].team):
        roles = [burdens[slot] for slot in pattern[: len(squad)]]
        if sum(min(role.values()) for role in roles) >= lightest:
            continue
        for chosen in permutations(_quickest([delays[slot] for slot in pattern]), len(roles)):
            if (burden := sum(map(getitem, roles, chosen))) < lightest:
                best, lightest = dict(zip(chosen, pattern, strict=False)), burden
    return {hunter: slot for hunter, slot in best.items() if delays[slot][hunter] < _NEVER}


def _quickest(roles: list[dict[PieceId, float]]) -> list[PieceId]:
    """No best plan needs any others, and a GM may have made the squad too large to try them all."""
    wanted = {hunter for delays in roles for hunter in sorted(delays, key=delays.__getitem__)[: len(roles)]}
    return [hunter for hunter in roles[0] if hunter in wanted]


def _delays(mission: Mission, hunter: Piece, entity: Piece) -> Iterator[tuple[Slot, float]]:
    """Roughly how many rounds this hunter needs to hold a Lock with each weapon."""
    held, turn, gap = locks_of(mission, hunter), mission.state.turn(hunter), distance(hunter, entity)
    stride, shaky = max(1, mission.stat(hunter, "move")), unstable(mission, hunter)
    combat, toughness = mission.stat(hunter, "combat"), mission.stat(entity, "toughness")

    def delay(slot: Slot, rating: Rating) -> float:
        if rating is Rating.UNSUITABLE:
            return _NEVER
        locked = [lock.entity for lock in held if lock.slot is slot]
        if entity.id in locked:
            return 0
        empty = charges(hunter, slot) <= 0 or bool(locked)
        if empty and mission.has(hunter, "needs-rearming"):
            return _NEVER
        inches = travel(mission, slot, gap)
        extra_moves = max(0, inches - (0 if turn.movement_spent and not turn.done else stride)) / stride
        shots = 6 / min(5, max(1, 7 + combat + (rating is Rating.VERY_SUITABLE) - toughness))
        frailty = 4 / max(1, hunter.counters[MIND]) if slot is Slot.CLOSE and not immune(hunter) else 0
        return shots + empty + turn.done + extra_moves + (extra_moves > 0) / 2 + frailty + 2 * shaky

    return ((slot, delay(slot, suitability(mission, arm, entity))) for slot, arm in weapons(mission, hunter).items())


def travel(mission: Mission, slot: Slot, gap: float) -> float:
    """How far a hunter who is `gap` from an entity must go to use this weapon."""
    if slot is Slot.LONG:
        return nearest_range(mission, slot) + 1 - gap
    return gap - LOCK_RANGE + 1 if slot is Slot.SHORT else gap
