"""Points for units and objectives, and how a battle ends."""

from rules.core.game.endings import STOPPED, first_place
from rules.core.geometry.space import within
from rules.core.model.base import SeatId
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Piece
from rules.ghost_legions.events import Fate, ObjectivesScored, UnitLost
from rules.ghost_legions.figures import distances, figures, strength, units_of
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.state import OBJECTIVE, POINTS, Battle, Battlefield

HOLDING_RANGE = 8.0
VICTORY, WIPE_OUT, ROUND_LIMIT = "victory", "wipe-out", "round-limit"


def lose_unit(context: Battle, unit: Piece, fate: Fate) -> None:
    state = context.state
    scorer = state.opponent(unit.owner) if unit.owner and unit.owner in state.seats else None
    if scorer:
        state.award_points(scorer)
    context.emit(UnitLost(unit=unit.ref, fate=fate, scorer=scorer, score=state.scores.get(scorer or "", 0)))
    for figure in figures(context, unit)[1:]:
        remove_figure(context, figure)
    context.take_out(unit, fate)


def remove_figure(context: Battle, figure: Piece) -> None:
    context.state.kits.pop(figure.id, None)
    context.delete(figure)


def units_at(world: Battlefield, objective: Piece) -> list[Piece]:
    units = world.on_board(UNIT)
    measured = zip(units, distances(world, objective, units), strict=True)
    return [unit for unit, distance in measured if within(distance, HOLDING_RANGE)]


def seats_at(world: Battlefield, objective: Piece) -> tuple[SeatId, ...]:
    """The seats with a unit at an objective. One seat holds it; two contest it."""
    present = {unit.controller for unit in units_at(world, objective)}
    return tuple(seat for seat in world.state.seats if seat in present)


def score_objectives(context: Battle) -> None:
    holders = {objective.name: seats_at(context, objective) for objective in context.on_board(OBJECTIVE)}
    for seats in holders.values():
        if len(seats) == 1:
            context.state.award_points(seats[0])
    context.emit(ObjectivesScored(holders=holders, scores=context.state.scores))


def end_if_decided(context: Battle, *, round_over: bool = False) -> bool:
    """End the battle if it is decided, and return whether it is over.

    Once both sides have the winning score, only the end of a round can part them.
    """
    state = context.state
    low, high = sorted(state.scores.values())
    goal = state.options.winning_score
    if not all(units_of(context, seat) for seat in state.seats):
        context.finish(outcome_of(context, WIPE_OUT))
    elif high >= goal and high > low and (round_over or low < goal):
        context.finish(outcome_of(context, VICTORY))
    return state.outcome is not None


def outcome_of(world: Battlefield, ending: str) -> Outcome:
    """The outcome of a battle that ends in this way.

    A side with units beats one with none. Then the score decides, and then the points' worth still standing.
    """
    state = world.state
    standing = {
        seat: (bool(units_of(world, seat)), state.scores.get(seat, 0), 0 if ending in STOPPED else _worth(world, seat))
        for seat in state.seats
    }
    winners, drawn = first_place(standing, ending)
    return Outcome(ending=ending, winners=winners, drawn=drawn, scores=state.scores)


def _worth(world: Battlefield, seat: SeatId) -> float:
    shares = [(unit.stats.get(POINTS, 0), *strength(world, unit)) for unit in units_of(world, seat)]
    return round(sum(points * left / max(1, full) for points, left, full in shares), 6)
