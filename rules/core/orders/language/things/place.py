"""What has been said of where to go, and the same as the place grammar would have it."""

from dataclasses import dataclass

from rules.core.model.base import Syntax
from rules.core.orders.language.things.description import Thing

SHELTERS: tuple[Syntax, ...] = ("cover from", "hide from")
BY_DIRECTION: tuple[Syntax, ...] = ("toward", "away from", *SHELTERS)
"""The relations that give a way to go, but nowhere to arrive."""


@dataclass
class Place:
    relation: Syntax = ""
    subject: Syntax = ""
    thing: Thing | None = None
    way: Syntax = ""
    length: float | None = None
    via: Syntax = ""
    twice: bool = False
    is_point: bool = False
    """It is a square or a point, and one that is too far off is refused rather than made for."""
    only_turns: bool = False
    """It is the `back` of `go back and get it`, which a destination may follow."""

    @property
    def is_said(self) -> bool:
        return bool(self.relation or self.way)

    @property
    def is_destination(self) -> bool:
        """Whether it can be arrived at, so that getting there may take more than one move."""
        is_a_figure_to_be_chosen = self.subject.startswith("nearest") and self.relation != "off"
        is_fixed = self.length is None and not (self.via or is_a_figure_to_be_chosen)
        return is_fixed and self.relation not in ("", *BY_DIRECTION)

    @property
    def is_straight_for_it(self) -> bool:
        """Whether it only says to go at its subject, by no set way or distance."""
        return self.relation in ("to", "toward") and not self.via and self.length is None

    @property
    def is_vague(self) -> bool:
        return not (self.relation or self.length or self.twice) and self.way in ("", "forward")

    @property
    def takes_a_length(self) -> bool:
        return self.relation in ("", "to", "toward", "away from")

    def text(self, *, walking: bool = True) -> Syntax:
        length = "" if self.length is None else f"{round(self.length, 1):g}"
        if not self.relation:
            parts = [self.way, length]
        elif self.takes_a_length and length:
            parts = [length, "away from" if self.relation == "away from" else "toward", self.subject]
        elif self.relation == "to" and not walking:
            parts = [self.subject]
        else:
            parts = ["toward" if self.relation == "to" and self.is_point else self.relation, self.subject]
        return " ".join(filter(None, [*parts, self.via]))
