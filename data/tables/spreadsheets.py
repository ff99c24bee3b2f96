"""Keeping text from running as a formula when a spreadsheet opens it."""

import re

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one, quoted or not.
_CELL_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA = r"(?='*[=+\-@＝＋－＠])"
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARDED = re.compile(f"{_CELL_START}'{_FORMULA}")


def guard(text: str) -> str:
    """Text with an apostrophe wherever a formula could start."""
    return _UNGUARDED.sub("'", text)


def unguard(text: str) -> str:
    return _GUARDED.sub("", text)
