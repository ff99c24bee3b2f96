"""How much work rules may do. A GM's rule can loop or multiply, and must never stop the game."""

import threading
from collections import Counter
from collections.abc import Hashable, Iterable

from rules.core.content.entries import Entry
from rules.core.model.refusals import Refusal

MOST_WORK = 4000
"""For one entry in one action. Most steps cost 1, and those that search the board or write to the channel more."""
MOST_NESTED = 16
"""Reactions that have each set off the next."""
MOST_TESTS = 2000
"""Conditions that one condition may ask in turn."""


class RuleRanAway(Refusal):
    """An entry went past its budget. The action is run again without it."""

    entry: str
    name: str


class RuleBudget:
    """The work of one action's rules. The entries that are `stopped` do nothing in it."""

    def __init__(self, stopped: Iterable[str] = ()) -> None:
        self.stopped = frozenset(stopped)
        self._spent: Counter[str] = Counter()
        self._open: list[Entry] = []

    def charge(self, entry: Entry, work: int) -> None:
        self._spent[entry.id] += work
        if self._spent[entry.id] > MOST_WORK:
            raise RuleRanAway(entry.id, entry.name)

    def enter(self, entry: Entry) -> None:
        self._open.append(entry)
        if len(self._open) > MOST_NESTED:
            ids = [each.id for each in self._open]
            culprit = max(reversed(self._open), key=lambda each: ids.count(each.id))
            raise RuleRanAway(culprit.id, culprit.name)

    def leave(self) -> None:
        self._open.pop()


class TooManyTests(Exception):
    pass


class OpenTests(threading.local):
    """The conditions that this thread is in the middle of. Views are shared between threads, so they cannot hold it."""

    def __init__(self) -> None:
        self.keys: set[Hashable] = set()
        self.asked = 0


OPEN_TESTS = OpenTests()
