"""The thing that some words point at, as a description or a pronoun, and how to name it in the short syntax."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.offers.naming import described, typed_name
from rules.core.orders.language import english
from rules.core.orders.language.choosing import Chooser, asking
from rules.core.orders.language.descriptions import Descriptions, Side, Thing
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.state.pieces import Piece

_POSSESSIVE = phrase(r"his|its")
_SPEAKER = phrase(r"me|us|i|my side")
_THERE = phrase(r"there")
_OR = phrase(r"or")


class Pointed(NamedTuple):
    thing: Thing
    text: Syntax
    """Its name, or a description such as `nearest enemy` if it is to be chosen again when the order runs."""

    @property
    def piece(self) -> Piece | None:
        return self.thing if isinstance(self.thing, Piece) else None


@dataclass(frozen=True)
class Pointer:
    """Reads for one figure. It notes what is `named`, for later pronouns, and the `remarks` that it passes over."""

    descriptions: Descriptions
    chooser: Chooser
    actor: Piece
    named: list[Thing]
    remarks: list[str]

    def points(self, words: Words) -> bool:
        pronouns = (english.THIRD_PERSON, english.THEMSELVES, _SPEAKER, _THERE)
        return any(words.fullmatch(each) for each in pronouns) or all(map(self.descriptions.read, words.split(_OR)))

    def at(
        self, words: Words, lean: Side, usable: Callable[[Piece], bool] | None = None, *, among: Sequence[Piece] = ()
    ) -> Pointed:
        """`among` are the pieces that the verb is usually for, and so what `the left one` is one of."""
        found = self.descriptions.read(words)
        if found and found.is_generic and among:
            found = replace(found, things=[*among], anybody=False)
        elif found and (usual := [each for each in found.things if any(each.id == piece.id for piece in among)]):
            found = found if found.number or found.ranks else replace(found, things=usual)
        if words.fullmatch(english.THEMSELVES):
            return self.to(self.actor, lean)
        if words.fullmatch(_SPEAKER):
            return self.to(self.chooser.leader() or self.actor, lean)
        if any(words.fullmatch(each) for each in (english.THIRD_PERSON, _THERE, _POSSESSIVE)):
            return self._recalled(words, lean)
        if found is None and (there := self._in_square(words)):
            return self.to(self.chooser.among(words, there), lean)
        if found is None:
            parts = words.split(_OR)
            raise (
                asking(words, {part.quoted: part.said for part in parts}) if parts[1:] else NotUnderstood(words.quoted)
            )
        self.remarks.extend(found.colour)
        if text := self.chooser.left_open(found, lean):
            return self.nearest(text)
        return self.to(self.chooser.one(found, lean, usable), lean)

    def nearest(self, text: Syntax = "nearest enemy") -> Pointed:
        figures = [piece for piece in self.chooser.world.on_board() if piece.group is None]
        (piece, *_) = described(text, self.actor, figures) or [self.actor]
        self.named.append(piece)
        return Pointed(piece, text)

    def to(self, thing: Thing, lean: Side = Side.EITHER) -> Pointed:
        self.named.append(thing)
        if isinstance(thing, Terrain):
            return Pointed(thing, thing.name)
        # Where a verb leans to enemies, a name such as Archer would be taken for theirs.
        is_surprising = lean is Side.ENEMY and thing.team == self.actor.team and not thing.role
        return Pointed(thing, thing.label or thing.handle if is_surprising else typed_name(thing))

    def _in_square(self, words: Words) -> list[Piece]:
        """`F7`, `the F7 token` or `whatever is at F7`."""
        world, said = self.chooser.world, {token.text.upper() for token in words}
        placed = [piece for piece in world.on_board() if piece.group is None]
        return [
            piece for piece in placed if len(words) < 5 and world.board.square_name(piece.body.position.point) in said
        ]

    def _recalled(self, words: Words, lean: Side) -> Pointed:
        is_person = words.first in ("him", "her", "he", "she", "his")

        def fits(thing: Thing) -> bool:
            if isinstance(thing, Terrain) or not thing.team:
                return not is_person and lean is Side.EITHER
            return self.chooser.is_enemy(thing) == (lean is Side.ENEMY) or (
                lean is Side.EITHER and words.first != "there"
            )

        if thing := self.chooser.recalled(fits, self.named):
            return self.to(self.chooser.world.state.pieces.get(thing.id, thing), lean)
        if (words.first == "them" and lean is not Side.OWN) or (words.first == "there" and lean is Side.ENEMY):
            return self.nearest()
        if lean is Side.OWN and is_person:
            return self.to(self.actor)
        enemies = [piece for piece in self.chooser.world.enemies_of(self.actor) if piece.group is None]
        if lean is Side.ENEMY and enemies:
            return self.to(self.chooser.among(words, enemies))
        raise NotUnderstood(words.quoted)
