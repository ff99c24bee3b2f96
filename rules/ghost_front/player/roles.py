"""Which entity a squad should work on, and who brings which weapon to bear on it."""

from collections.abc import Callable
from itertools import permutations

from rules.core.model.base import PieceId
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import LOCK_RANGE, counted, locks_of, patterns
from rules.ghost_front.battle.shooting import nearest_range
from rules.ghost_front.figures import (
    MIND,
    Weapon,
    charges,
    contacts,
    distance,
    entities,
    immune,
    suitability,
    unstable,
    weapons,
)
from rules.ghost_front.profiles import Rating, Slot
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
    promising = [entity for entity in present if not _is_hopeless(mission, entity, squad[0].team)]
    looks_elsewhere = mission.state.options.quota and contacts(mission) and len(present) < _MOST_AT_LARGE
    return max(promising or ([] if looks_elsewhere else present), key=appeal, default=None)


def _is_hopeless(mission: Mission, entity: Piece, side: str | None) -> bool:
    """Whether the entity is too tough to lock, or has kept slipping away."""
    if len(counted(mission, entity, side)) > 1:
        return False
    stale = mission.state.round - mission.state.haunting(entity).revealed > _PATIENCE
    return stale or mission.stat(entity, "toughness") >= _TOO_TOUGH


def assign(mission: Mission, squad: list[Piece], entity: Piece, away: Piece | None = None) -> dict[PieceId, Slot]:
    """Each hunter's weapon for the quickest way to Threshold.

    Hunters left out of it are free for other work, as `away` is if possible.
    """
    delays = {(hunter.id, slot): _NEVER for hunter in squad for slot in Slot}
    for hunter in squad:
        delays |= {
            (hunter.id, slot): _delay(mission, hunter, entity, arm) + _ERRAND * (hunter is away)
            for slot, arm in weapons(mission, hunter).items()
        }
    ids = [hunter.id for hunter in squad]
    ranked = {slot: sorted(ids, key=lambda hunter: delays[hunter, slot]) for slot in Slot}
    burdens = {role: delay**1.5 for role, delay in delays.items()}

    def quickest(pattern: tuple[Slot, ...]) -> list[PieceId]:
        """No best plan needs any others, and a GM may have made the squad too large to try them all."""
        return [hunter for hunter in ids if any(hunter in ranked[slot][: len(pattern)] for slot in pattern)]

    plans = (
        tuple(zip(chosen, pattern, strict=False))
        for pattern in patterns(mission, squad[0].team)
        for chosen in permutations(quickest(pattern), min(len(pattern), len(ids)))
    )
    best = dict(min(plans, key=lambda plan: sum(map(burdens.__getitem__, plan))))
    return {hunter: slot for hunter, slot in best.items() if delays[hunter, slot] < _NEVER}


def _delay(mission: Mission, hunter: Piece, entity: Piece, weapon: Weapon) -> float:
    """Roughly how many rounds this hunter needs to hold this Lock."""
    slot = weapon.profile.slot
    if (rating := suitability(mission, weapon, entity)) is Rating.UNSUITABLE:
        return _NEVER
    held = locks_of(mission, hunter)
    if any(lock.entity == entity.id and lock.slot is slot for lock in held):
        return 0
    empty = charges(hunter, slot) <= 0 or any(lock.slot is slot for lock in held)
    if empty and mission.has(hunter, "needs-rearming"):
        return _NEVER
    gap, turn = distance(hunter, entity), mission.state.turn(hunter)
    travel = {Slot.CLOSE: gap, Slot.SHORT: gap - LOCK_RANGE + 1, Slot.LONG: nearest_range(mission, slot) + 1 - gap}[
        slot
    ]
    stride = max(1, mission.stat(hunter, "move"))
    extra_moves = max(0, travel - (0 if turn.movement_spent and not turn.done else stride)) / stride
    bonus = mission.stat(hunter, "combat") + (rating is Rating.VERY_SUITABLE)
    shots = 6 / min(5, max(1, 7 + bonus - mission.stat(entity, "toughness")))
    frailty = 4 / max(1, hunter.counters[MIND]) if slot is Slot.CLOSE and not immune(hunter) else 0
    return shots + empty + turn.done + extra_moves + (extra_moves > 0) / 2 + frailty + 2 * unstable(mission, hunter)
