"""Each entry's name and numbers against its line in the rulebook, if `FROSTGRAVE_RULEBOOK` gives that file's path."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from data.loader import load_content

RULEBOOK = os.environ.get("FROSTGRAVE_RULEBOOK")
EXPLAINED = Path(__file__).with_name("differences.toml")

_ROW = re.compile(r"^\| (\d+)\. (.+?) \| (.+) \|$", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\d.])([+-]?)(\d+(?:\.\d+)?)")
_USES = {"once": "1", "twice": "2", "three times": "3", "five times": "5"}


def numbers(text):
    """Its figures, with minus signs, and with uses in a game as `2x`."""
    text = re.sub(r"(?<=\d) ?- ?(?=\d)", " to ", text.lower())
    uses = re.findall(
        r"(once|twice|three times|five times|\d times) (?:per|a|each|in a|in the) (?:game|scenario)", text
    )
    text = re.sub(r"\d times a game", "", text)
    figures = {("-" if sign == "-" else "") + digits for sign, digits in _NUMBER.findall(text)}
    return figures | {f"{_USES.get(words, words[0])}x" for words in uses}


def differences():
    book = Path(RULEBOOK).read_text(encoding="utf-8")
    table = _ROW.findall(book[book.index("| 1. Crystalline Body") :])[:1000]
    rows = {int(number): row for number, *row in table}
    found = {}
    for entry in load_content("frostgrave").of_kind("mutation"):
        name, text = rows[entry.roll[0]]
        assert entry.name == name
        theirs, ours = numbers(text), numbers(entry.text)
        if theirs != ours:
            found[entry.roll[0]] = " ".join(
                [*(f"book {n}" for n in sorted(theirs - ours)), *(f"ours {n}" for n in sorted(ours - theirs))]
            )
    return found


@pytest.mark.skipif(not RULEBOOK, reason="FROSTGRAVE_RULEBOOK is not set")
def test_every_difference_from_the_book_is_explained():
    reasons = tomllib.loads(EXPLAINED.read_text(encoding="utf-8"))["reason"]
    assert differences() == {int(number): what for each in reasons for number, what in each["entries"].items()}


def test_numbers_are_read_with_their_signs_and_uses():
    assert numbers('Twice per game, -1 Move on a "19 - 20" within 0.5"') == {"2x", "-1", "19", "20", "0.5"}
