"""What a printed roster holds, in plain text and in no particular layout."""

from dataclasses import dataclass

from renderers.pictures.scene import Card, Section


@dataclass(frozen=True)
class Listing:
    """Rows and columns. Its last column is the wide one, for sentences."""

    heading: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Printout:
    """All that a printed roster shows.

    `totals` are (name, value) boxes. Each meter of a member's card is a row of boxes to tick.
    """

    title: str
    subtitle: str
    totals: tuple[tuple[str, str], ...]
    members: tuple[Card, ...]
    listings: tuple[Listing, ...] = ()
    sections: tuple[Section, ...] = ()
