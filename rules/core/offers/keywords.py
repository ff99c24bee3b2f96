"""Dividing the words after a verb among its parameters, by their keywords: `Bolt at Man at Arms with wand`."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import Any

from rules.core.model.name_spans import masked
from rules.core.offers.intent import Intent
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import NameParameter, Parameter
from rules.core.offers.refusals import UnexpectedWords

_MOST_DOUBTFUL = 5
"""With more keywords than this, only the likeliest division is tried."""
_PLACE_OR_LIST = re.compile(r"^\s*\S+\s+\S*\d|,|\sand\s", re.IGNORECASE)


def keywords_of(parameter: Parameter, index: int) -> tuple[str, ...]:
    """The keywords that introduce a parameter.

    After the first, a parameter with no keywords of its own is introduced by its name.
    """
    return parameter.keywords or ((parameter.name,) if index else ())


def split_arguments(offer: Offer[Any], parameters: Sequence[Parameter], intent: Intent) -> dict[str, str]:
    """Each parameter's text. Words before any keyword go to the first parameter that has none yet."""
    return ArgumentSplitter(offer, parameters, intent).likeliest()


class ArgumentSplitter:
    def __init__(self, offer: Offer[Any], parameters: Sequence[Parameter], intent: Intent) -> None:
        self._offer, self._parameters, self._words = offer, parameters, intent.words
        self._given = {name: text for name, text in intent.arguments.items() if text.strip()}
        if stray := self._given.keys() - {parameter.name for parameter in parameters}:
            raise UnexpectedWords(offer.verb, " ".join(self._given[name] for name in sorted(stray)))
        wanted = [(index, each) for index, each in enumerate(parameters) if each.name not in self._given]
        self._owners = {word: each.name for index, each in reversed(wanted) for word in keywords_of(each, index)}
        self._keywords: list[re.Match[str]] = []
        if self._words and self._owners:
            either = "|".join(map(re.escape, sorted(self._owners, key=len, reverse=True)))
            self._keywords = list(re.finditer(rf"(?ia)(?<!\S)(?:{either})(?!\S)", masked(self._words)))

    def likeliest(self) -> dict[str, str]:
        """The likeliest division of the words. A keyword inside quotes or a known name is just a word."""
        if not self._keywords:
            return self._cut_at(())
        mask = masked(self._words, self._offer.world.name_spans(self._words))
        return self._cut_at([found for found in self._keywords if mask[found.start()] != "_"])

    def others(self) -> Iterator[dict[str, str]]:
        """Other divisions of the words.

        They are for a name that is new, misspelt or cut short, or words that only happen to spell a name.
        """
        if not 0 < len(self._keywords) <= _MOST_DOUBTFUL:
            return
        tried = [self.likeliest()]
        for kept in product((True, False), repeat=len(self._keywords)):
            try:
                texts = self._cut_at(list(compress(self._keywords, kept)))
            except UnexpectedWords:
                continue
            if texts not in tried and self._makes_a_fair_name(texts, tried[0]):
                tried.append(texts)
                yield texts

    def _makes_a_fair_name(self, texts: dict[str, str], likeliest: dict[str, str]) -> bool:
        """Whether a division leaves a believable new name.

        Any words make a new name, so one must not swallow a mistake, as in `add Orc at Z99`.
        """
        for name in (each.name for each in self._parameters if isinstance(each, NameParameter)):
            taken_in = texts.get(name, "").removeprefix(likeliest.get(name, ""))
            if taken_in and (likeliest.keys() - texts.keys() or _PLACE_OR_LIST.search(taken_in)):
                return False
        return True

    def _cut_at(self, keywords: Sequence[re.Match[str]]) -> dict[str, str]:
        """The words divided at these keywords. A repeated keyword is just a word."""
        firsts: dict[str, re.Match[str]] = {}
        for found in keywords:
            firsts.setdefault(self._owners[found[0].lower()], found)
        first_end, *ends = [*(found.start() for found in firsts.values()), len(self._words)]
        texts = {name: self._words[found.end() : end] for (name, found), end in zip(firsts.items(), ends, strict=True)}
        if leading := self._words[:first_end].strip():
            free = next((each.name for each in self._parameters if each.name not in self._given | texts), None)
            if free is None:
                raise UnexpectedWords(self._offer.verb, leading)
            texts[free] = leading
        return self._given | {name: text.strip() for name, text in texts.items()}
