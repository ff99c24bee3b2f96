"""A subject that is a figure's weapon or a part of its body: `Wat's axe bites into Orm`, `Maud's eyes blaze`."""

from typing import NamedTuple

from rules.core.orders.language.english import objects
from rules.core.orders.language.lexing.kit import Sort
from rules.core.orders.language.parsing.subjects import Subjects
from rules.core.orders.language.words import Words, phrase

_OWNS = phrase(r"'s|'")


class Owned(NamedTuple):
    owner: Words
    part: Words
    rest: Words
    is_a_weapon: bool


def owned_subject(subjects: Subjects, words: Words) -> Owned | None:
    mark = words.search(_OWNS)
    if not (mark and mark.before and subjects.is_subject(mark.before, own=True)):
        return None
    mention, body = subjects.lexicon.kit.at(mark.rest), mark.rest.match(objects.BODY_PART)
    weapon = mark.rest[:1].match(objects.ANY_WEAPON) or mark.rest.match(objects.ANY_WEAPON)
    if mention and mention.sort is Sort.WEAPON and not body:
        part = mention.words
    elif found := body or (None if mention else weapon):
        part = found.words
    else:
        return None
    rest = mark.rest[len(part) :]
    return Owned(mark.before, part, rest, body is None) if rest else None
