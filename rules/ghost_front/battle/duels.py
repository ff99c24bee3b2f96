"""Hunter against hunter: shots, brawls and being Stunned."""

from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import rolls
from rules.ghost_front.battle.locks import break_locks, locks_of
from rules.ghost_front.battle.mental_health import harm
from rules.ghost_front.battle.shooting import discharge
from rules.ghost_front.events import HuntersBrawled, HunterShot, HunterStunned, StunRolled
from rules.ghost_front.figures import COMING_ROUND, STUNNED, number, standing, weapons
from rules.ghost_front.moments import Cause, Fired, Roll
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission, Play

_NIMBLE_BASE = 8
_RECOVERS, _STAGGERS = 5, 4


def duel_roll(mission: Mission, hunter: Piece, target: Piece, slot: Slot) -> Roll:
    agility = number(mission, target, "agility")
    needs = Tally(base=_NIMBLE_BASE - agility if mission.state.options.agility == "nimble" else agility)
    return rolls.modified(
        mission, Roll(piece=hunter, other=target, slot=slot, test="duel", bonus=_combat(mission, hunter), needs=needs)
    )


def shoot_hunter(play: Play, hunter: Piece, target: Piece, slot: Slot, cover: int = 0) -> None:
    """Shoot at a hunter. Cover adds to Toughness, so it hinders the damage roll and not the hit."""
    weapon, toughness = weapons(play, hunter)[slot], number(play, target, "toughness")
    discharge(play, hunter, target, slot)
    roll = rolls.make(play, duel_roll(play, hunter, target, slot))
    damage = (
        Tally(base=play.roll("damage")).plus(text_key("ghost-front.damage"), weapon.profile.damage)
        if roll.passed
        else None
    )
    play.emit(
        HunterShot(
            attacker=hunter.ref,
            target=target.ref,
            hit=roll.passed,
            weapon=weapon.name,
            working=rolls.working(play, roll),
            damage=damage,
            toughness=toughness,
            cover=cover,
        )
    )
    play.announce(roll.at(Fired))
    if damage and (wound := shot_wound(int(damage.base), weapon.profile.damage, toughness + cover)) is not None:
        _wound(play, target, wound, stuns=True)


def shot_wound(face: int, damage: int, toughness: int) -> int | None:
    """The Mental Health that a hit costs, on this face of the damage die. None if it does not even stun."""
    return None if face == 1 else 2 if face == 6 else int(face + damage >= toughness)


def brawl_chance(mission: Mission, hunter: Piece, target: Piece) -> float:
    edge = mission.stat(hunter, "combat") - mission.stat(target, "combat")
    return sum(own + edge > other for own in rolls.FACES for other in rolls.FACES) / 36


def brawl(play: Play, hunter: Piece, target: Piece, slot: Slot = Slot.CLOSE) -> None:
    """Fight a brawl.

    The loser is hurt and Stunned, and a draw stuns both. The winner's 6 hurts more; anybody's 1 hurts them.
    """
    discharge(play, hunter, target, slot)
    own, other = (_combat(play, fighter).on(play.roll("brawl")) for fighter in (hunter, target))
    play.emit(HuntersBrawled(attacker=hunter.ref, target=target.ref, hit=own.total > other.total, rolls=(own, other)))
    for fighter, mine, theirs in ((hunter, own, other), (target, other, own)):
        play.state.turn_for(fighter).brawled = True
        beaten = 1 + (theirs.base == 6) if mine.total < theirs.total else 0
        _wound(play, fighter, beaten + (mine.base == 1), stuns=mine.total <= theirs.total)


def shake_off_stun(play: Play, hunter: Piece) -> None:
    """Roll to recover from being Stunned, at activation. A hunter who fails gets up unaided at the next."""
    face = None if COMING_ROUND in hunter.statuses else play.roll("recovery")
    turn = play.state.turn_for(hunter)
    if face is not None and face < _STAGGERS:
        hunter.set_status(COMING_ROUND)
        turn.movement_spent = turn.special_spent = True
        play.emit(StunRolled(hunter=hunter.ref, face=face, result="stays-down"))
        return
    hunter.set_status(STUNNED, on=False)
    hunter.set_status(COMING_ROUND, on=False)
    staggers = face is not None and face < _RECOVERS
    turn.special_spent |= staggers
    play.emit(StunRolled(hunter=hunter.ref, face=face, result="staggers" if staggers else "recovers"))


def _combat(mission: Mission, hunter: Piece) -> Tally:
    return Tally().plus(text_key("ghost-front.combat"), mission.stat(hunter, "combat"))


def _wound(play: Play, hunter: Piece, amount: int, *, stuns: bool) -> None:
    if amount:
        harm(play, hunter, amount, Cause.WOUND)
    if stuns and standing(hunter):
        hunter.set_status(STUNNED)
        play.emit(HunterStunned(hunter=hunter.ref))
        break_locks(play, locks_of(play, hunter), "stunned")
