"""A stored roster as its game understands it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from bot.model.rosters import StoredRoster
from bot.registry import wording_for
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters.gains import Gain, gains
from bot.service.rosters.notices import RosterLacksEntry, RosterUnplayable
from renderers.markdown import Markdown
from rules.core.content.entries import Content
from rules.core.model.refusals import Refusal
from rules.core.rosters.roster import Roster, RosterRules


def roster_of(stored: StoredRoster) -> Roster:
    roster: Roster = roster_rules(stored.game).roster_type.model_validate(stored.document)
    return roster


@contextmanager
def missing_entries_refused() -> Iterator[None]:
    """Turns a `KeyError` into a refusal.

    Rules trust a roster's ids, but one from a file or another campaign may name what this content lacks.
    """
    try:
        yield
    except KeyError as error:
        raise RosterLacksEntry(str(error.args[0])[:64]) from error


@dataclass(frozen=True)
class OpenedRoster:
    """A stored roster with the content that it is read by. `content` includes the packs of its campaign."""

    stored: StoredRoster
    content: Content

    @property
    def rules(self) -> RosterRules[Any]:
        return roster_rules(self.stored.game)

    @property
    def roster(self) -> Roster:
        return roster_of(self.stored)

    @property
    def has_history(self) -> bool:
        """Whether writing the roster as text would lose any of it."""
        with suppress(RosterLacksEntry):
            if self.gains():
                return True
        return self.rules.has_history(self.roster)

    def gains(self) -> list[Gain]:
        with missing_entries_refused():
            return gains(self.rules, self.roster, self.content)

    def text(self) -> str:
        with missing_entries_refused():
            return self.rules.write(self.roster, self.content)

    def problems(self) -> list[Markdown]:
        problems: Sequence[Refusal]
        try:
            with missing_entries_refused():
                problems = self.rules.problems(self.roster, self.content)
        except RosterLacksEntry as lacking:
            problems = [lacking]
        return [wording_for(self.stored.game).refusal(problem) for problem in problems]

    def require_known(self) -> None:
        """Refuses the roster unless the content has everything that it names."""
        with missing_entries_refused():
            self.rules.problems(self.roster, self.content)
            self.rules.write(self.roster, self.content)

    def require_playable(self) -> None:
        if problems := self.problems():
            raise RosterUnplayable(self.stored.name, tuple(problems), self.stored.sitting_due)
