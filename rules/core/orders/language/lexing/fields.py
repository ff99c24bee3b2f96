"""The labels of a form, such as `Spell:` and `Backup target:`, as the words that a sentence would have."""

from rules.core.model.base import Syntax
from rules.core.orders.language.english.fillers import FIELDS
from rules.core.orders.language.words import Words, phrase

_OPENS = r"(?:^|(?<=[,.:;-] ))"


def with_plain_labels(line: Words) -> Words:
    for word, label in FIELDS.items():
        line = _relabelled(line, rf"{_OPENS}({label.pattern})(?= :)", word)
    return line


def _relabelled(line: Words, label: Syntax, word: Syntax) -> Words:
    found = line.search(phrase(label))
    if found is None:
        return line
    return found.before + found.words.reading(word) + _relabelled(found.rest, label, word)
