"""A page of notes, cut into its tables and the text between them."""

from dataclasses import dataclass
from typing import TypeAlias

from data.cells import Line

Numbered: TypeAlias = tuple[int, str]
"""A line's number and its text."""


@dataclass
class Prose:
    """Headings, paragraphs and lists. A heading starts with `#`."""

    lines: list[Numbered]
    is_plain: bool = False
    """No markup is left in it."""


@dataclass
class Grid:
    """A block of rows and columns.

    `anchor` is the id by which links find it, and `named` says that its first row is marked as column names.
    """

    rows: list[Line]
    anchor: str = ""
    named: bool = True
    is_plain: bool = False


Block: TypeAlias = Prose | Grid
