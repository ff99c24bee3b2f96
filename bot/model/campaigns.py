"""A campaign, its terms and its journal's entries."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import Field, JsonValue

from rules.core.model.base import Model
from rules.core.model.formats import Format

TERMS_FORMAT = Format("campaign")


class Terms(Model):
    """How a campaign is played and scored."""

    format: int = TERMS_FORMAT.current
    options: dict[str, JsonValue] = Field(default_factory=dict)
    win: int = 3
    draw: int = 1
    loss: int = 0
    round: int = 0
    """The latest round to have been paired."""
    table_size: int = 2
    sitting_hours: int = 0
    """How long after a game its sittings are finished for their players. 0 for never."""
    counters: dict[str, int] = Field(default_factory=dict)
    """What its games' rules have counted for everybody."""
    next_scenario: str | None = None


@dataclass
class Campaign:
    guild_id: int
    name: str
    game: str
    terms: Terms = field(default_factory=Terms)
    id: int = 0
    gms: list[int] = field(default_factory=list)
    players: list[int] = field(default_factory=list)
    """Those who have joined and not dropped out, in the order that they came."""


class JournalEntry(NamedTuple):
    id: int
    user_id: int
    text: str
    at: float
