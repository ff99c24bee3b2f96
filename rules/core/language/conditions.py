"""Conditions that mean the same in every game."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from rules.core.content.script import FlagName, Named, Some
from rules.core.effects.moments import AfterMove, Moment
from rules.core.effects.nodes import ACondition, AnAmount, APlace, ASelection, Condition, Conditions, Inches
from rules.core.geometry.space import gap, within
from rules.core.language.lasting import LASTING, THIS, definition_of
from rules.core.language.roles import BEARER, IT
from rules.core.language.scopes import Looking
from rules.core.language.selections import Relation, is_related
from rules.core.state.pieces import Piece


class Not(Condition, word="not"):
    """A condition is false."""

    condition: ACondition = Field(alias="not")

    def holds(self, scope: Looking) -> bool:
        return not self.condition.holds(scope)


class AllOf(Condition, word="all"):
    """Some conditions are all true. A bare list of conditions means this."""

    conditions: Conditions = Field(alias="all")

    def holds(self, scope: Looking) -> bool:
        return all(each.holds(scope) for each in self.conditions)


class AnyOf(Condition, word="any"):
    """At least one of some conditions is true."""

    conditions: Conditions = Field(alias="any")

    def holds(self, scope: Looking) -> bool:
        return any(each.holds(scope) for each in self.conditions)


class Compare(Condition, word="number"):
    """An amount is within every bound that is given."""

    number: AnAmount
    equals: AnAmount | None = None
    at_least: AnAmount | None = None
    at_most: AnAmount | None = None
    above: AnAmount | None = None
    below: AnAmount | None = None
    multiple_of: int | None = Field(default=None, ge=2)

    def holds(self, scope: Looking) -> bool:
        number = self.number.number(scope)
        return not (
            (self.equals and number != self.equals.number(scope))
            or (self.at_least and number < self.at_least.number(scope))
            or (self.at_most and number > self.at_most.number(scope))
            or (self.above and number <= self.above.number(scope))
            or (self.below and number >= self.below.number(scope))
            or (self.multiple_of and number % self.multiple_of)
        )


class Exists(Condition, word="exists"):
    """A selection finds something that is still in play."""

    exists: ASelection

    def holds(self, scope: Looking) -> bool:
        return any(piece.out is None for piece in self.exists.select(scope))


class Phase(Condition, word="phase"):
    """The game is in one of these phases."""

    phase: Some[Annotated[str, Named("phase")]]

    def holds(self, scope: Looking) -> bool:
        return scope.world.state.phase in self.phase


class UsedUp(Condition, word="used-up"):
    """This effect has no uses left."""

    def holds(self, scope: Looking) -> bool:
        return scope.held.exhausted


class Using(Condition, word="using"):
    """One of these weapons or pieces of equipment is the one in use. `this` is the entry itself."""

    using: Some[Annotated[str, Named("slot", also=(THIS,))]]

    def holds(self, scope: Looking) -> bool:
        return scope.moment.slot in self.using or (THIS in self.using and scope.moment.slot == scope.held.entry.id)


class MovedBy(Condition, word="moved-by"):
    """The move that has just ended was of one of these sorts."""

    moments = (AfterMove,)
    ways: Some[Annotated[str, Named("way of moving")]] = Field(alias="moved-by")
    at_least: Inches = 0

    def holds(self, scope: Looking) -> bool:
        move = scope.moment
        return isinstance(move, AfterMove) and move.how in self.ways and within(self.at_least, move.path.length)


class OfFigure(Condition):
    """A condition that is false if there is no figure to ask about."""

    of: ASelection = IT

    @abstractmethod
    def is_true_of(self, scope: Looking, piece: Piece) -> bool: ...

    def holds(self, scope: Looking) -> bool:
        piece = self.of.first(scope)
        return piece is not None and self.is_true_of(scope, piece)


class Is(OfFigure, word="is"):
    """A figure is among those that a selection finds."""

    among: ASelection = Field(alias="is")

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return any(each.id == piece.id for each in self.among.select(scope))


class Among(OfFigure, word="among"):
    """A figure is one of the bearer's `friends`, `enemies` or the like, on the board or not."""

    among: Relation

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return is_related(scope, self.among, piece)


class Kind(OfFigure, word="kind"):
    """A piece is of one of these kinds."""

    kind: Some[Annotated[str, Named("piece")]]

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return piece.kind in self.kind


class Status(OfFigure, word="status"):
    """A piece has a status."""

    status: Annotated[str, Named("status")]

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return self.status in piece.statuses


class Has(OfFigure, word="has"):
    """Some effect grants a figure any of these flags, and none forbids it."""

    has: Some[FlagName]
    now: bool = False
    """Count what is granted only in this situation, such as with this weapon or against this foe."""

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        moment = scope.moment
        here = moment if piece is moment.piece else Moment(piece=piece, other=moment.piece)
        return any(scope.world.has_known_to(scope.held, here if self.now else piece, flag) for flag in self.has)


class Bears(OfFigure, word="bears"):
    """A figure has an effect of one of these entries, or kinds of entry.

    `this` is the entry itself, and `lasting` what its `lasting` steps give.
    """

    bears: Some[Annotated[str, Named("entry or kind", also=(THIS, LASTING))]] = (THIS,)
    giver: ASelection | None = Field(default=None, alias="from")
    """Only one that this figure gave."""

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        wanted = {definition_of(scope, each) for each in self.bears}
        giver = self.giver.first(scope) if self.giver else None
        return any(
            (held.effect.definition in wanted or held.entry.kind in wanted)
            and (not self.giver or (giver is not None and held.effect.source == giver.id))
            for held in scope.world.effects_on(piece)
            if scope.held.may_know(held)
        )


class Within(OfFigure, word="within"):
    """A figure is, or fell, this near a place."""

    within: Inches
    origin: APlace = Field(default=BEARER, alias="from")

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        one, other = scope.body_of(piece), self.origin.locate(scope)
        return one is not None and other is not None and within(gap(one, other), self.within)


class OnBoard(OfFigure, word="on-board"):
    """A piece is on the board."""

    of: ASelection = Field(default=IT, alias="on-board")

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        return piece.position is not None


class FirstToGrant(Condition, word="first-to-grant"):
    """This is the first of the bearer's effects to grant a flag, so that two of a kind count once."""

    flag: FlagName = Field(alias="first-to-grant")

    def holds(self, scope: Looking) -> bool:
        first = scope.world.granter(self.flag, scope.held.piece)
        return first is not None and first.effect is scope.held.effect


class Copy(Condition, word="copy"):
    """This is the bearer's second, or other given, copy of the effect."""

    number: Literal[1, 2, 3, 4] = Field(alias="copy")

    def holds(self, scope: Looking) -> bool:
        own = scope.held.effect
        copies = [effect for effect in scope.held.piece.effects if effect.definition == own.definition]
        return any(effect is own for effect in copies[self.number - 1 : self.number])
