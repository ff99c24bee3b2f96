"""What fear does: the rows of the Dread table, and the dice that it takes."""

from rules.core.effects.held_effect import HeldEffect
from rules.core.geometry.destinations import edge_spots
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import full_pool
from rules.nightmares.battle.attacks import attack
from rules.nightmares.battle.effect_memory import recalled_dice
from rules.nightmares.battle.fear import DICE, TAKEN, frighten
from rules.nightmares.battle.movement import leave_board, leave_melee, mover_for, pay_for_move
from rules.nightmares.battle.targeting import best_strike
from rules.nightmares.figures import adjacent_foes, foes, is_up, knock_down, nearest, stand_up
from rules.nightmares.moments import VOCABULARY, DealDice, Panic
from rules.nightmares.state import FLED, PRONE, Play


@VOCABULARY.step
def withhold(context: Play, held: HeldEffect, moment: DealDice) -> None:
    """Take a fear's dice from those being dealt. A fear costs dice once, and has passed by the turn after."""
    memory = held.effect.memory
    if TAKEN in memory:
        context.end_effect(held, quiet=True)
        return
    taken = recalled_dice(held.effect, DICE) if DICE in memory else list(moment.dice)
    memory[TAKEN] = [sides for sides in moment.dice if sides in taken]
    moment.dice = [sides for sides in moment.dice if sides not in taken]


@VOCABULARY.step
def freeze(context: Play, held: HeldEffect, moment: Panic) -> None:
    knock_down(held.piece)
    frighten(context, held.piece, "frozen")


def _borrowed_dice(context: Play, hunter: Piece) -> list[int]:
    """The dice that a panicking Hunter uses: those of its next activation, less the smallest if it must first stand."""
    dice = full_pool(context, hunter)
    frighten(context, hunter, "panicked")
    if dice and PRONE in hunter.statuses:
        stand_up(context, hunter)
        dice.pop()
    return dice


@VOCABULARY.step
def fight(context: Play, held: HeldEffect, moment: Panic) -> None:
    hunter = held.piece
    for sides in _borrowed_dice(context, hunter):
        target = nearest(hunter, foes(context, hunter)) if is_up(hunter) else None
        if target is None:
            return
        if strike := best_strike(context, hunter, target, sides):
            if attack(context, strike, [sides]).fumble:
                return
        elif not adjacent_foes(context, hunter) and (extra := pay_for_move(context, hunter, [sides])) is not None:
            context.move(hunter, mover_for(context, hunter, extra).approach(target.body))


@VOCABULARY.step
def flee(context: Play, held: HeldEffect, moment: Panic) -> None:
    hunter = held.piece
    for _ in _borrowed_dice(context, hunter):
        if context.forbidder("move", hunter):
            return
        leave_melee(context, hunter)
        mover = mover_for(context, hunter) if is_up(hunter) else None
        whole, gave_up = mover.cheapest_path(edge_spots(mover, None)) if mover else (None, False)
        if mover is None or whole is None:
            return
        path = mover.afford(whole)
        context.move(hunter, path, "flee")
        if path.end == whole.end and not gave_up and is_up(hunter):
            leave_board(context, hunter, FLED)
