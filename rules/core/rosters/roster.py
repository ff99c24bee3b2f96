"""Squads, warbands, crews and armies: what a player brings to a game and keeps between games."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import not_
from random import Random
from types import MappingProxyType
from typing import Annotated, Generic, TypeAlias, TypeVar

from pydantic import Field, JsonValue

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Frozen, Model, SeatId, Syntax
from rules.core.model.names import MAX_NAME, fold, matches
from rules.core.model.refusals import Refusal

LOOKS = ("name", "portraits")
"""The fields of a roster that make no difference to play."""

UNNAMED = "?"
"""The name of a blank state's roster, until the game's `setup` names it or brings another."""

UNWRITTEN_IF_BLANK = Field(exclude_if=not_)
"""For a field that was added later. A roster that has no use for it is stored as it was, so an approval still fits."""

Count: TypeAlias = Annotated[int, Field(ge=0), UNWRITTEN_IF_BLANK]
"""One number of a member's record."""


class Roster(Model):
    """What a player brings to a game. A game subclasses this. It is stored for good, so new fields need defaults."""

    name: str = Field(min_length=1, max_length=MAX_NAME)
    portraits: dict[str, str] = Field(default_factory=dict)
    """Digests of uploaded pictures, by member's name."""
    counters: Annotated[dict[str, int], UNWRITTEN_IF_BLANK] = Field(default_factory=dict)
    """What `campaign-count` has counted for it."""

    def move_portrait(self, old: str, new: str) -> None:
        self.portraits = {new if name == old else name: digest for name, digest in self.portraits.items()}


EXPERIENCE_WORDS: tuple[Syntax, ...] = ("xp", "xps", "exp", "experience points", "experience point", "exp points")

R = TypeVar("R", bound=Roster)


class RosterNote(Refusal):
    """Something in a file that was left out, corrected or assumed. The game's macro `note_<why>` words it."""

    why: str
    text: str = ""
    """The file's own words."""
    line: int = 0
    name: str = ""
    detail: str = ""
    numbers: tuple[int, ...] = ()
    lost: bool = False
    """The roster lacks something that the file has."""


@dataclass(frozen=True)
class Reading(Generic[R]):
    """A roster from a file, and all that its owner should know about how the file was read."""

    roster: R
    notes: Sequence[RosterNote] = ()

    def whole(self) -> R:
        """The roster, unless it lacks anything."""
        for note in self.notes:
            if note.lost:
                raise note
        return self.roster


class Entrant(Frozen):
    """A seat and its own copy of the roster that it brings. `kept` rosters carry the result on to later games."""

    seat: SeatId
    roster: dict[str, JsonValue] | None = None
    kept: bool = False
    campaign: Annotated[dict[str, int], UNWRITTEN_IF_BLANK] = Field(default_factory=dict)
    """The counters of the campaign that it plays in."""


class RosterRules(ABC, Generic[R]):
    roster_type: type[R]
    purses: Mapping[str, str] = MappingProxyType({})
    """The roster's whole-number field for each currency of its ledger lines."""
    currency_words: Mapping[str, tuple[Syntax, ...]] = MappingProxyType({})
    """What else players call each currency."""
    naming_fields: tuple[str, ...] = ()
    """Fields of its items whose values say enough without the field's name, when a GM is shown what it has gained."""

    @abstractmethod
    def ready(self, content: Content) -> Sequence[R]:
        """Legal rosters that need no building. A seat that brings none takes the next of these."""

    @abstractmethod
    def random(self, content: Content, rng: Random) -> R: ...

    @abstractmethod
    def problems(self, roster: R, content: Content) -> Sequence[Refusal]:
        """Everything that stops it from being played."""

    @abstractmethod
    def members(self, roster: R) -> Sequence[str]:
        """The names of its figures or units."""

    @abstractmethod
    def types(self, roster: R, content: Content) -> Sequence[str]:
        """What each of its `members` is, such as an Archer."""

    def roles(self, roster: R, content: Content) -> Mapping[str, str]:
        """Another name for each of its `members` that has one, such as Thug 2."""
        return {}

    @abstractmethod
    def rename(self, roster: R, member: str, name: str) -> None:
        """Give one of its `members` a name that no other has. Its portrait and record stay with it."""

    def spells(self, roster: R, content: Content) -> Sequence[str]:
        """The names of the spells that it knows."""
        return ()

    @abstractmethod
    def write(self, roster: R, content: Content) -> str:
        """Its choices as plain lines that a player can edit."""

    @abstractmethod
    def read(self, text: str, content: Content, name: str) -> R:
        """A new roster from lines such as `write` gives, or a refusal naming the line."""

    def read_ready(self, entry: Entry, lines: str, content: Content) -> R:
        """A copy of a ready roster. Its lines are read only once, since every new game lists them all."""
        if entry.id not in content.ready_rosters:
            content.ready_rosters[entry.id] = self.read(lines, content, entry.name).model_dump_json()
        return self.roster_type.model_validate_json(content.ready_rosters[entry.id])

    def has_history(self, roster: R) -> bool:
        """Whether it has earned or suffered anything that `read` would lose. Such a roster changes only in sittings."""
        return False

    def as_new(self, roster: R, content: Content) -> R:
        """The roster with only the choices that a new roster may make.

        One that this leaves as it was has gained nothing.
        """
        return roster

    def lasting_effects(self, roster: R, member: str) -> list[str]:
        """The roster's own list of the entries that a member bears from game to game, if the game keeps one."""
        return []

    def own_rules(self, roster: R) -> Sequence[Entry]:
        """The entries that rules have made up for it to keep, which travel with it."""
        return ()

    def currency_named(self, text: str) -> str | None:
        """One of its `purses`, by any of the usual words."""
        usual = (each for each, words in self.currency_words.items() if fold(text) in words)
        found = list(usual) or matches(text, self.purses, lambda each: (each, self.purses[each]))
        return found[0] if len(found) == 1 else None

    def balances(self, roster: R) -> Mapping[str, int]:
        """What it holds of each currency. Its ledger adds up to this."""
        return {currency: getattr(roster, field) for currency, field in self.purses.items()}

    def adjust(self, roster: R, currency: str, amount: int) -> None:
        """Apply a GM's correction to one of its `balances`."""
        setattr(roster, self.purses[currency], self.balances(roster)[currency] + amount)
