"""Moving a game on when somebody is not there to do it."""

from collections.abc import Collection
from typing import Any

from rules.core.context.world import World
from rules.core.edits.gm_view import seen_by_gm
from rules.core.engine.flow import MOST_STEPS, advance_once
from rules.core.engine.referee import Referee
from rules.core.engine.stand_in import hold, play_sensibly
from rules.core.game.actions import Proceed
from rules.core.model.base import GM, PieceId, SeatId
from rules.core.offers.binding import bind
from rules.core.orders.reading import read_action


def force_next_phase(referee: Referee[Any], *, sensibly: bool) -> None:
    """Play on to the next phase.

    Orders that are already queued still run. Everybody else holds, or is played by the automatic player.
    """
    began = referee.state.round, referee.state.phase
    for _ in range(MOST_STEPS):
        referee.settle()
        if referee.state.outcome or (referee.state.round, referee.state.phase) != began or not referee.may_play_on():
            return
        if advance_once(referee):
            continue
        seat = next(iter(referee.waiting_on()), None)
        if seat is None:
            return
        if seat == GM:
            referee.run(Proceed(skip=not sensibly), by=GM)
        else:
            (play_sensibly if sensibly else hold)(referee, seat, referee.game.actors(referee.world, seat))


def common_view(referee: Referee[Any], seat: SeatId, unseen: Collection[PieceId]) -> World[Any]:
    """What a seat and the GM both know."""
    game = referee.game
    return game.world(seen_by_gm(game, referee.view(seat).state, unseen), referee.content)


def act_for(referee: Referee[Any], seat: SeatId, text: str, unseen: Collection[PieceId] = ()) -> None:
    """Carry out the GM's order for a seat.

    The action is settled on what both know, so that no default or refusal shows the GM a player's secret.
    """
    view = common_view(referee, seat, unseen)
    referee.act(seat, bind(referee.game, view, seat, read_action(referee.game, view, seat, text)).intent, live=False)
