"""A finished game's result: who took part, how they did, and what it did to their rosters."""

from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import JsonValue

from rules.core.model.base import Frozen
from rules.core.model.formats import Format

CHANGE_FORMAT = Format("result")


class Verdict(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNDECIDED = "undecided"


class RosterChange(Frozen):
    """A roster before and after a game. One that was lent for it had no `before`."""

    format: int = CHANGE_FORMAT.current
    before: dict[str, JsonValue] | None
    after: dict[str, JsonValue]
    sitting_was_due: bool


@dataclass(frozen=True)
class Placing:
    """How one player did in a finished game."""

    user_id: int
    verdict: Verdict
    score: int | None = None
    roster_name: str = ""
    roster_id: int | None = None
    change: RosterChange | None = None


@dataclass
class Result:
    """The result of a finished game. One that was played in person and typed in has no `record_id`."""

    guild_id: int | None
    campaign_id: int | None
    record_id: int | None
    channel_id: int | None
    round: int
    ending: str
    at: float
    id: int = 0
    placings: list[Placing] = field(default_factory=list)
    team_roster_id: int | None = None
    """The campaign's roster that all of its players shared. It is only written: `bot.store.teams` reads it."""
