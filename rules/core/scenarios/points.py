"""What the points that rules have scored make of a game's result."""

from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.game.endings import ABANDONED, first_place
from rules.core.state.game_state import POINTS, Outcome


def with_points(game: Game[Any], world: World[Any], outcome: Outcome, *, named: bool) -> Outcome:
    """The points are added to the scores. Between rivals they decide it, unless the winners were `named`."""
    state, points = world.state, world.state.counts.get(POINTS)
    if not points:
        return outcome
    scores = {seat: outcome.scores.get(seat, 0) + points.get(seat, 0) for seat in state.seats}
    if not (named or outcome.ending == ABANDONED or game.cooperative_in(world.content, state.options)):
        first = first_place(scores, outcome.ending)
        outcome = game.awarded(world, outcome.ending, first.winners).model_copy(update={"drawn": first.drawn})
    return outcome.model_copy(update={"scores": scores})
