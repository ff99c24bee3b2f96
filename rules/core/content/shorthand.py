"""The short ways of writing a word: a bare name, number, roll or list."""

from typing import Any

from rules.core.content.script import Sort

_LISTS = {Sort.CONDITION: "all", Sort.SELECTION: "several", Sort.PLACE: "several"}
"""The word that a bare list stands for."""


def longhand(sort: Sort, written: object) -> dict[str, Any]:
    if isinstance(written, dict):
        return written
    if isinstance(written, list | tuple) and sort in _LISTS:
        return {_LISTS[sort]: written}
    if sort is Sort.AMOUNT and isinstance(written, int | float) and not isinstance(written, bool):
        return {"exactly": written}
    if sort is Sort.AMOUNT and isinstance(written, str) and any(map(str.isdecimal, written)):
        return {"exactly" if written.lstrip("+-").isdecimal() else "dice": written}
    return {str(written): {}}
