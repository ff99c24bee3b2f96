"""Hunters' abilities and skills, their weapons' keywords, and Overwatch."""

import math
from contextlib import suppress

from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.state.questions import Question
from rules.nightmares.battle.attacks import attack
from rules.nightmares.battle.effect_memory import recalled_count
from rules.nightmares.battle.mission import gain_arcana, nexus_of, unsearched
from rules.nightmares.battle.movement import mover_for
from rules.nightmares.battle.rolls import TARGET
from rules.nightmares.battle.targeting import line_up
from rules.nightmares.battle.weapons import CHORES, weapon_named, weapons_of
from rules.nightmares.events import LuckRolled, StanceChanged
from rules.nightmares.figures import adjacent_foes, foes, is_up, nearest
from rules.nightmares.moments import VOCABULARY, AttackOver, Brewing, Extracting, RollFailed, Slaying
from rules.nightmares.state import PRONE, Play
from rules.nightmares.topics import PRESCIENCE, REROLL, agrees

_WORTH_A_REROLL = 0.45
_OFF_HAND_DIE = 6
_DOUBLE_BREW = 5


@VOCABULARY.step
def reroll(context: Play, held: HeldEffect, moment: RollFailed, hoard: bool = False) -> bool:
    """Re-roll a failed roll.

    One that is worth `hoard`ing is kept back from a poor chance, unless its owner says otherwise.
    """
    sensibly = not hoard or moment.chance >= _WORTH_A_REROLL
    if moment.again_by or not agrees(context, held.piece, REROLL, held.entry.name, sensibly=sensibly):
        return False
    moment.again_by = held.entry.name
    return True


@VOCABULARY.step
def stock_rerolls(context: Play, held: HeldEffect, moment: Moment, sides: int) -> None:
    face = context.roll("re-rolls", sides)
    held.effect.memory["rerolls"] = stock = math.ceil(face / 2)
    context.emit(
        LuckRolled(piece=held.piece.ref, name=held.entry.name, sides=sides, face=face, result="rerolls", amount=stock)
    )


@VOCABULARY.step
def reroll_from_stock(context: Play, held: HeldEffect, moment: RollFailed) -> None:
    if reroll(context, held, moment):
        held.effect.memory["rerolls"] = recalled_count(held.effect, "rerolls") - 1


@VOCABULARY.step
def second_blow(context: Play, held: HeldEffect, moment: AttackOver) -> None:
    hunter, target = held.piece, moment.other
    light = [arm for arm in weapons_of(context, hunter) if arm.weapon.slots == 1 and not arm.weapon.template]
    first = next((arm for arm in light if arm.key == moment.slot), None)
    if not (first and target and target.position and is_up(target)):
        return
    for arm in light:
        if arm.key != first.key and arm.weapon.method == first.weapon.method:
            with suppress(Refusal):
                attack(context, line_up(context, hunter, target, arm).tagged("extra"), [_OFF_HAND_DIE], "off-hand")
                return


@VOCABULARY.step
def foresee(context: Play, held: HeldEffect, moment: Moment) -> None:
    hunter = held.piece
    if PRONE in hunter.statuses or adjacent_foes(context, hunter):
        return
    face = context.roll("prescience")
    result = "moves" if face >= TARGET else "nothing"
    context.emit(LuckRolled(piece=hunter.ref, name=held.entry.name, sides=6, face=face, result=result))
    if face < TARGET:
        return
    goal, threat = nexus_of(context) or nearest(hunter, unsearched(context)), nearest(hunter, foes(context, hunter))
    choices = {"advance": text_key("nightmares.toward", name=goal.name)} if goal else {}
    choices |= {"stay": text_key("nightmares.stay-put")} | (
        {"retreat": text_key("nightmares.away-from", name=threat.name)} if threat else {}
    )
    question = Question(topic=PRESCIENCE.name, choices=choices, sensible=next(iter(choices)), subject=hunter.ref)
    answer, mover = context.ask(hunter.controller, question), mover_for(context, hunter)
    if goal and answer == "advance":
        context.move(hunter, mover.approach(goal.body))
    elif threat and answer == "retreat":
        context.move(hunter, mover.away_from(threat.body.position.point))


@VOCABULARY.step
def harvest(context: Play, held: HeldEffect, moment: Slaying, arcana: int) -> None:
    gain_arcana(context, held.piece, arcana)


@VOCABULARY.step
def extract_more(context: Play, held: HeldEffect, moment: Extracting, sides: int) -> None:
    face = context.roll("extraction", sides)
    extra = math.ceil(face / 2)
    moment.amount += extra
    context.emit(
        LuckRolled(piece=held.piece.ref, name=held.entry.name, sides=sides, face=face, result="arcana", amount=extra)
    )


@VOCABULARY.step
def brew(context: Play, held: HeldEffect, moment: Brewing) -> None:
    face = context.roll("brew")
    moment.strength = 2 if face >= _DOUBLE_BREW else int(face > 1)
    result = ("dud", "normal", "double")[moment.strength]
    context.emit(LuckRolled(piece=held.piece.ref, name=held.entry.name, sides=6, face=face, result=result))


@VOCABULARY.step
def empty(context: Play, held: HeldEffect, moment: AttackOver) -> None:
    _add_chores(context, held, 1)


@VOCABULARY.step
def jam(context: Play, held: HeldEffect, moment: AttackOver) -> None:
    if moment.face == 1:
        _add_chores(context, held, 2)
        context.emit(StanceChanged(piece=held.piece.ref, stance="jammed"))


def _add_chores(context: Play, held: HeldEffect, chores: int) -> None:
    arm = weapon_named(context, held.piece, held.effect.slot) if held.effect.slot else None
    if arm and arm.effect:
        arm.effect.memory[CHORES] = max(arm.chores, chores)


@VOCABULARY.step
def lapse(context: Play, held: HeldEffect, moment: Moment) -> None:
    """End without a report, since the roll's working has already shown it."""
    context.end_effect(held, quiet=True)
