"""The thing that some words point at, as a description or a pronoun, and how to name it in the short syntax."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from rules.core.geometry.board import Terrain
from rules.core.model.base import Syntax
from rules.core.offers.naming import described, typed_name
from rules.core.orders.language.english import nouns
from rules.core.orders.language.things.choosing import NEAREST_ENEMY, Usable, choose_among, choose_one, left_open
from rules.core.orders.language.things.describing import Descriptions
from rules.core.orders.language.things.description import Description, Side, Thing, is_figure, shares_an_id
from rules.core.orders.language.things.viewpoint import Viewpoint, asking
from rules.core.orders.language.words import Words, phrase
from rules.core.orders.notices import NotUnderstood
from rules.core.state.pieces import Piece

OR = phrase(r"or")
_POSSESSIVE = phrase(r"his|its")
_SPEAKER = phrase(r"me|us|i|my side")
_THERE = phrase(r"there")
_PERSONAL_PRONOUNS = ("him", "her", "he", "she", "his")
_LONGEST_WITH_A_SQUARE = 4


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
    view: Viewpoint
    actor: Piece
    named: list[Thing]
    remarks: list[str]

    def points(self, words: Words) -> bool:
        is_a_pronoun = words.fits(nouns.THIRD_PERSON, nouns.THEMSELVES, _SPEAKER, _THERE)
        return is_a_pronoun or all(map(self.descriptions.read, words.split(OR)))

    def at(self, words: Words, lean: Side, usable: Usable | None = None, *, among: Sequence[Piece] = ()) -> Pointed:
        """`among` are the pieces that the verb is usually for, and so what `the left one` is one of."""
        if words.fits(nouns.THEMSELVES):
            return self.to(self.actor, lean)
        if words.fits(_SPEAKER):
            return self.to(self.view.leader() or self.actor, lean)
        if words.fits(nouns.THIRD_PERSON, _THERE, _POSSESSIVE):
            return self._recalled(words, lean)
        found = self.descriptions.read(words)
        if found is None:
            return self._undescribed(words, lean)
        found = _limited_to(found, among)
        self.remarks.extend(found.colour)
        if text := left_open(self.view, found, lean):
            return self.nearest(text)
        return self.to(choose_one(self.view, found, lean, usable), lean)

    def nearest(self, text: Syntax = NEAREST_ENEMY) -> Pointed:
        (piece, *_) = described(text, self.actor, self._on_board()) or [self.actor]
        self.named.append(piece)
        return Pointed(piece, text)

    def to(self, thing: Thing, lean: Side = Side.EITHER) -> Pointed:
        self.named.append(thing)
        if isinstance(thing, Terrain):
            return Pointed(thing, thing.name)
        # Where a verb leans to enemies, a name such as Archer would be taken for theirs.
        is_surprising = lean is Side.ENEMY and thing.team == self.actor.team and not thing.role
        return Pointed(thing, thing.label or thing.handle if is_surprising else typed_name(thing))

    def _on_board(self) -> list[Piece]:
        return [piece for piece in self.view.world.on_board() if piece.group is None]

    def _undescribed(self, words: Words, lean: Side) -> Pointed:
        if there := self._in_square(words):
            return self.to(choose_among(self.view, words, there), lean)
        if len(parts := words.split(OR)) > 1:
            raise asking(words, {part.quoted: part.said for part in parts})
        raise NotUnderstood(words.quoted)

    def _in_square(self, words: Words) -> list[Piece]:
        """`F7`, `the F7 token` or `whatever is at F7`."""
        if len(words) > _LONGEST_WITH_A_SQUARE:
            return []
        self.remarks.extend([words.quoted] if words[1:] else [])
        world, said = self.view.world, {token.text.upper() for token in words}
        return [piece for piece in self._on_board() if world.board.square_name(piece.body.position.point) in said]

    def _recalled(self, words: Words, lean: Side) -> Pointed:
        pronoun = words.first
        if thing := self.view.recalled(partial(self._could_mean, pronoun, lean), self.named):
            return self.to(self.view.world.state.pieces.get(thing.id, thing), lean)
        if (pronoun == "them" and lean is not Side.OWN) or (pronoun == "there" and lean is Side.ENEMY):
            return self.nearest()
        if lean is Side.OWN and pronoun in _PERSONAL_PRONOUNS:
            return self.to(self.actor)
        enemies = [piece for piece in self.view.world.enemies_of(self.actor) if piece.group is None]
        if lean is Side.ENEMY and enemies:
            return self.to(choose_among(self.view, words, enemies))
        raise NotUnderstood(words.quoted)

    def _could_mean(self, pronoun: str, lean: Side, thing: Thing) -> bool:
        if not is_figure(thing):
            return lean is Side.EITHER and pronoun not in _PERSONAL_PRONOUNS
        return self.view.is_enemy(thing) == (lean is Side.ENEMY) or (lean is Side.EITHER and pronoun != "there")


def _limited_to(found: Description, among: Sequence[Piece]) -> Description:
    if found.is_generic and among:
        return replace(found, things=[*among], anybody=False)
    usual = [thing for thing in found.things if shares_an_id(thing, among)]
    return replace(found, things=usual) if usual and not (found.number or found.ranks) else found
