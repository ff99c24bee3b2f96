"""Reactions that fire, recharge or jam a weapon."""

from rules.core.context.world import nearest_first
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_front import topics
from rules.ghost_front.battle.locks import cool_down, counted, establish, lock_fault, locks_of
from rules.ghost_front.battle.mental_health import harm
from rules.ghost_front.battle.shooting import (
    aim,
    best_weapons,
    can_fire,
    fire,
    follow_hit,
    in_line_of_fire,
    roll_to_hit,
)
from rules.ghost_front.effects.harms import Faces, occurs
from rules.ghost_front.figures import ADJACENT, STUNNED, comrades, entities, near, standing, weapons
from rules.ghost_front.moments import VOCABULARY, Encounter, Locking, Personal, Roll
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Play
from rules.ghost_front.topics import NO, Facts, agrees, decide


@VOCABULARY.step
def recharge(play: Play, held: HeldEffect, moment: Personal) -> None:
    play.report(held)
    slot = Slot(moment.slot or "")
    moment.piece.counters[slot] = weapons(play, moment.piece)[slot].capacity


@VOCABULARY.step
def jam(play: Play, held: HeldEffect, moment: Personal) -> None:
    play.report(held)
    cool_down(play, moment.piece, Slot(moment.slot or ""))


@VOCABULARY.step
def short_out(play: Play, held: HeldEffect, moment: Locking, faces: Faces) -> None:
    """Make the Lock fail as it forms, and put the weapon into Cooldown."""
    if not moment.cancelled and occurs(play, held, moment.piece, faces):
        moment.cancelled = True
        cool_down(play, moment.piece, Slot(moment.slot or ""))


@VOCABULARY.step
def reflect(play: Play, held: HeldEffect, roll: Roll, faces: Faces, loss: int) -> None:
    if occurs(play, held, roll.piece, faces):
        roll.cancelled = True
        harm(play, roll.piece, loss, held, held.bearer)


@VOCABULARY.step
def strike_on_contact(play: Play, held: HeldEffect, moment: Moment) -> bool:
    hunter = held.piece
    for entity in near(hunter, entities(play), 0):
        if Slot.CLOSE in weapons(play, hunter) and _takes_free_hit(play, held, hunter, entity, Slot.CLOSE):
            return True
    return False


@VOCABULARY.step
def call_shot(play: Play, held: HeldEffect, roll: Roll) -> bool:
    """Let an adjacent comrade fire at the same entity."""
    entity = roll.other
    for friend in near(held.piece, comrades(play, held.piece), ADJACENT):
        if entity and standing(friend) and STUNNED not in friend.statuses:
            slot = next((s for s in best_weapons(play, friend, entity) if can_fire(play, friend, entity, s)), None)
            if slot and _takes_free_hit(play, held, friend, entity, slot):
                return True
    return False


@VOCABULARY.step
def lock_second(play: Play, held: HeldEffect, moment: Encounter, radius: float) -> bool:
    hunter, slot = moment.piece, Slot(moment.slot or "")
    others = [each for each in near(moment.other, entities(play), radius) if each is not moment.other]
    eligible = [each for each in nearest_first(moment.other, others) if not lock_fault(play, hunter, each, slot)]
    if eligible:
        play.report(held)
        establish(play, hunter, eligible[0], slot)
    return bool(eligible)


@VOCABULARY.step
def fire_again(play: Play, held: HeldEffect, roll: Roll) -> bool:
    """Make a second roll at another entity, for no charge. Of two hits, only one can be kept as a Lock."""
    hunter, first, slot = roll.piece, roll.other, Slot(roll.slot or "")
    if first is None or not standing(hunter):
        return False
    others = {
        each.id: each for each in entities(play) if each is not first and in_line_of_fire(play, hunter, each, slot)
    }
    choices = {key: each.name for key, each in others.items()} | {NO: text_key("ghost-front.hold-fire")}
    better = (key for key, each in others.items() if _progress(play, hunter, each) >= _progress(play, hunter, first))
    second = others.get(decide(play, hunter, topics.DOUBLE_TAP, choices, next(better, NO), {"by": held.name}))
    if second is None:
        return False
    play.report(held)
    if hit := roll_to_hit(play, aim(play, hunter, second, slot), second, slot):
        _keep_one(play, hunter, first, second, slot)
        follow_hit(play, hit, second)
    return True


def _keep_one(play: Play, hunter: Piece, first: Piece, second: Piece, slot: Slot) -> None:
    if held := locks_of(play, hunter):
        sensible = second if _progress(play, hunter, second) >= _progress(play, hunter, first) else first
        choices = {each.id: each.name for each in (first, second)}
        if decide(play, hunter, topics.KEEP_LOCK, choices, sensible.id, {}) == first.id:
            return
        play.state.locks = [lock for lock in play.state.locks if lock not in held]
    establish(play, hunter, second, slot)


def _progress(play: Play, hunter: Piece, entity: Piece) -> int:
    return len(counted(play, entity, hunter.team))


def _takes_free_hit(play: Play, held: HeldEffect, hunter: Piece, entity: Piece, slot: Slot) -> bool:
    turn = play.state.turn(hunter)
    if turn.holding_breath or turn.move_only or not can_fire(play, hunter, entity, slot):
        return False
    locked = bool(locks_of(play, hunter))
    facts: Facts = {
        "by": held.name,
        "target": entity.name,
        "weapon": weapons(play, hunter)[slot].name,
        "locked": locked,
    }
    if not agrees(play, hunter, topics.FREE_HIT, facts, sensible=not locked):
        return False
    play.report(held)
    fire(play, hunter, entity, slot)
    return True
