"""Finding a thing from what somebody typed on a phone."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz.distance import OSA

from rules.core.refusals import AmbiguousName, OverLimit, UnknownName

T = TypeVar("T")

MAX_NAME = 64
LISTED = 12
_NEAR_ENOUGH = 0.74
_SAME_WORD = 0.5
_SEPARATORS = re.compile(r"[\s_\-.,:;/()\"]+")
_APOSTROPHES = str.maketrans("", "", "'’`")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Text without its case, accents, punctuation or spacing differences."""
    # A character at a time, since normalising a long run of accents takes time by its square.
    parts = text if text.isascii() else "".join(unicodedata.normalize("NFKD", c) for c in text)
    letters = "".join(c for c in parts if not unicodedata.combining(c))
    return _SEPARATORS.sub(" ", letters.casefold().translate(_APOSTROPHES)).strip()


def slug(text: str) -> str:
    return fold(text).replace(" ", "-")


def clean_name(text: str) -> str:
    """A name as it is stored: one line, with no control characters, within the limit."""
    name = " ".join("".join(c if unicodedata.category(c) != "Cc" else " " for c in text).split())
    if len(name) > MAX_NAME:
        raise OverLimit("characters in a name", MAX_NAME)
    return name


def matches(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]]) -> list[T]:
    """The things that fit `text` best: exactly, else by the start of a word, else by near spelling.

    A thing's first name is the one shown to players, and earlier names win an exact tie.
    """
    wanted = fold(text)
    if not wanted:
        return []
    named = [(thing, [fold(name) for name in names(thing)]) for thing in things]
    if exact := [(known.index(wanted), thing) for thing, known in named if wanted in known]:
        best = min(rank for rank, _ in exact)
        return [thing for rank, thing in exact if rank == best]
    for fits in (lambda name: name.startswith(wanted), lambda name: f" {wanted}" in name):
        if found := [thing for thing, known in named if any(map(fits, known))]:
            return found
    scored = [(_likeness(wanted, known), thing) for thing, known in named]
    closest = max((score for score, _ in scored), default=0)
    return [thing for score, thing in scored if score == closest >= _NEAR_ENOUGH]


def find(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]]) -> T:
    """The one thing that `text` names, or a refusal listing the candidates."""
    known = list(things)
    found = matches(text, known, names)
    if len(found) == 1:
        return found[0]
    candidates = [names(thing) for thing in found or known]
    if not found and len(candidates) > LISTED:
        wanted = fold(text[:MAX_NAME])
        candidates.sort(key=lambda own: -_likeness(wanted, [fold(name) for name in own]))
    raise (AmbiguousName if found else UnknownName)(text[:MAX_NAME], _told_apart(candidates[:LISTED]))


def _told_apart(candidates: list[Sequence[str]]) -> tuple[str, ...]:
    """Things that share their first name are listed by their last, such as an id, which can be typed instead."""
    firsts = [own[0] for own in candidates]
    return tuple(dict.fromkeys(own[0] if firsts.count(own[0]) == 1 else own[-1] for own in candidates))


def _likeness(wanted: str, known: list[str]) -> float:
    # A wrong number is another thing, not a slip: "Thug 3" must never find "Thug 2".
    digits = re.findall(r"\d+", wanted)
    names = [name for name in known if not digits or re.findall(r"\d+", name) == digits]
    parts = names if " " in wanted else [part for name in names for part in (name, *name.split())]
    return max((OSA.normalized_similarity(wanted, part) for part in parts if _word_for_word(wanted, part)), default=0)


def _word_for_word(wanted: str, name: str) -> bool:
    """So is a wrong word, however long the rest: "Contact A" must never find "Contact B"."""
    typed, words = wanted.split(), name.split()
    if len(typed) != len(words) or len(words) == 1:
        return True
    return all(OSA.normalized_similarity(one, other) >= _SAME_WORD for one, other in zip(typed, words, strict=True))
