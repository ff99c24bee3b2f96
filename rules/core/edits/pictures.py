"""Putting an uploaded picture under the board or on a piece."""

from typing import Any

from rules.core.context.context import Context
from rules.core.edits.gm_view import announce, gm_piece
from rules.core.edits.notices import GmPicture
from rules.core.game.actions import Edit
from rules.core.game.definition import Game


class SetPicture(Edit, tag="core.set_picture"):
    """Sets a piece's picture, or with no `piece` the map. With no `digest` the picture is taken away."""

    digest: str | None
    piece: str | None = None

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = gm_piece(game, context, self.piece) if self.piece else None
        if piece:
            piece.portrait = self.digest
        else:
            context.state.backdrop = self.digest
        announce(context, GmPicture(piece=piece.ref if piece else None, removed=self.digest is None))
