"""Selections that search the board."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.content.script import Named, Some
from rules.core.effects.nodes import AnAmount, APlace, ASelection, Conditions, Inches, Selection, all_hold
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import Body, gap, within
from rules.core.language.roles import BEARER
from rules.core.language.scopes import Looking, dice_of
from rules.core.state.pieces import Piece

Relation: TypeAlias = Literal["all", "others", "own", "side", "friends", "enemies", "wild", "commanded"]


def is_related(scope: Looking, relation: Relation, piece: Piece) -> bool:
    """Whether a figure stands in a relation to the rule's owner."""
    owner = scope.owner
    match relation:
        case "all":
            return True
        case "wild":
            return piece.team == scope.world.vocabulary.customs.wild
        case "commanded":
            return piece.controller is not None
        case "others":
            return owner is None or piece.id != owner.id
        case "own":
            return owner is not None and piece.controller == owner.controller
        case "side":
            return owner is not None and piece.team == owner.team
        case "friends":
            return owner is not None and owner.is_ally_of(piece)
        case "enemies":
            return owner is not None and owner.is_enemy_of(piece)


class Search(Selection):
    """Candidates, narrowed and put in order. It never finds a piece that is hidden from anybody, but for the bearer."""

    within: Inches | None = None
    """Only those this near `of`, from base to base."""
    of: APlace = BEARER
    """The place that distances and sight are taken from."""
    unsheltered: bool = False
    """Only those that no terrain hides from `of`."""
    that: Conditions = ()
    """Only those of which these are true."""
    order: Literal["arrival", "nearest", "furthest", "weakest", "strongest", "random"] = "arrival"
    """`weakest` and `strongest` go by Health left."""
    prefer: AnAmount | None = None
    """Those for which this is greatest come first, and `order` settles the rest."""
    count: int | None = Field(default=None, ge=1)
    """Only the first so many."""

    @abstractmethod
    def candidates(self, scope: Looking) -> Iterable[Piece]: ...

    @property
    def rolls(self) -> bool:
        return self.order == "random"

    def select(self, scope: Looking) -> Sequence[Piece]:
        found = [piece for piece in self.candidates(scope) if piece.seen_by is None or piece is scope.held.bearer]
        if self.within is not None or self.unsheltered or self.order in ("nearest", "furthest"):
            centre = self.of.locate(scope)
            found = self._around(scope, centre, found) if centre else []
        found = [piece for piece in found if all_hold(self.that, scope.about(piece))]
        if self.order in ("weakest", "strongest"):
            found.sort(key=lambda piece: piece.counters.get("health", 0), reverse=self.order == "strongest")
        elif self.order == "random" and (dice := dice_of(scope)):
            draws = range(min(len(found), (not self.prefer and self.count) or len(found)))
            found = [found.pop(dice.pick(scope.held.entry.id, range(len(found)))) for _ in draws]
        if prefer := self.prefer:
            found.sort(key=lambda piece: -prefer.number(scope.about(piece)))
        return found[: self.count]

    def _around(self, scope: Looking, centre: Body, pieces: list[Piece]) -> list[Piece]:
        apart = [(gap(centre, piece.body), piece) for piece in pieces if piece.position]
        if self.order in ("nearest", "furthest"):
            apart.sort(key=lambda pair: pair[0], reverse=self.order == "furthest")
        found = [piece for distance, piece in apart if self.within is None or within(distance, self.within)]
        if not self.unsheltered:
            return found
        eye = centre._replace(height=centre.height or 1)
        return [piece for piece in found if not sight_blocker(scope.world.board, eye, piece.body)]


class Figures(Search, word="figures"):
    """Figures on the board."""

    figures: Relation = "all"
    """As the bearer sees them. `own` are its player's, `side` its friends and itself, and `commanded` any player's."""

    def candidates(self, scope: Looking) -> Iterable[Piece]:
        return (piece for piece in scope.world.on_board() if piece.side and is_related(scope, self.figures, piece))


class Pieces(Search, word="pieces"):
    """Pieces of some kinds on the board, such as tokens and markers."""

    pieces: Some[Annotated[str, Named("piece")]]

    def candidates(self, scope: Looking) -> Iterable[Piece]:
        return scope.world.on_board(*self.pieces)


class Several(Search, word="several"):
    """All that any of some selections finds, each once. A bare list of selections means this."""

    several: Some[ASelection]

    def candidates(self, scope: Looking) -> Iterable[Piece]:
        return {piece.id: piece for each in self.several for piece in each.select(scope)}.values()


class Made(Search, word="made"):
    """The pieces that this effect put on the board."""

    def candidates(self, scope: Looking) -> Iterable[Piece]:
        return (piece for piece in scope.world.pieces() if piece.id in scope.held.effect.pieces)
