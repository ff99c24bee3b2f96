"""Locks: making them, keeping them, and when they add up to Threshold."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from rules.core.geometry.space import Body, gap, within
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.sight import MOST_COVER, Sightline
from rules.ghost_front.events import LockBroken, LockMade, WeaponCooled
from rules.ghost_front.figures import hunters, standing, suitability, weapons
from rules.ghost_front.moments import Locked, Locking, LockLost
from rules.ghost_front.profiles import SLOTS, Rating, Slot
from rules.ghost_front.rosters.squad import SQUAD_SIZE
from rules.ghost_front.state import Lock, Mission, Play

LOCK_RANGE = 10
THRESHOLD = 3
"""The stage after no Lock, one and two."""

_L, _S, _C = Slot.LONG, Slot.SHORT, Slot.CLOSE
_PATTERNS: dict[int, tuple[tuple[Slot, ...], ...]] = {
    4: ((_L, _S, _C), (_S, _S, _C, _C), (_L, _L, _C, _C), (_C, _C, _C, _C)),
    3: ((_L, _S, _C), (_S, _S, _C), (_L, _L, _C), (_C, _C, _C)),
    2: ((_L, _S), (_S, _C), (_L, _C), (_C, _C)),
    1: ((_L,), (_S,), (_C,)),
}
"""The sets of Locks that make Threshold, by the number of hunters left."""


def locks_on(mission: Mission, entity: Piece, side: str | None = None) -> list[Lock]:
    """The Locks on an entity that somebody is holding, oldest first."""
    locks = mission.state.locks
    return [lock for lock in locks if lock.entity == entity.id and not lock.echo and side in (None, lock.side)]


def locks_of(mission: Mission, hunter: Piece) -> list[Lock]:
    return [lock for lock in mission.state.locks if lock.hunter == hunter.id and not lock.echo]


def lockers(mission: Mission, entity: Piece) -> list[Piece]:
    return [mission.piece(lock.hunter) for lock in locks_on(mission, entity)]


def counted(mission: Mission, entity: Piece, side: str | None) -> tuple[Slot, ...]:
    """The classes of the Locks that count toward a side's Threshold."""
    locks = [lock for lock in mission.state.locks if lock.entity == entity.id and lock.side == side and lock.usable]
    return tuple(sorted((lock.slot for lock in locks), key=SLOTS.index))


def patterns(mission: Mission, side: str | None) -> tuple[tuple[Slot, ...], ...]:
    left = len(hunters(mission, side)) if mission.state.options.house("short_handed") else SQUAD_SIZE
    return _PATTERNS.get(left, _PATTERNS[SQUAD_SIZE])


def wanted(mission: Mission, entity: Piece, side: str | None) -> tuple[Slot, ...]:
    """The fewest further Locks that would make Threshold."""
    return shortfall(counted(mission, entity, side), patterns(mission, side))


@lru_cache(maxsize=256)
def shortfall(held: tuple[Slot, ...], enough: tuple[tuple[Slot, ...], ...]) -> tuple[Slot, ...]:
    return min((tuple((Counter(pattern) - Counter(held)).elements()) for pattern in enough), key=len)


def at_threshold(mission: Mission, entity: Piece, side: str | None) -> bool:
    return not wanted(mission, entity, side)


def stage(mission: Mission, entity: Piece) -> int:
    """Which of its four tables an entity uses: that of the side that has got furthest."""
    sides = {lock.side for lock in mission.state.locks if lock.entity == entity.id}
    stages = (
        THRESHOLD if at_threshold(mission, entity, side) else min(2, len(locks_on(mission, entity, side)))
        for side in sides
    )
    return max(stages, default=0)


def lock_range(mission: Mission, slot: Slot) -> float | None:
    options = mission.state.options
    if slot is Slot.LONG and options.long_lock == "any-range":
        return None
    return 0 if slot is Slot.CLOSE and options.close_lock == "in-contact" else LOCK_RANGE


def lock_fault(mission: Mission, hunter: Piece, entity: Piece, slot: Slot, *, by_range: bool = True) -> str | None:
    """Why a Lock would not hold: range, sight or cover."""
    return lock_fault_along(Sightline(mission, hunter, entity, slot), slot, by_range=by_range)


def lock_fault_along(
    sightline: Sightline,
    slot: Slot,
    hunter_at: Body | None = None,
    entity_at: Body | None = None,
    *,
    by_range: bool = True,
) -> str | None:
    """As `lock_fault`, with either figure imagined somewhere else."""
    start, end = hunter_at or sightline.looker.body, entity_at or sightline.target.body
    limit = lock_range(sightline.mission, slot)
    if by_range and limit is not None and not within(gap(start, end), limit):
        return "range"
    line = sightline.at(start, end)
    if not line.clear:
        return "sight"
    return "cover" if line.cover > MOST_COVER[slot] else None


def establish(play: Play, hunter: Piece, entity: Piece, slot: Slot) -> None:
    if play.announce(Locking(piece=hunter, other=entity, slot=slot)).cancelled or not standing(hunter, entity):
        return
    side = hunter.team or ""
    usable = suitability(play, weapons(play, hunter)[slot], entity) is not Rating.UNSUITABLE
    lock = Lock(hunter=hunter.id, entity=entity.id, side=side, slot=slot, round=play.state.round, usable=usable)
    play.state.locks.append(lock)
    held, threshold = counted(play, entity, side), at_threshold(play, entity, side)
    own = play.state.side_of(hunter)
    squad = own.squad.name if own and play.state.options.skirmish else None
    play.emit(
        LockMade(hunter=hunter.ref, entity=entity.ref, held=held, usable=usable, threshold=threshold, squad=squad)
    )
    play.announce(Locked(piece=hunter, other=entity, slot=slot))


def break_locks(play: Play, locks: Iterable[Lock], cause: str) -> None:
    """Break Locks. Each weapon goes into Cooldown, unless it still holds another Lock."""
    for lock in list(locks):
        hunter, entity = play.piece(lock.hunter), play.piece(lock.entity)
        weapon = weapons(play, hunter).get(lock.slot)
        play.emit(LockBroken(hunter=hunter.ref, entity=entity.ref, weapon=weapon.name if weapon else "", cause=cause))
        play.state.haunting_for(entity).slipped = True
        lock.echo = True
        if not (lock.usable and play.announce(LockLost(piece=hunter, other=entity, slot=lock.slot)).lingers):
            play.state.locks = [other for other in play.state.locks if other is not lock]
        if not locks_of(play, hunter):
            hunter.counters[lock.slot] = 0


def check_locks(play: Play, locks: Iterable[Lock], *, by_range: bool = True) -> None:
    for lock in [lock for lock in locks if not lock.echo]:
        if cause := lock_fault(play, play.piece(lock.hunter), play.piece(lock.entity), lock.slot, by_range=by_range):
            break_locks(play, [lock], cause)


def cool_down(play: Play, hunter: Piece, slot: Slot) -> None:
    hunter.counters[slot] = 0
    play.emit(WeaponCooled(hunter=hunter.ref, weapon=weapons(play, hunter)[slot].name))
