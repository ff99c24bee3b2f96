"""Rolling an attack or a throw, and all that follows from it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from rules.core.geometry.shapes import gap_to
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body, Position, at, gap, offset, within
from rules.core.model.refusals import OutOfRange
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import full_pool
from rules.nightmares.battle.damage import burn, defend
from rules.nightmares.battle.fear import take_hits
from rules.nightmares.battle.rolls import ACTION, doing, roll_dice
from rules.nightmares.battle.sight import require_light, screening, sees, under_blast, under_teardrop
from rules.nightmares.battle.targeting import INTO_MELEE, Strike, best_strike
from rules.nightmares.battle.weapons import CarriedWeapon, discard_weapon
from rules.nightmares.events import ActionTried, BlowMissed, BlowStruck, Drifted, Roll
from rules.nightmares.figures import adjacent_foes, is_up
from rules.nightmares.moments import AttackOver, BlowLanded, Doing
from rules.nightmares.refusals import Hindered, Unsuitable
from rules.nightmares.state import Play, View

THROW_RANGE = 8
_DRIFT_DIE = 10
_LOB_HEIGHT = 1


def attack(context: Play, strike: Strike, dice: Sequence[int], how: str = "") -> Roll:
    """Roll an attack and resolve it. `how` is a key for wording, such as `overwatch`."""
    attacker, target, situation = strike.attacker, strike.target, strike.situation
    roll = roll_dice(context, "attack", situation, dice, strike.bonus(context))
    told = BlowStruck if roll.success else BlowMissed
    context.emit(
        told(attacker=attacker.ref, target=target.ref, hit=roll.success, weapon=strike.arm.name, roll=roll, how=how)
    )
    if roll.success:
        victims = under_teardrop(context, attacker, target) if strike.arm.weapon.spray else [target]
        # All are lined up first, since one victim's death may take another, or the attacker, off the board.
        strikes = [strike if victim is target else _strike_on_bystander(context, strike, victim) for victim in victims]
        for each in strikes:
            _land(context, each, roll)
    elif INTO_MELEE in strike.tags and (friends := adjacent_foes(context, target)):
        _land(context, Strike(attacker, context.pick("stray-shot", friends), strike.arm), roll)
    conclude(context, situation, roll)
    return roll


def free_attack(context: Play, attacker: Piece, target: Piece, how: str, to_defend: int = 0) -> None:
    """Make one attack on the attacker's best die, at no cost."""
    pool = full_pool(context, attacker)
    able = pool and all(is_up(each) and each.position for each in (attacker, target))
    if able and (strike := best_strike(context, attacker, target, pool[0])):
        attack(context, strike.modified(text_key("nightmares.disengaging"), to_defend=to_defend), pool[:1], how)


def _strike_on_bystander(world: View, strike: Strike, bystander: Piece) -> Strike:
    """The attack on a bystander under a spray, who defends with their own Cover and not the target's."""
    screen = screening(world, strike.attacker.body, bystander.body)
    return Strike(strike.attacker, bystander, strike.arm).through(screen)


def _land(context: Play, strike: Strike, roll: Roll) -> None:
    victim, situation = strike.target, strike.situation
    if not is_up(victim):
        return
    threat, hits = strike.threat(context, roll.critical), strike.hits(context)
    if context.has(situation, "burn"):
        burn(context, victim, strike.attacker, threat.tags)
    else:
        results = [defend(context, victim, threat) for _ in range(hits) if is_up(victim)]
        blocked = sum(each.roll.success for each in results)
        wounds = sum(not (each.roll.success or each.by) for each in results)
        landed = strike.tagged("top-face") if roll.top else strike
        context.announce(BlowLanded(**vars(landed.situation), wounds=wounds, blocked=blocked))
    take_hits(context, victim, strike.attacker, hits)


def conclude(context: Play, situation: Doing, roll: Roll) -> None:
    tags = situation.tags | {"fumble"} if roll.fumble else situation.tags
    context.announce(AttackOver(**vars(replace(situation, tags=tags)), face=int(roll.tally.base)))


def throwing(thrower: Piece, slot: str | None = None) -> Doing:
    return doing(thrower, ACTION, "attack", "ranged", slot=slot)


def throw_bonus(world: View, thrower: Piece, place: Position, slot: str | None = None, reach: float = 0) -> Tally:
    """The modifiers of a throw, or the reason why it cannot be made."""
    if adjacent_foes(world, thrower):
        raise Hindered(thrower.name, "engaged")
    spot, square = Body(place, 0, _LOB_HEIGHT), world.board.square_name(place.point)
    if not within(away := gap(thrower.body, spot), reach or THROW_RANGE):
        raise OutOfRange(square, away, reach or THROW_RANGE)
    require_light(world, thrower, away, square)
    blocker = sight_blocker(world.board, thrower.body, spot)
    if blocker and blocker.top > thrower.height and within(gap_to(blocker.outline, spot), blocker.top):
        raise Unsuitable(blocker.name, "shadow")
    lob = (
        Tally().plus(text_key("nightmares.lobbed"), -1)
        if sees(world, thrower, spot)
        else Tally().plus(text_key("nightmares.unseen"), -3)
    )
    return world.tally("attack", throwing(thrower, slot), lob)


def throw(
    context: Play, situation: Doing, name: str, place: Position, dice: Sequence[int], bonus: Tally
) -> tuple[Position, Roll]:
    """Roll a throw, and return where it lands with the roll."""
    roll = roll_dice(context, "throw", situation, dice, bonus)
    if situation.piece:
        context.emit(ActionTried(piece=situation.piece.ref, action="throw", roll=roll, subject=name))
    if roll.success:
        return place, roll
    face = context.roll("drift", _DRIFT_DIE)
    drift = math.ceil(face / 2)
    point = context.board.clamp(offset(place.point, context.direction("drift"), drift))
    context.emit(Drifted(face=face, distance=drift, square=context.board.square_name(point)))
    return at(*point), roll


def throw_weapon(context: Play, thrower: Piece, arm: CarriedWeapon, place: Position, dice: Sequence[int]) -> None:
    situation = throwing(thrower, arm.key)
    bonus = throw_bonus(context, thrower, place, arm.key, arm.weapon.range)
    landing, roll = throw(context, situation, arm.name, place, dice, bonus)
    for victim in under_blast(context, landing.point, arm.weapon.blast):
        _land(context, Strike(thrower, victim, arm), roll)
    conclude(context, situation, roll)
    discard_weapon(thrower, arm)
