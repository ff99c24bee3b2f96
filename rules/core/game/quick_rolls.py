"""A named verb used with no game: what was typed in its options, and what a game supplies to answer it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import Roster
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)

OptionValues: TypeAlias = Mapping[str, Sequence[Syntax]]
"""What each option can be filled with."""


class SpellTakesNo(Refusal):
    spell: str
    option: str


class CannotCast(Refusal):
    name: str


class QuickOptions(NamedTuple):
    """What was typed in a quick roll's options. `target` may hold a whole line, as in `knight vs thug`."""

    figure: str = ""
    spell: str = ""
    target: str = ""
    weapon: str = ""
    to: str = ""

    def sides(self, versus: re.Pattern[str]) -> tuple[str, str, str]:
        """Who acts, any word typed between the two, and on whom."""
        line = f"{self.figure} {self.target}"
        if found := versus.search(line):
            return line[: found.start()].strip(), found[0].strip(), line[found.end() :].strip()
        return self.figure, "", self.target

    def casting(self) -> "QuickOptions":
        """The options as `/cast` reads them.

        With no `spell`, what was typed as the target is taken for the spell's line.
        """
        return self if self.spell else self._replace(spell=self.target, target="")


class Unplayed(NamedTuple):
    """Where a spell was aimed, if playing that out would need the board. The reply hands it back to the players."""

    target: str = ""
    to: str = ""


@dataclass(frozen=True)
class QuickVerb(Generic[S]):
    roll: Callable[[Context[S], QuickOptions, Roster | None], Unplayed | None]
    """Sets up what it needs on a blank state and calls the real rule. It uses or refuses every option."""
    values: Callable[[Content, Roster | None], OptionValues]
    """For autocomplete, and for telling the game from the names that were typed."""
