"""Finding a thing where a wrong guess would make something else: only its own name, however it is spelt, will do."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz

from rules.core.model.names import LISTED, MAX_NAME, fold
from rules.core.model.refusals import AmbiguousName, UnknownName

T = TypeVar("T")

_VARIANTS = ((r"^the ", ""), (r"s\b", ""), (" ", ""), ("our", "or"), ("ence", "ense"), ("tre", "ter"), ("grey", "gray"))


def find_exactly(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]]) -> T:
    """The one thing whose own name is `text`.

    Plurals, spacing and British or American spelling make no difference. Anything less is refused with choices.

        Of several things that have the very name, the first is taken.
    """
    named = [(thing, names(thing)) for thing in things]
    for thing, known in named:
        if fold(text) in map(fold, known):
            return thing
    alike = {known[0]: thing for thing, known in reversed(named) if _plain(text) in map(_plain, known)}
    if len(alike) == 1:
        return alike.popitem()[1]
    if alike:
        raise AmbiguousName(text[:MAX_NAME], tuple(reversed(alike)))
    wanted, choices = fold(text[:MAX_NAME]), dict.fromkeys(known[0] for _, known in named)
    nearest = sorted(choices, key=lambda name: (wanted not in fold(name), -fuzz.ratio(wanted, fold(name))))
    raise UnknownName(text[:MAX_NAME], tuple(nearest[:LISTED]))


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    name = fold(name)
    for pattern, common in _VARIANTS:
        name = re.sub(pattern, common, name)
    return name
