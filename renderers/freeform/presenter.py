"""The freeform game's pictures."""

from renderers.pictures.theme import Texture, Theme
from renderers.presenter import Presenter
from rules.core.context.world import World
from rules.core.state.pieces import Piece
from rules.freeform.game import GAME
from rules.freeform.state import FreeformState


class FreeformPresenter(Presenter[FreeformState]):
    theme = Theme(ground=("#66784a", "#87975f"), texture=Texture.GRASS)

    def spent(self, world: World[FreeformState], piece: Piece) -> bool:
        return piece.id in world.state.rested


PRESENTER = FreeformPresenter(GAME)
