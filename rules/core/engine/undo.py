"""How far back a player may go, and going there."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules.core.engine.notices import NothingToUndo, PastTheBarrier, Rewound
from rules.core.engine.referee import Referee
from rules.core.engine.snapshot import Snapshot
from rules.core.game.actions import Act
from rules.core.model.base import GM, SeatId


class Trace(NamedTuple):
    """What undo needs to know about a step that changed the game and still stands."""

    number: int
    by: SeatId | None
    dice: int
    reveals: bool
    author: int | None = None
    """The person whose post it was part of."""


def last_input(history: Sequence[Trace], seat: SeatId | None = None) -> int:
    """The number of the latest step that one seat, or anybody, gave."""
    for trace in reversed(history):
        if trace.by is not None and seat in (None, trace.by):
            return trace.number
    raise NothingToUndo


def last_post(history: Sequence[Trace], posts: Sequence[int], seat: SeatId | None = None) -> list[int]:
    """The steps that one seat, or anybody, gave in the latest post in which they gave any."""
    last = last_input(history, seat)
    first = max((step for step in posts if step <= last), default=last)
    return [trace.number for trace in history if trace.number >= first and trace.by and seat in (None, trace.by)]


def furthest_own_undo(history: Sequence[Trace], seat: SeatId, steps: Sequence[int]) -> int:
    """The earliest of `steps` that is this side of the barrier. If none is, the first, for the players to agree to."""
    for step in steps:
        with suppress(PastTheBarrier):
            check_own_undo(history, seat, step)
            return step
    return steps[0]


def check_own_undo(history: Sequence[Trace], seat: SeatId, first: int) -> None:
    """Refuse an undo that a player may not make alone: of a die, a reveal or another player's action."""
    for trace in reversed([trace for trace in history if trace.number >= first]):
        if trace.by not in (None, seat):
            raise PastTheBarrier(trace.number, "other-player")
        if trace.dice or trace.reveals:
            raise PastTheBarrier(trace.number, "dice" if trace.dice else "reveal")


def rewind(referee: Referee[Any], to: Snapshot[Any], notice: Rewound, behind: tuple[Act, ...] = ()) -> None:
    """Go back to an earlier snapshot. The dice counter stays, so void dice are never drawn again."""
    referee.snapshot = Snapshot(to.state, to.suspension, to.before, behind)
    referee.own_state.answer_prompt(GM, *referee.state.seats)
    referee.note(notice, by=notice.by)
