"""The freeform game's pictures."""

from renderers.pictures.scene import Shape
from renderers.pictures.theme import Texture, Theme
from renderers.presenter import Presenter
from rules.core.context.world import World
from rules.core.state.pieces import Piece
from rules.freeform.game import GAME
from rules.freeform.state import FreeformState

_LATER_SEATS = (Shape.HEXAGON, Shape.SHIELD, Shape.CIRCLE, Shape.SQUARE)


class FreeformPresenter(Presenter[FreeformState]):
    theme = Theme(ground=("#66784a", "#87975f"), texture=Texture.GRASS)

    def shape(self, world: World[FreeformState], piece: Piece) -> Shape:
        """A token's shape. Seats five to eight reuse the four colours, so they take other shapes."""
        later = dict(zip(world.state.seats[len(_LATER_SEATS) :], _LATER_SEATS, strict=False))
        return later.get(piece.controller or "") or super().shape(world, piece)

    def spent(self, world: World[FreeformState], piece: Piece) -> bool:
        return piece.id in world.state.rested


PRESENTER = FreeformPresenter(GAME)
