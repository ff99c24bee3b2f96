"""Running everything that needs nobody: the game's own tasks, queued orders and automatic players."""

from typing import Any

from rules.core.engine.queued_orders import run_next_order, tidy_orders
from rules.core.engine.referee import Referee
from rules.core.engine.stand_in import hold, play_sensibly
from rules.core.game.actions import Proceed
from rules.core.model.base import SeatId
from rules.core.orders.queue import Fallback

MOST_STEPS = 600
"""In one post. Only a game of automatic players gets this far, and it carries on at the next tick."""


def advance(referee: Referee[Any]) -> bool:
    """Run up to the next real decision. Returns False if it stopped short of one."""
    arrived = False
    for _ in range(MOST_STEPS):
        arrived = not advance_once(referee)
        if arrived or not referee.may_play_on():
            break
    tidy_orders(referee)
    return arrived


def advance_once(referee: Referee[Any]) -> bool:
    """Take one step that needs nobody, if there is one."""
    referee_state = referee.own_state
    if referee.state.outcome:
        return False
    if referee.questions:
        seat = next((seat for seat in referee.questions if seat in referee_state.automatic), None)
        if seat:
            referee.answer(seat, referee.questions[seat].sensible)
        return seat is not None
    if task := referee.next_task:
        if task.skip and referee_state.monsters_by_hand:
            return False
        referee.run(Proceed(), by=None)
        return True
    if referee.snapshot.behind:
        referee.release_behind()
        return True
    return referee_state.disputed is None and any(_act_unprompted(referee, seat) for seat in referee.waiting_on())


def _act_unprompted(referee: Referee[Any], seat: SeatId) -> bool:
    automatic = seat in referee.own_state.automatic
    if not automatic and run_next_order(referee, seat):
        return True
    paused = seat in referee.own_state.queues and referee.own_state.queues[seat].paused
    if not (automatic or (referee.game.unattended(referee.world) and not paused)):
        return False
    sensibly = automatic or referee.own_state.queue(seat).on_stale is Fallback.AUTO
    (play_sensibly if sensibly else hold)(referee, seat, referee.game.actors(referee.world, seat))
    return True


def finish_turn(referee: Referee[Any], seat: SeatId, *, sensibly: bool) -> None:
    """Play or pass for one seat until the game waits on others only, a new round begins or the post is full."""
    started = referee.state.round
    for _ in range(MOST_STEPS):
        if seat in referee.questions:
            referee.answer(seat, referee.questions[seat].sensible)
        elif referee.questions or referee.state.round != started or seat not in referee.waiting_on():
            return
        else:
            (play_sensibly if sensibly else hold)(referee, seat, referee.game.actors(referee.world, seat))
        advance(referee)
        if not referee.may_play_on():
            return
