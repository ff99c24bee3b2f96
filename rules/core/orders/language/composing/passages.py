"""Cutting a post into lines, and those at each mark for the next turn."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LINE = re.compile(r"[^\n\r]*(?:\r\n|[\n\r]|$)")
_NEXT_TURN = re.compile(r"(?:^|(?<=;))[\s*#]*(?:next(?: turn| round)?:?|-{2,}|—)[\s.*]*(?=;|$)", re.IGNORECASE)


class Passage(NamedTuple):
    line: int
    turn: int
    start: int
    end: int


def passages(text: str, *, now: bool) -> Iterator[Passage]:
    turn = 0
    for number, line in enumerate(_LINE.finditer(text), 1):
        start = line.start()
        for mark in () if now else _NEXT_TURN.finditer(line[0]):
            yield Passage(number, turn, start, line.start() + mark.start())
            turn, start = turn + 1, line.start() + mark.end()
        yield Passage(number, turn, start, line.end())
