"""Cutting a post into lines, and those at each mark for the next turn."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.core.orders.language.lexing.tables import cells

_LINE = re.compile(r"[^\n\r]*(?:\r\n|[\n\r]|$)")
_NEXT_TURN = re.compile(r"(?:^|(?<=;))[\s*#]*(?:next(?: turn| round)?:?|-{2,}|—)[\s.*]*(?=;|$)", re.IGNORECASE)
_UNDER_TITLES = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
_ROW = re.compile(r"\s*\|[^|].*\|\s*")
_TITLE = re.compile(r"\s*(#+ .+|(\*\*|__).+(\*\*|__):?|.+:)\s*")


class Passage(NamedTuple):
    line: int
    turn: int
    start: int
    end: int
    columns: list[str] | None = None
    """If it is a row of a table, the titles of its columns."""
    looks_like_a_title: bool = False


def passages(text: str, *, now: bool) -> Iterator[Passage]:
    turn, lines = 0, [*_LINE.finditer(text)]
    columns: list[str] = []
    for number, (line, following) in enumerate(pairwise([*lines, lines[-1]]), 1):
        start = line.start()
        if "|" in line[0] and _UNDER_TITLES.fullmatch(line[0]):
            continue
        if "|" in line[0] and _UNDER_TITLES.fullmatch(following[0]):
            columns = cells(line[0])
        elif _ROW.fullmatch(line[0]) or (columns and "|" in line[0]):
            yield Passage(number, turn, start, line.end(), columns)
        else:
            for mark in () if now else _NEXT_TURN.finditer(line[0]):
                yield Passage(number, turn, start, line.start() + mark.start())
                turn, start = turn + 1, line.start() + mark.end()
            columns = []
            yield Passage(number, turn, start, line.end(), looks_like_a_title=bool(_TITLE.fullmatch(line[0])))
