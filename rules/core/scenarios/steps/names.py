"""Finding pieces and places by what a scenario calls them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.content.script import Named
from rules.core.context.world import World
from rules.core.edits.placing import named_place
from rules.core.effects.nodes import Place
from rules.core.geometry.space import Body, Position, at
from rules.core.language.conditions import OfFigure
from rules.core.language.places import spot
from rules.core.language.scopes import Looking
from rules.core.language.selections import Search
from rules.core.model.base import GM, PUBLIC, SeatId, sees
from rules.core.model.refusals import Refusal
from rules.core.scenarios.progress import answers_to, names_in
from rules.core.state.pieces import Piece
from rules.core.state.views import view_of

PieceName: TypeAlias = Annotated[str, Named("name")]


def viewer_of(scope: Looking) -> SeatId:
    """Only a rule that is the GM's secret knows of what the GM has hidden."""
    return GM if scope.held.effect.seen_by == (GM,) else PUBLIC


def called(scope: Looking, name: str) -> list[Piece]:
    """The pieces in play that answer to a name, even hidden ones."""
    names, pieces = names_in(scope.world.state), scope.world.state.pieces.values()
    return [piece for piece in pieces if piece.out is None and answers_to(names, piece, name)]


class Called(Search, word="called"):
    """The pieces with a name or role, which covers Ghoul 2 as well as Ghoul, or of a kind such as `treasure`.

    A scenario knows a piece by the name that it arrived with. A player's own figure does not answer to a name that
    the scenario uses for its own pieces.
    """

    called: PieceName

    def candidates(self, scope: Looking) -> Iterable[Piece]:
        return (piece for piece in called(scope, self.called) if piece.position)


class IsCalled(OfFigure, word="called"):
    """A piece answers to a name, as for the selection `called`. It may be hidden, or have just left play."""

    called: PieceName
    last: bool = False
    """And no other piece in play does."""

    def is_true_of(self, scope: Looking, piece: Piece) -> bool:
        rest = (each for each in called(scope, self.called) if each.id != piece.id) if self.last else ()
        alone = not any(sees(viewer_of(scope), each.seen_by) for each in rest)
        return alone and answers_to(names_in(scope.world.state), piece, self.called)


class Square(Place, word="square"):
    """A place as a GM would type it: `H5`, `12,30`, `on Barrow`, or the name of a piece."""

    square: str = Field(min_length=1, max_length=100)

    def locate(self, scope: Looking) -> Body | None:
        try:
            return spot(self.position(scope))
        except Refusal:
            return None

    def position(self, scope: Looking) -> Position:
        world = scope.world
        view, names = view_of(world.state, viewer_of(scope)), names_in(world.state)
        renamed = {
            key: replace(view.pieces[key], name=name) for key, name in names.items() if name and key in view.pieces
        }
        view = view.model_copy(update={"pieces": view.pieces | renamed})
        return named_place(World(view, world.content, world.vocabulary), self.square)


def position_of(scope: Looking, place: Place | None) -> Position | None:
    """Where a step is done. A `square` that is not there is refused.

    With no place, it is where the moment's `other` piece is, else where `it` is or fell, else the middle.
    """
    if isinstance(place, Square):
        return place.position(scope)
    if place:
        return body.position if (body := place.locate(scope)) else None
    board, body = scope.world.board, scope.body_of(scope.moment.other) or scope.body_of(scope.it)
    return body.position if body else at(board.width / 2, board.depth / 2)
