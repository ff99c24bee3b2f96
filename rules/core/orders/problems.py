"""A part of a post of orders that could not be used, and the rewordings that would settle it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.model.name_spans import Span
from rules.core.model.refusals import AmbiguousName, NearName, Reason, Refusal
from rules.core.offers.refusals import MissingArgument
from rules.core.orders.notices import BadOrder, TwoReadings, UnaddressedOrder

_QUOTED = 80


class Choice(NamedTuple):
    label: str
    post: str
    """The whole post, reworded so that it has only this reading."""


@dataclass(frozen=True)
class Problem:
    line: int
    text: str
    refusal: Refusal
    span: Span | None = None
    """Where it stands in the post, if that is known."""
    figure: str = ""
    """Whose order it is, where the text does not say."""

    @property
    def written(self) -> str:
        return f"{self.figure}: {self.text}" if self.figure else self.text

    def as_refusal(self) -> Refusal:
        return BadOrder(self.line, self.written[:_QUOTED], Reason.of(self.refusal)) if self.line else self.refusal

    def choices(self, post: str) -> list[Choice]:
        refusal = self.refusal
        if isinstance(refusal, TwoReadings):
            return _rewordings(post, refusal.span, dict(zip(refusal.labels, refusal.wordings, strict=True)))
        if isinstance(refusal, UnaddressedOrder) and self.span:
            return _rewordings(post, self.span, {name: f"{name}: {post[slice(*self.span)]}" for name in refusal.names})
        if isinstance(refusal, AmbiguousName | NearName) and (span := self._find(refusal.text, post)):
            return _rewordings(post, span, {name: name for name in refusal.candidates})
        if isinstance(refusal, MissingArgument) and refusal.parameter == "target" and self.span:
            said = post[slice(*self.span)]
            return _rewordings(post, self.span, {name: f"{said} at {name}" for name in refusal.examples})
        return []

    def _find(self, words: str, post: str) -> Span | None:
        found = [*re.compile(rf"(?<!\w){re.escape(words)}(?!\w)", re.IGNORECASE).finditer(post, *self.span or (0, 0))]
        return found[-1].span() if found else None


def _rewordings(post: str, span: Span, wordings: dict[str, str]) -> list[Choice]:
    return [Choice(label, f"{post[: span[0]]}{words}{post[span[1] :]}") for label, words in wordings.items()]
