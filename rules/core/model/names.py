"""Finding a thing from what somebody typed on a phone."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules.core.model.refusals import AmbiguousName, NearName, OverLimit, UnknownName
from rules.core.model.text_keys import text_key

T = TypeVar("T")

MAX_NAME = 64
LISTED = 12
_NEAR_ENOUGH = 0.74
_SAME_WORD = 0.5
_SHORT_WORD, _MIDDLING_WORD, _LONG_WORD = 4, 6, 8
"""The lengths from which a word may have a slip, a wrong letter that is not the next key, and two slips."""
_KEYS = {
    key: (row, column + row / 2)
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm"))
    for column, key in enumerate(keys)
}
_NEIGHBOURS = frozenset(one + other for one in _KEYS for other in _KEYS if math.dist(_KEYS[one], _KEYS[other]) < 1.2)
_DIGITS = re.compile(r"\d+")
_ROMAN = re.compile("x{0,3}(?:ix|iv|v?i{0,3})")
_SEPARATORS = re.compile(r"[\s_\-.,:;/()\"]+")
QUOTED = re.compile(
    r"""(?<![^\s,:;(])(?:["“”„«](?![\s,;])[^"“”„«»\n]{1,200}["“”»]|“[^“”\n]{1,200}”"""
    r"""|['‘](?![\s,;])(?:[^'‘’:\n]|(?<=\w)['’](?=\w)){1,200}['’])(?![^\s,:;.!)])"""
)
"""Straight or curled by a phone. The marks in `3" north` and `Wolves' Den` open nothing."""
_APOSTROPHES = str.maketrans("", "", "'’`")


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """Text without its case, accents, punctuation or spacing differences."""
    # A character at a time, since normalising a long run of accents takes time by its square.
    parts = text if text.isascii() else "".join(unicodedata.normalize("NFKD", c) for c in text)
    letters = "".join(c for c in parts if not unicodedata.combining(c))
    return _SEPARATORS.sub(" ", letters.casefold().translate(_APOSTROPHES)).strip()


def unquoted(text: str) -> str:
    """The text without its quotes, if they are round the whole of it."""
    text = text.strip()
    return text[1:-1].strip() if QUOTED.fullmatch(text) else text


def slug(text: str) -> str:
    return fold(text).replace(" ", "-")


def clean_name(text: str) -> str:
    """A name as it is stored: one line, with no control characters, within the limit."""
    name = " ".join("".join(c if unicodedata.category(c) != "Cc" else " " for c in text).split())
    if len(name) > MAX_NAME:
        raise OverLimit(text_key("core.characters-in-a-name"), MAX_NAME)
    return name


def matches(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]], *, whole: bool = False) -> list[T]:
    """The things that `text` can be taken for: exactly, else cut short, else with a slip of the thumb.

    A thing's first name is the one shown to players, and earlier names win an exact tie. With `whole` no name
    may be cut short, as when the thing is about to be deleted or handed over.
    """
    wanted = fold(text)
    if not wanted:
        return []
    named = [(thing, [fold(name) for name in names(thing)]) for thing in things]
    if exact := [(known.index(wanted), thing) for thing, known in named if wanted in known]:
        best = min(rank for rank, _ in exact)
        return [thing for rank, thing in exact if rank == best]
    if (bare := unquoted(text)) != text.strip():
        return matches(bare, [thing for thing, _ in named], names, whole=whole)

    def fitting(*ways: Callable[[str, str], bool]) -> list[T]:
        return [thing for thing, known in named if any(way(wanted, name) for name in known for way in ways)]

    if whole:
        return fitting(_is_mistyped)
    if fitting(_begins):
        return fitting(_begins, _is_words_of)
    return fitting(_begins_a_word) or fitting(_is_mistyped, _is_a_word_mistyped)


def resembling(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]]) -> list[T]:
    """`matches`, or else the nearest in spelling. They may be listed or asked about, but never acted on."""
    known = list(things)
    if found := matches(text, known, names):
        return found
    wanted = fold(text[:MAX_NAME])
    scored = [(_likeness(wanted, [fold(name) for name in names(thing)]), thing) for thing in known]
    closest = max((score for score, _ in scored), default=0)
    return [thing for score, thing in scored if score == closest >= _NEAR_ENOUGH]


def find(text: str, things: Iterable[T], names: Callable[[T], Sequence[str]], *, whole: bool = False) -> T:
    """The one thing that `text` names, or a refusal listing the candidates."""
    known = list(things)
    found = matches(text, known, names, whole=whole)
    if len(found) == 1:
        return found[0]
    near = found or resembling(text, known, names)
    candidates = [names(thing) for thing in near or known]
    if not near and len(candidates) > LISTED:
        wanted = fold(text[:MAX_NAME])
        candidates.sort(key=lambda own: -_likeness(wanted, [fold(name) for name in own]))
    refusal = AmbiguousName if found else NearName if near else UnknownName
    raise refusal(text[:MAX_NAME], _told_apart(candidates[:LISTED]))


def find_saved(text: str, things: Iterable[T], name: Callable[[T], str]) -> T:
    """Find a roster, campaign or the like. Its name may be cut short, but "Warband" is not short for "Warband 2"."""
    found = find(text, things, lambda thing: (name(thing),))
    wanted, words = fold(text).split(), fold(name(found)).split()
    if wanted == words[:-1] and (words[-1].isdecimal() or _ROMAN.fullmatch(words[-1]) or len(words[-1]) == 1):
        raise NearName(text[:MAX_NAME], (name(found),))
    return found


def _begins(wanted: str, name: str) -> bool:
    """Whether `wanted` is the start of a name.

    A number cannot be cut short: "Thug 1" does not begin "Thug 12", nor "Squad I" "Squad II".
    """
    if not name.startswith(wanted):
        return False
    lead, _, last = wanted.rpartition(" ")
    rest = name[len(wanted) :].partition(" ")[0]
    return not (rest and ((last[-1] + rest[0]).isdecimal() or (lead and _ROMAN.fullmatch(last + rest))))


def _begins_a_word(wanted: str, name: str) -> bool:
    return any(_begins(wanted, name[found.end() :]) for found in re.finditer(" ", name)) if wanted in name else False


def _is_words_of(wanted: str, name: str) -> bool:
    return f" {wanted} " in f" {name} "


def _is_mistyped(wanted: str, name: str) -> bool:
    typed, words = wanted.removeprefix("the ").split(), name.removeprefix("the ").split()
    if len(typed) != len(words):
        return "".join(typed) == "".join(words)
    return all(map(is_slip, typed, words))


def _is_a_word_mistyped(wanted: str, name: str) -> bool:
    """Whether `wanted` is a slip for one word of the name, which is all that somebody may bother with.

    "Wall" is too little to mean Time Walk.
    """
    words = [word for word in name.split() if not word.isdecimal()]
    telling = words if len(words) == 1 else [word for word in words if len(word) > _SHORT_WORD]
    return " " not in wanted and any(is_slip(wanted, word) for word in telling)


def is_slip(typed: str, word: str) -> bool:
    """Whether `typed` is a slip of the thumb or a misspelling of `word`.

    Another word is not: Boar for Bear, or Light for Fight.
    """
    if typed == word:
        return True
    longest = max(len(typed), len(word))
    allowed = 2 if min(len(typed), len(word)) >= _LONG_WORD else 1
    if longest < _SHORT_WORD or OSA.distance(typed, word, score_cutoff=allowed) > allowed:
        return False
    if _DIGITS.findall(typed) != _DIGITS.findall(word) or _ROMAN.fullmatch(word):
        return False
    if sorted(typed) == sorted(word):
        return True
    if len(typed) == len(word) and len(changed := [a + b for a, b in zip(typed, word, strict=True) if a != b]) == 1:
        return typed[0] == word[0] and (changed[0] in _NEIGHBOURS or longest >= _MIDDLING_WORD)
    return typed[0] == word[0]


def _told_apart(candidates: list[Sequence[str]]) -> tuple[str, ...]:
    """The candidates' names for a refusal.

    Things that share their first name are listed by their last, such as an id, which can be typed instead.
    """
    firsts = [own[0] for own in candidates]
    return tuple(dict.fromkeys(own[0] if firsts.count(own[0]) == 1 else own[-1] for own in candidates))


def _likeness(wanted: str, known: list[str]) -> float:
    # A wrong number is another thing, not a slip: "Thug 3" must never find "Thug 2".
    digits = _DIGITS.findall(wanted)
    names = [name for name in known if not digits or _DIGITS.findall(name) == digits]
    parts = names if " " in wanted else [part for name in names for part in (name, *name.split())]
    return max((OSA.normalized_similarity(wanted, part) for part in parts if _word_for_word(wanted, part)), default=0)


def _word_for_word(wanted: str, name: str) -> bool:
    """Whether each typed word resembles the name's word in its place: "Contact A" must never find "Contact B"."""
    typed, words = wanted.split(), name.split()
    if len(typed) != len(words) or len(words) == 1:
        return True
    return all(OSA.normalized_similarity(one, other) >= _SAME_WORD for one, other in zip(typed, words, strict=True))


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The name that is most like some text, however unlike."""
    return max(sorted(names), key=lambda name: fuzz.ratio(text[:MAX_NAME].lower(), name.lower()), default=None)
