"""A stored roster, and the unfinished work around one: drafts, builds and sittings."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pydantic import JsonValue

from bot.model.owner import Owner

Document: TypeAlias = dict[str, JsonValue]


@dataclass
class StoredRoster:
    """A stored roster. `document` is its game's `Roster`, as JSON."""

    owner: Owner
    game: str
    document: Document
    id: int = 0
    campaign_id: int | None = None
    held_by: int | None = None
    """The live game or sitting that has it."""
    sitting_due: bool = False

    @property
    def name(self) -> str:
        return str(self.document["name"])


class RosterDraft(NamedTuple):
    """The text of a roster's form that was refused, saved so that it can be fixed."""

    text: str
    revision: int | None = None
    """That of the roster's text, which it is meant to replace."""


class LateSitting(NamedTuple):
    """A roster whose sitting is overdue.

    `record_id` is the game that the roster last played, which ended at `since`.
    """

    roster_id: int
    record_id: int | None
    guild_id: int | None
    since: float
    hours: int


class Build(NamedTuple):
    """A sitting in which a new roster is being made. `name` is empty if the player asked for none."""

    record_id: int
    game: str
    name: str


class UnfinishedSitting(NamedTuple):
    """A sitting that is `owed` after a game, or open, or both. One that is building a roster has no `roster_id`."""

    guild_id: int | None
    game: str
    name: str
    roster_id: int | None
    record_id: int | None
    owed: bool
