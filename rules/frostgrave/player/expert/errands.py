"""The plan for the whole side: which prize each figure works for.

Each prize goes, more or less, to the side that can bring more to it in time. Every loose one that can still be had
gets a runner, and the other figures go wherever they raise the side's expected haul the most.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers, least_first
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation, turn
from rules.frostgrave.figures import TREASURE, carried
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.ground import RADIUS, Spots
from rules.frostgrave.player.expert.survey import Survey

_FADING = 0.55
"""Help that comes a turn later counts for this much."""
_TOO_LATE = 0.08
_DECISIVENESS = 2.2
"""Over 1, since twice the numbers win more than twice as often."""
_UNFORESEEN = 1.5
"""The might that is taken to oppose even a prize that nobody is near."""
_HOPELESS = 2
"""No runner is sent to a token that a rival reaches this many turns sooner."""
_USEFUL_RANGE = 6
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


@dataclass(frozen=True, eq=False)
class Prize:
    """A loose token or seal, a beacon or a carrier; or with none of those left, an enemy."""

    piece: Piece
    worth: float
    place: Spots
    """Where to meet it. For an enemy carrier, that is about where it will be in a turn."""
    carrier: Combatant | None = None
    route: Spots | None = None
    """A carrier's way to the edge."""
    edge: str = ""


class Errand(NamedTuple):
    task: Task
    prize: Prize | None = None
    urgency: float = 0
    """From 0 to 1: how hard the enemy can contest the prize."""


def share_out(survey: Survey) -> dict[str, Errand]:
    """An errand for each friend, by id."""
    if not (prizes := _prizes(survey)):
        return {each.id: Errand(Task.SUPPORT) for each in survey.friends}
    free, foes = ([each for each in side if not each.carrying] for side in (survey.friends, survey.foes))
    places = survey.ground.in_cells(np.concatenate([prize.place.cells for prize in prizes]))
    ours, theirs = _arrivals(survey, free, places), _arrivals(survey, foes, places)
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
        errands[free[row].id] = Errand(
            Task.FETCH if row in runners else Task.SUPPORT, prizes[column], urgencies[column]
        )
    return errands


def _carrying(survey: Survey, prize: Prize, carrier: Combatant, urgency: float) -> Errand:
    """One that may not leave the table, as when it is only borrowed, takes its token to a friend who may."""
    takers = [each for each in survey.friends if not each.carrying and not is_held_here(survey, each)]
    if not (takers and is_held_here(survey, carrier)):
        return Errand(Task.CARRY, prize, urgency)
    taker = takers[int(survey.walks(carrier, survey.places(takers)).argmin())]
    return Errand(Task.HAND_OVER, Prize(taker.piece, weights.TOKEN, survey.places([taker])), urgency)


def is_held_here(survey: Survey, combatant: Combatant) -> bool:
    return survey.view.forbidder("leave", combatant.piece) is not None


def _prizes(survey: Survey) -> list[Prize]:
    prizes = [Prize(each, survey.prize(each), survey.place_of(each)) for each in (*survey.loose, *survey.beacons)]
    prizes += [_in_flight(survey, each) for each in survey.by_id.values() if each.carrying]
    return prizes or [Prize(foe.piece, weights.TOKEN, survey.places([foe])) for foe in survey.foes]


def _in_flight(survey: Survey, carrier: Combatant) -> Prize:
    """An enemy is taken to make for the nearest edge. A friend makes for the one that it is likeliest to reach."""
    ground, walks = survey.ground, survey.walks_from(carrier)
    chasers = [each for each in survey.foes if not each.carrying] if survey.is_friend(carrier) else []
    mights, ways = np.array([each.might for each in chasers]), []
    for edge, onward in ground.to_each_edge.items():
        whole = walks + onward
        route = ground.in_cells((whole <= whole.min() + 0.1).nonzero()[0])
        leads = _lead_over(survey, chasers, carrier, route)
        ways.append((whole.min() + weights.PURSUIT * mights @ np.clip(0.3 + leads / 2, 0, 1), edge, route))
    _, edge, route = min(ways)
    # A pursuer aims ahead of a carrier, but an escort stays with it.
    lead = 0 if carrier.engaged_with or survey.is_friend(carrier) else 0.7 * carrier.speed
    ahead = np.abs(walks[route.cells] - lead).argmin()
    worth = sum(map(survey.prize, carried(survey.view, carrier.piece)))
    return Prize(carrier.piece, worth, route.only([int(ahead)]), carrier, route, edge)


def _lead_over(survey: Survey, chasers: list[Combatant], carrier: Combatant, route: Spots) -> Numbers:
    """The most turns by which each chaser could be ahead of a carrier, anywhere on its route."""
    passes = survey.walks(carrier, route) / max(1, carrier.speed) + _delay(survey, carrier)
    leads: Numbers = (passes - _arrivals(survey, chasers, route) + _head_starts(chasers)).max(axis=1)
    return leads


def _delay(survey: Survey, combatant: Combatant) -> float:
    """The turns that pass before a figure can set off."""
    state = survey.view.state
    spent = 1 if combatant.id in state.activated else 0.65 * (combatant.id in state.moved)
    return spent + bool(combatant.engaged_with)


def _arrivals(survey: Survey, combatants: list[Combatant], spots: Spots) -> Numbers:
    """When each figure, by row, could reach each spot."""
    speeds = np.array([max(1, each.speed) for each in combatants])
    delays = np.array([_delay(survey, each) for each in combatants])
    turns: Numbers = survey.charges(combatants, spots) / speeds[:, None] + delays[:, None]
    return turns


def _head_starts(combatants: list[Combatant]) -> Numbers:
    """The turns that each figure saves by not having to go all the way to be of use."""
    return np.array([_USEFUL_RANGE * bool(each.missile) / max(1, each.speed) for each in combatants])[:, None]


def _help(survey: Survey, combatants: list[Combatant], prizes: list[Prize], turns: Numbers) -> Numbers:
    """What each figure, by row, would bring to each prize."""
    delays = np.array([_delay(survey, each) for each in combatants])[:, None]
    mights = np.array([each.might for each in combatants])[:, None]
    brought: Numbers = mights * _FADING ** np.maximum(turns - _head_starts(combatants), delays)
    for column, prize in enumerate(prizes):
        if prize.carrier and prize.route:
            brought[:, column] *= np.clip(
                0.8 + _lead_over(survey, combatants, prize.carrier, prize.route), _TOO_LATE, 1
            )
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
        return not survey.view.forbidder("break", combatant.piece)
    return not (survey.view.forbidder("take", combatant.piece) or is_held_here(survey, combatant))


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
