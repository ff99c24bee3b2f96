"""A message as a plain value: words, pictures and rows of buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.service.common.controls import Control
from renderers.pictures.picture import Picture

MAX_TEXT = 2000
ROW = 5


@dataclass(frozen=True)
class Post:
    text: str
    pictures: Sequence[Picture] = ()
    rows: Sequence[Sequence[Control]] = field(default_factory=list)


def in_rows(controls: list[Control]) -> list[list[Control]]:
    distinct = list({control.id: control for control in controls}.values())
    return [distinct[start : start + ROW] for start in range(0, len(distinct), ROW)]
