"""Who has won, drawn and lost, in the terms that every game shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.core.game.definition import CALLED
from rules.core.model.base import SeatId
from rules.core.state.game_state import Outcome

ABANDONED = "abandoned"
"""The ending of a game that was called too early to earn anything. Rosters leave with their losses and no gains."""

STOPPED = (CALLED, ABANDONED)


class FirstPlace(NamedTuple):
    winners: tuple[SeatId, ...] = ()
    drawn: tuple[SeatId, ...] = ()


def first_place(merits: Mapping[SeatId, Any], ending: str) -> FirstPlace:
    """The first place among rivals: one leader wins and several draw.

    A called game in which all are level is not even a draw.
    """
    leaders = tuple(seat for seat, merit in merits.items() if merit == max(merits.values()))
    if ending == ABANDONED or (ending == CALLED and len(leaders) == len(merits)):
        return FirstPlace()
    return FirstPlace(winners=leaders) if len(leaders) == 1 else FirstPlace(drawn=leaders)


def is_decided(outcome: Outcome) -> bool:
    """Whether those who neither won nor drew have lost."""
    return outcome.ending not in STOPPED or bool(outcome.winners or outcome.drawn or outcome.conceded)
