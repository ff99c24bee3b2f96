"""The actions that a list might show, and choosing those that it does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from rules.core.model.lazy import lazy
from rules.core.model.names import fold
from rules.core.offers.binding import Bound
from rules.core.offers.listing import completions

Pair: TypeAlias = tuple[str, str]
"""A label, and the value that choosing it sends."""

MOST = 25
MOST_PATHS = 8
"""Finding a path is most of what a list costs, and a phone shows few rows. Typing brings up any other move."""


def fits(typed: str, label: str) -> bool:
    spaced = f" {fold(label)}"
    return all(f" {part}" in spaced for part in fold(typed).split())


@dataclass
class Candidate:
    """A way to take an offer. If it is a move, its path is found just before it is shown."""

    bound: Bound[Any]
    label: str
    """The words that it can be found by."""
    describe: Callable[[Bound[Any]], Pair]

    def fits(self, typed: str) -> bool:
        """Whether it could match what was typed.

        A move `to` somewhere is shown as `toward` it if it falls short, which is not known yet.
        """
        may_fall_short = not self.bound.checked and not {"to", "off", "on", "within"}.isdisjoint(self.label.split())
        return fits(typed, f"{self.label} toward" if may_fall_short else self.label)

    @lazy
    def pair(self) -> Pair | None:
        """How it is shown, or None if there turns out to be no path."""
        bound = self.bound
        walked = bound if bound.checked else next(completions(bound.offer, bound.intent.arguments, paths=True), None)
        return self.describe(walked) if walked else None


def shown_in_turn(sources: Iterable[Iterator[Candidate]], in_time: Callable[[], bool] = lambda: True) -> list[Pair]:
    """The list to show, taking one candidate from each source in turn.

    A list that runs out of time is shorter, and all that it holds is checked.
    """
    pairs: list[Pair] = []
    moves = 0
    for candidate in _in_turn(sources):
        is_move = not candidate.bound.checked
        if not in_time():
            break
        if not (is_move and moves == MOST_PATHS) and (pair := candidate.pair):
            moves += is_move
            pairs.append(pair)
            if len(pairs) == MOST:
                break
    return pairs


def _in_turn(sources: Iterable[Iterator[Candidate]]) -> Iterator[Candidate]:
    while sources:
        unfinished = []
        for source in sources:
            if first := next(source, None):
                unfinished.append(source)
                yield first
        sources = unfinished
