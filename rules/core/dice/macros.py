"""Saved rolls, called by name with anything added: `sword +2 vs 14 at the ghoul`."""

import re
from collections.abc import Mapping

from rules.core.dice.limits import MAX_CHARACTERS
from rules.core.dice.request import Line, parse_request
from rules.core.dice.scanner import BadDice, Fault
from rules.core.model.names import MAX_NAME, clean_name, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.model.text_keys import text_key

_REPEAT = re.compile(r"\s*(\d+[x×#]\s+)?", re.IGNORECASE)
_WORD = re.compile(r"[\w'’]+")
_NAME = re.compile(r"[^\W\d_](?:[\w'’ -]*\w)?")


class BadMacroName(Refusal):
    name: str


def macro_name(text: str) -> str:
    """A name as it is saved. It must be plain words that could never be read as dice."""
    name = clean_name(text)
    if _NAME.fullmatch(name) and fold(name):
        try:
            parse_request(fold(name))
        except BadDice as refusal:
            if refusal.fault is Fault.NO_DICE:
                return name
    raise BadMacroName(name)


def expand(text: str, macros: Mapping[str, str]) -> str:
    """`text` with the macro that it starts with spelt out, the longest name winning. Other text is unchanged."""
    if len(text) > MAX_CHARACTERS:
        raise OverLimit(text_key("core.characters-in-a-roll"), MAX_CHARACTERS)
    by_key = {fold(name): name for name in macros}
    repeat = _REPEAT.match(text)
    start = repeat.end() if repeat else 0
    words = list(_WORD.finditer(text, start, start + 2 * MAX_NAME)) if text[start : start + 1].isalpha() else []
    for word in reversed(words):
        if name := by_key.get(fold(text[start : word.end()])):
            return _spelt_out(name, macros[name], text[:start].lstrip(), text[word.end() :])
    return text


def _spelt_out(name: str, saved: str, repeat: str, added: str) -> str:
    """A macro's text with what was added to it.

    What is added goes to the macro's first roll, and a new target replaces the saved one.
    """
    first, *others = parse_request(saved).lines
    if repeat and any(line.repeats > 1 for line in (first, *others)):
        raise BadDice(Fault.SECOND_REPEAT, "", f"{repeat}{name}")
    changed, *extra = _extended(first, added)
    comment = " ".join(filter(None, [first.comment or ("" if first.title else name), changed.comment]))
    marked = changed.marked or not changed.comment or not changed.groups
    head = _typed(changed, (changed.typed_check or first.typed_check) + first.typed_rest, comment, marked)
    rest = [_typed(line, line.typed_check, line.comment, line.marked) for line in (*others, *extra)]
    return "; ".join([repeat + head, *(repeat + line if at < len(others) else line for at, line in enumerate(rest))])


def _extended(saved: Line, added: str) -> tuple[Line, ...]:
    """A saved roll with what was added to it.

    What is added goes straight after the dice, unless it needs the saved target, as `reroll misses` does.
    """
    try:
        return parse_request(f"{saved.typed_dice}{added}").lines
    except BadDice as refusal:
        if refusal.fault is Fault.NO_HIT_TARGET:
            return parse_request(f"{saved.typed_dice}{saved.typed_check}{added}").lines
        if refusal.fault is Fault.WORDS_WITHOUT_DICE:
            return parse_request(f"{saved.typed_dice} #{added}").lines
        raise


def _typed(line: Line, check: str, comment: str, marked: bool) -> str:
    return f"{line.typed_dice}{check}{line.typed_rest}" + (f" {'# ' if marked else ''}{comment}" if comment else "")
