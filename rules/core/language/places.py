"""Places that no piece need stand on."""

from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.effects.nodes import AnAmount, APlace, Place
from rules.core.geometry.space import Body, Position, at, offset
from rules.core.language.roles import IT
from rules.core.language.scopes import Looking, dice_of

Share: TypeAlias = Annotated[float, Field(ge=0, le=1)]

EDGES = (0, 90, 180, 270)
_INSET = 0.5


def spot(position: Position) -> Body:
    """A bare place. It has a little height, so that sight and cover can be taken from it."""
    return Body(position, 0, 1)


class Middle(Place, word="middle"):
    """The middle of the board."""

    def locate(self, scope: Looking) -> Body:
        board = scope.world.board
        return spot(at(board.width / 2, board.depth / 2))


class Across(Place, word="across"):
    """A place on a board of any size."""

    across: Share
    """From 0 at the left to 1 at the right."""
    down: Share
    """From 0 at the top to 1 at the bottom."""

    def locate(self, scope: Looking) -> Body:
        board = scope.world.board
        return spot(at(board.width * self.across, board.depth * self.down))


class OwnEdge(Place, word="own-edge"):
    """The middle of the edge that the bearer's side came on from."""

    def locate(self, scope: Looking) -> Body:
        board, owner = scope.world.board, scope.owner
        home = (scope.world.state.home_edge(owner) if owner else None) or 0
        point = offset((board.width / 2, board.depth / 2), home, board.width + board.depth)
        return spot(at(*board.clamp(point, _INSET)))


class AnyEdge(Place, word="any-edge"):
    """A random point on the edge of the board."""

    @property
    def rolls(self) -> bool:
        return True

    def locate(self, scope: Looking) -> Body | None:
        if (dice := dice_of(scope)) is None:
            return None
        board, edge = dice.board, dice.pick("table-edge", EDGES)
        anywhere = dice.roll("along-the-edge", int(board.width)), dice.roll("along-the-edge", int(board.depth))
        return spot(at(*board.clamp(offset(anywhere, edge, board.width + board.depth), _INSET)))


class Scatter(Place, word="scatter"):
    """A place some way off in a random direction. One that would be off the board is at its edge."""

    scatter: AnAmount
    """How far."""
    origin: APlace = Field(default=IT, alias="from")
    apart: bool = False
    """The distance is between the base of `it` and that of `from`, not between their centres."""
    may_leave: bool = False
    """One that would be off the board is nowhere, so the step does nothing."""

    @property
    def rolls(self) -> bool:
        return True

    def locate(self, scope: Looking) -> Body | None:
        origin, dice = self.origin.locate(scope), dice_of(scope)
        if origin is None or dice is None:
            return origin
        radius = scope.it.radius if scope.it else _INSET
        far = self.scatter.number(scope) + (origin.radius + radius) * self.apart
        point = offset(origin.position.point, dice.direction("scatter"), far)
        if self.may_leave:
            return spot(at(*point)) if dice.board.contains(point) else None
        return spot(at(*dice.board.clamp(point, radius), origin.position.z))
