"""A hunter's weapons: what each can reach, firing at an entity, and reloading."""

from contextlib import suppress

from rules.core.geometry.space import at_least
from rules.core.model.refusals import Refusal
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.locks import LOCK_RANGE, break_locks, establish, locks_of, wanted
from rules.ghost_front.battle.panic import panic
from rules.ghost_front.battle.sight import MOST_COVER, require_range, require_sight
from rules.ghost_front.events import WeaponFired, WeaponReloaded
from rules.ghost_front.figures import Weapon, charges, distance, standing, suitability, weapons
from rules.ghost_front.moments import Fired, Firing, Landing, Reloaded, Roll, Struck
from rules.ghost_front.profiles import Rating, Slot
from rules.ghost_front.refusals import HoldsTheLock, InCooldown, TooCloseToFire, TooMuchCover
from rules.ghost_front.state import Mission, Play, Shot

_SUITABILITY = {
    Rating.UNSUITABLE: (text_key("ghost-front.unsuitable"), -1),
    Rating.VERY_SUITABLE: (text_key("ghost-front.very-suitable"), 1),
}


def nearest_range(mission: Mission, slot: Slot) -> float:
    return LOCK_RANGE if slot is Slot.LONG and mission.state.options.long_lock == "any-range" else 0


def require_ready(mission: Mission, hunter: Piece, slot: Slot) -> None:
    name = weapons(mission, hunter)[slot].name
    for lock in locks_of(mission, hunter):
        if lock.slot is slot:
            raise HoldsTheLock(name, mission.piece(lock.entity).name)
    if charges(hunter, slot) <= 0:
        raise InCooldown(name)


def require_shot(mission: Mission, hunter: Piece, target: Piece, slot: Slot) -> int:
    """Refuse an illegal shot. Returns the cover in the way of a legal one."""
    if slot is Slot.CLOSE:
        require_range(hunter, target, 0)
        return 0
    if slot is Slot.SHORT:
        require_range(hunter, target, LOCK_RANGE)
    elif not at_least(gap := distance(hunter, target), nearest_range(mission, slot)):
        raise TooCloseToFire(target.name, gap, LOCK_RANGE)
    cover = require_sight(mission, hunter, target, slot).cover
    if cover > MOST_COVER[slot]:
        raise TooMuchCover(target.name, cover, MOST_COVER[slot])
    return cover


def in_line_of_fire(mission: Mission, hunter: Piece, target: Piece, slot: Slot) -> bool:
    with suppress(Refusal):
        require_shot(mission, hunter, target, slot)
        return True
    return False


def can_fire(mission: Mission, hunter: Piece, target: Piece, slot: Slot) -> bool:
    with suppress(Refusal):
        require_ready(mission, hunter, slot)
        return in_line_of_fire(mission, hunter, target, slot)
    return False


def best_weapons(mission: Mission, hunter: Piece, target: Piece) -> dict[Slot, Weapon]:
    """The hunter's weapons, best first.

    Those of the right range lead, so that a refusal is about the weapon that was meant; then those most needed.
    """
    gap, arms = distance(hunter, target), weapons(mission, hunter)
    needed = wanted(mission, target, hunter.team)
    in_range = {
        Slot.CLOSE: at_least(0, gap),
        Slot.SHORT: at_least(LOCK_RANGE, gap),
        Slot.LONG: at_least(gap, nearest_range(mission, Slot.LONG)),
    }

    def rank(slot: Slot) -> tuple[bool, ...]:
        unsuitable = suitability(mission, arms[slot], target) is Rating.UNSUITABLE
        return not in_range[slot], unsuitable, slot not in needed, slot is not Slot.CLOSE

    return {slot: arms[slot] for slot in sorted(arms, key=rank)}


def hit_roll(mission: Mission, hunter: Piece, entity: Piece, slot: Slot | None, cover: int, rating: Rating) -> Roll:
    bonus = (
        Tally()
        .plus(text_key("ghost-front.combat"), mission.stat(hunter, "combat"))
        .plus(*_SUITABILITY.get(rating, ("", 0)))
    )
    needs = Tally(base=mission.stat(entity, "toughness")).plus(text_key("ghost-front.cover"), cover)
    roll = Roll(piece=hunter, other=entity, slot=slot, test="hit", bonus=bonus, needs=needs, cover=cover)
    return rolls.modified(mission, roll)


def aim(mission: Mission, hunter: Piece, entity: Piece, slot: Slot) -> Roll:
    rating = suitability(mission, weapons(mission, hunter)[slot], entity)
    return hit_roll(mission, hunter, entity, slot, require_shot(mission, hunter, entity, slot), rating)


def discharge(play: Play, hunter: Piece, target: Piece, slot: Slot) -> None:
    """Spend a charge and end the hunter's old Lock, as any attack does, hit or miss."""
    break_locks(play, locks_of(play, hunter), "fired")
    hunter.counters[slot] = max(0, charges(hunter, slot) - 1)
    play.state.last_weapons[hunter.id] = slot
    play.state.shots.append(Shot(hunter=hunter.id, target=target.id, slot=slot, round=play.state.round))


def fire(play: Play, hunter: Piece, entity: Piece, slot: Slot) -> None:
    roll = aim(play, hunter, entity, slot)
    discharge(play, hunter, entity, slot)
    if hit := roll_to_hit(play, roll, entity, slot):
        establish(play, hunter, entity, slot)
        follow_hit(play, hit, entity)


def roll_to_hit(play: Play, roll: Roll, entity: Piece, slot: Slot) -> Roll | None:
    """Roll to hit. Returns the roll if it hits and the entity does not shrug it off."""
    hunter = roll.piece
    if not play.announce(roll.at(Firing)).cancelled:
        roll = report_shot(play, roll, entity, weapons(play, hunter)[slot].name)
        play.announce(roll.at(Fired))
    attackers = play.state.haunting_for(entity).attackers
    if hunter.id not in attackers:
        attackers.append(hunter.id)
    return roll if roll.passed and not play.announce(roll.at(Landing)).cancelled else None


def report_shot(play: Play, roll: Roll, entity: Piece, weapon: str) -> Roll:
    roll = rolls.make(play, roll)
    working = rolls.working(play, roll)
    play.emit(WeaponFired(attacker=roll.piece.ref, target=entity.ref, hit=roll.passed, weapon=weapon, working=working))
    return roll


def follow_hit(play: Play, roll: Roll, entity: Piece) -> None:
    if roll.panics:
        panic(play, entity)
    play.announce(roll.at(Struck))


def spent_weapons(mission: Mission, hunter: Piece) -> dict[str, str]:
    """The names of the weapons that a reload would help, by slot, emptiest first."""
    arms = weapons(mission, hunter)
    spent = [slot for slot, weapon in arms.items() if charges(hunter, slot) < weapon.capacity]
    return {slot: arms[slot].name for slot in sorted(spent, key=lambda slot: charges(hunter, slot))}


def reload(play: Play, hunter: Piece, slot: Slot, by: Piece | None = None) -> None:
    weapon = weapons(play, hunter)[slot]
    hunter.counters[slot] = weapon.capacity
    play.emit(WeaponReloaded(hunter=hunter.ref, weapon=weapon.name, by=by.ref if by else None))
    if standing(hunter):
        play.announce(Reloaded(piece=hunter, slot=slot))
