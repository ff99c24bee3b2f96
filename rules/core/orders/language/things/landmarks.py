"""The object of a preposition: a thing, a square or a point."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.geometry.board import Tag, Terrain
from rules.core.geometry.place_grammar import is_square, read_point
from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.orders.language.english import directions
from rules.core.orders.language.things.description import Side, Thing
from rules.core.orders.language.things.pointing import Pointer
from rules.core.orders.language.words import Words, phrase

_SQUARE_WORD = phrase(r"(the )?(square|grid|cell|space|position)(?= \S)")


class Landmark(NamedTuple):
    text: Syntax
    thing: Thing | None
    """None for a square or a point."""


@dataclass(frozen=True)
class Landmarks:
    pointer: Pointer

    def longest(self, words: Words) -> Words:
        """As many of these as name one."""
        return next((each for each in words.beginnings() if self._point(each) or self.pointer.points(each)), words[:0])

    def read(self, words: Words, lean: Side) -> Landmark:
        if point := self._point(words):
            return Landmark(point, None)
        pointed = self.pointer.at(words, lean)
        return Landmark(pointed.text, pointed.thing)

    def may_be_own(self, words: Words) -> bool:
        """Whether these could name something that is neither an enemy nor the actor."""
        found, view = self.pointer.descriptions.read(words), self.pointer.view
        return found is not None and any(not (view.is_enemy(each) or view.is_actor(each)) for each in found.things)

    def roof(self, whole: Terrain, *, highest: bool) -> Syntax:
        """The part of a building that one climbs to."""
        terrain = self.pointer.view.world.board.terrain
        parts = [each for each in terrain if f"{fold(each.name)} ".startswith(f"{fold(whole.name)} ")]
        tops = [each for each in parts if Tag.WALKABLE in each.tags and each.top > 0]
        floors = [each for each in tops if each is whole or each.look != "wall"] or tops
        if whole in floors and not highest:
            return whole.name
        return (max if highest else min)(floors, key=lambda each: each.top, default=whole).name

    def _point(self, words: Words) -> Syntax | None:
        if words.fits(directions.MIDDLE):
            return "middle"
        world, storey = self.pointer.view.world, words.search(directions.STOREY)
        place = storey.before if storey and not storey.rest else words
        text, says_square = place.after(_SQUARE_WORD).said, bool(place.match(_SQUARE_WORD))
        if " " in text.replace(", ", ",") or not (read_point(text) or is_square(text, world.board)):
            return None
        if world.named(text) and not says_square:
            return None
        point = f"{text.upper()} {words[len(place) :].line}".strip()
        return f"square {point}" if says_square else point
