"""The scenarios that a game's option `scenario` chooses from. Each is an entry of its content."""

from abc import abstractmethod
from typing import Generic, TypeVar

from pydantic import Field, JsonValue

from rules.core.content.entries import Content, Entry
from rules.core.model.base import Frozen
from rules.core.model.names import fold

SCENARIO = "scenario"
"""The kind of entry, and the name of the option."""
OFFER = "offer"
"""The key in an entry's profile of the action that it offers."""
_PREFIX = "scenario-"


class Setup(Frozen):
    """The table `setup` of a scenario: how the game itself sets up. Each game that has one declares its fields."""

    @property
    @abstractmethod
    def seats(self) -> tuple[int, int]:
        """The fewest and the most."""

    @property
    @abstractmethod
    def cooperative(self) -> bool: ...


U = TypeVar("U")


class ScenarioProfile(Frozen, Generic[U]):
    """What a scenario's entry holds besides its name, its briefing and its open rules."""

    setup: U = Field(default={}, validate_default=True)
    options: str = ""
    offer: dict[str, JsonValue] = Field(default_factory=dict)
    extras: dict[str, JsonValue] = Field(default_factory=dict)
    """The other fields of its file, which are loaded once the game is set up."""


def entry_id_of(choice: str) -> str:
    return _PREFIX + choice


def choice_of(entry: Entry) -> str:
    """The value of the option that chooses it."""
    return entry.id.removeprefix(_PREFIX)


def find_scenario(content: Content, choice: str) -> Entry | None:
    """A scenario by its value of the option, in any case, or else by its name."""
    if (key := entry_id_of(choice)) in content and content[key].kind == SCENARIO:
        return content[key]
    entries = content.of_kind(SCENARIO)
    named = (each for name in (choice_of, lambda it: it.name) for each in entries if fold(name(each)) == fold(choice))
    return next(named, None)
