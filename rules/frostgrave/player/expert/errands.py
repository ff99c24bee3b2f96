"""The plan for the whole side: which prize each figure works for.

Each prize goes, more or less, to the side that can bring more to it in time. Every loose one that can still be had
gets a runner, and the other figures go wherever they raise the side's expected haul the most.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers, least_first
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation, turn
from rules.frostgrave.figures import TREASURE
from rules.frostgrave.player.aims import verb_at
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.ground import RADIUS, Spots
from rules.frostgrave.player.expert.prizes import Prize, prizes_in_play
from rules.frostgrave.player.expert.races import arrivals, delay, head_starts, lead_over
from rules.frostgrave.player.expert.survey import Survey

_FADING = 0.55
"""Help that comes a turn later counts for this much."""
_JUST_IN_TIME, _TOO_LATE = 0.8, 0.08
"""What help counts for, by whether it catches a carrier."""
_DECISIVENESS = 2.2
"""Over 1, since twice the numbers win more than twice as often."""
_UNFORESEEN = 1.5
"""The might that is taken to oppose even a prize that nobody is near."""
_HOPELESS = 2
"""No runner is sent to a token that a rival reaches this many turns sooner."""
_RUNNERS_RELUCTANCE = 0.04
"""In turns, for each point of might: the best fighters are better kept for fighting."""
_HANDY = 0.7
"""In turns, for a runner that can claim its prize at once."""
_ROUNDS_OF_SWAPS = 3
_URGENT = 8
"""The enemy might at which an errand is half as urgent as it can be."""


class Task(Enum):
    CARRY = auto()
    HAND_OVER = auto()
    FETCH = auto()
    SUPPORT = auto()


class Errand(NamedTuple):
    task: Task
    prize: Prize | None = None
    urgency: float = 0
    """From 0 to 1: how hard the enemy can contest the prize."""

    def way_left(self, survey: Survey, spots: Spots) -> Numbers:
        """How far each spot is from where it leads."""
        if self.prize is None:
            return np.zeros(spots.size)
        if self.task is Task.CARRY:
            return survey.ground.to_each_edge[self.prize.edge][spots.cells]
        walks = survey.ground.walks_from(int(self.prize.place.cells[0]))[spots.cells]
        return np.maximum(walks, self.prize.place.apart(spots).ravel())


def share_out(survey: Survey) -> dict[str, Errand]:
    """An errand for each friend, by id."""
    if not (prizes := prizes_in_play(survey)):
        return {each.id: Errand(Task.SUPPORT) for each in survey.friends}
    free, foes = ([each for each in side if not each.carrying] for side in (survey.friends, survey.foes))
    places = survey.ground.in_cells(np.concatenate([prize.place.cells for prize in prizes]))
    ours, theirs = arrivals(survey, free, places), arrivals(survey, foes, places)
    runners = _runners(survey, free, prizes, ours, theirs[[each.piece.controller is not None for each in foes]])
    threat = _help(survey, foes, prizes, theirs)
    urgencies = (threat.sum(axis=0) / (threat.sum(axis=0) + _URGENT)).tolist()
    # Each enemy can be in only one place, and is likeliest to go where it counts for most.
    against = (threat**3 / np.maximum((threat**2).sum(axis=1, keepdims=True), 1e-9)).sum(axis=0)
    held, errands = np.zeros(len(prizes)), {}
    for column, prize in enumerate(prizes):
        if prize.carrier is None:
            against[column] += _UNFORESEEN
        elif survey.is_friend(prize.carrier):
            held[column] = prize.carrier.might
            errands[prize.carrier.id] = _carrying(survey, prize, prize.carrier, urgencies[column])
        else:
            against[column] += prize.carrier.might
    worths = np.array([prize.worth for prize in prizes])
    for row, column in enumerate(_best_spread(_help(survey, free, prizes, ours), held, against, worths, runners)):
        task = Task.FETCH if row in runners else Task.SUPPORT
        errands[free[row].id] = Errand(task, prizes[column], urgencies[column])
    return errands


def _carrying(survey: Survey, prize: Prize, carrier: Combatant, urgency: float) -> Errand:
    """One that may not leave the table, as when it is only borrowed, takes its token to a friend who may."""
    takers = [each for each in survey.friends if not each.carrying and not _is_held_here(survey, each)]
    if not (takers and _is_held_here(survey, carrier)):
        return Errand(Task.CARRY, prize, urgency)
    taker = takers[int(survey.walks(carrier, survey.places(takers)).argmin())]
    return Errand(Task.HAND_OVER, Prize(taker.piece, weights.TOKEN, survey.places([taker])), urgency)


def _is_held_here(survey: Survey, combatant: Combatant) -> bool:
    return survey.view.forbidder("leave", combatant.piece) is not None


def _help(survey: Survey, combatants: list[Combatant], prizes: list[Prize], turns: Numbers) -> Numbers:
    """What each figure, by row, would bring to each prize."""
    delays = np.array([delay(survey, each) for each in combatants])[:, None]
    mights = np.array([each.might for each in combatants])[:, None]
    brought: Numbers = mights * _FADING ** np.maximum(turns - head_starts(combatants), delays)
    for column, prize in enumerate(prizes):
        if prize.carrier and prize.route:
            leads = lead_over(survey, combatants, prize.carrier, prize.route)
            brought[:, column] *= np.clip(_JUST_IN_TIME + leads, _TOO_LATE, 1)
    return brought


def _runners(
    survey: Survey, free: list[Combatant], prizes: list[Prize], ours: Numbers, rivals: Numbers
) -> dict[int, int]:
    """The column of the prize that each runner, by row, is to pick up or break."""
    reluctance = np.array([_RUNNERS_RELUCTANCE * (each.brawn + 3 * each.firepower) for each in free])
    soonest = rivals.min(axis=0, initial=np.inf)
    runners: dict[int, int] = {}
    handy = [[_is_handy(survey, each, prize) for prize in prizes] for each in free]
    for row, column in least_first(ours + reluctance[:, None] - _HANDY * np.array(handy).reshape(ours.shape)):
        token = prizes[column].piece
        open_to_it = (
            row not in runners and column not in runners.values() and any(token is each for each in survey.loose)
        )
        if open_to_it and ours[row, column] <= soonest[column] + _HOPELESS and can_claim(survey, free[row], token):
            runners[row] = column
    return runners


def _is_handy(survey: Survey, runner: Combatant, prize: Prize) -> bool:
    """Whether a figure could reach a prize and claim it in this very phase."""
    view, piece = survey.view, runner.piece
    slot = view.state.slots.get(piece.controller or "")
    able = turn.is_due(view, piece) or (slot is not None and piece.id in slot.nearby)
    if survey.has_acted(runner) or runner.engaged_with or not able or not activation.has_deed(view, piece):
        return False
    step = runner.move * (activation.actions_left(view, piece) > 1)
    return bool(survey.charges([runner], prize.place)[0, 0] <= step + RADIUS)


def can_claim(survey: Survey, combatant: Combatant, token: Piece) -> bool:
    if token.kind != TREASURE:
        return verb_at(survey.view, combatant.piece, token) is not None
    return not (survey.view.forbidder("take", combatant.piece) or _is_held_here(survey, combatant))


def _best_spread(help_: Numbers, held: Numbers, against: Numbers, worths: Numbers, fixed: dict[int, int]) -> list[int]:
    """A column for each row. Each figure starts where it counts for most, and changes while that raises the haul."""

    def haul(mights: Numbers) -> Numbers:
        ours = np.maximum(mights, 1e-9) ** _DECISIVENESS
        expected: Numbers = worths * ours / (ours + against**_DECISIVENESS)
        return expected

    chosen = [fixed.get(row, int(brought.argmax())) for row, brought in enumerate(help_)]
    mights = held + (help_ * (np.array(chosen)[:, None] == np.arange(held.size))).sum(axis=0)
    for _ in range(_ROUNDS_OF_SWAPS):
        before = chosen.copy()
        for row in (row for row in range(len(chosen)) if row not in fixed):
            mights[chosen[row]] -= help_[row, chosen[row]]
            chosen[row] = int((haul(mights + help_[row]) - haul(mights)).argmax())
            mights[chosen[row]] += help_[row, chosen[row]]
        if chosen == before:
            break
    return chosen
