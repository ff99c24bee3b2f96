"""The part of a board on which a replay plays, and its terrain."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from renderers.pictures.framing import ACTION_ZOOM, action_in
from renderers.pictures.overlays import Overlays
from renderers.pictures.scene import Scene
from renderers.pictures.terrain.layer import cut_from_layer, draw_layer, sketch_terrain
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import Placed, lay_out
from renderers.pictures.viewport import around, whole


class Stage:
    """Holds still for some scenes of one board.

    Painting terrain is slow, so only what is in every scene is painted. Whatever comes and goes is sketched.
    """

    def __init__(self, scenes: Sequence[Scene], theme: Theme, fineness: float) -> None:
        board = scenes[-1].board
        view = around(board, [point for scene in scenes for point in action_in(scene)], ACTION_ZOOM)
        self.view = replace(view, fineness=fineness)
        self._theme = theme
        self._zoom = view.scale / whole(board).scale
        self._crowd = max(sum(bool(token.label) for token in scene.tokens) for scene in scenes)
        boards = {id(scene.board): scene.board for scene in scenes}.values()
        self._lasting = set(board.terrain).intersection(*(each.terrain for each in boards))
        lasting = board.model_copy(
            update={"terrain": tuple(piece for piece in board.terrain if piece in self._lasting)}
        )
        layer = draw_layer(lasting, theme, whole(board), scenes[-1].backdrop)
        self._painted = cut_from_layer(layer, whole(board), self.view)
        self._last: tuple[Scene, Image.Image] | None = None

    def ground(self, scene: Scene) -> Image.Image:
        """A scene's terrain and zones. Copy it before drawing on it."""
        if self._last is None or self._last[0].board is not scene.board or self._last[0].zones != scene.zones:
            image = self._painted.copy()
            passing = [piece for piece in scene.board.terrain if piece not in self._lasting]
            sketch_terrain(image, passing, self._theme, self.view)
            Overlays(image, self.view, self._theme, ()).draw(scene.zones, (), ())
            self._last = scene, image
        return self._last[1]

    def place(self, scene: Scene, earlier: Sequence[Placed] = ()) -> list[Placed]:
        return lay_out(scene.tokens, self.view, self._zoom, crowd=self._crowd, earlier=earlier).tokens
