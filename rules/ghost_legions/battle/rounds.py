"""The start and end of a round."""

from typing import Literal

from rules.core.model.base import SeatId
from rules.ghost_legions.battle.casualties import MOST_HITS_KEPT, roll_saves
from rules.ghost_legions.battle.scoring import ROUND_LIMIT, end_if_decided, outcome_of, score_objectives
from rules.ghost_legions.events import RolledOff
from rules.ghost_legions.figures import hits_on
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.state import ACTIVATED, BATTLE, Battle


def roll_off(context: Battle, prize: Literal["edge", "turn"]) -> SeatId:
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        rolls.append((context.roll("roll-off"), context.roll("roll-off")))
    first, second = rolls[-1]
    winner = context.state.seats[first < second]
    context.emit(RolledOff(winner=winner, rolls=tuple((max(pair), min(pair)) for pair in rolls), prize=prize))
    return winner


def begin_round(context: Battle) -> None:
    context.state.phase = BATTLE
    if end_if_decided(context):
        return
    for unit in context.in_play(UNIT):
        unit.set_status(ACTIVATED, on=False)
    context.begin_round()
    context.state.turn = roll_off(context, "turn")
    context.call_for_orders(context.in_play(UNIT))


def end_round(context: Battle) -> None:
    state = context.state
    level = min(state.scores.values()) >= state.options.winning_score
    for unit in context.on_board(UNIT):
        roll_saves(context, unit, hits_on(unit) - MOST_HITS_KEPT, forced=True)
    if end_if_decided(context, round_over=not level):
        return
    score_objectives(context)
    context.end_round()
    if end_if_decided(context, round_over=True):
        return
    if state.options.round_limit and state.round >= state.options.round_limit:
        context.finish(outcome_of(context, ROUND_LIMIT))
    elif context.goes_on():
        begin_round(context)
