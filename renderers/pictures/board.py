"""A scene as a picture."""

from PIL import Image

from renderers.pictures.alt_text import describe_board
from renderers.pictures.captions import caption_links, caption_terrain, caption_zones
from renderers.pictures.frame import framed
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.overlays import Overlays
from renderers.pictures.picture import QUALITY, Picture, encode
from renderers.pictures.render_process import RENDER_PROCESS
from renderers.pictures.scene import Scene, Token
from renderers.pictures.terrain.layer import draw_layer
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import place_tokens
from renderers.pictures.tokens import draw_badges, draw_tokens
from renderers.pictures.viewport import Viewport, around, whole

_TRAIL_END = (30, 30)
_THRONG, _THRONG_QUALITY = 60, 70
"""With more labelled tokens or terrain pieces than this, a board would pass 250 KB at the usual quality."""


@RENDER_PROCESS.draws
def draw_board(scene: Scene, theme: Theme, *, zoom: bool = False) -> Picture:
    """The whole board, or with `zoom` the part of it round `scene.focus`."""
    view = around(scene.board, scene.focus if zoom else ())
    shown = _shown(scene, view)
    crowd = max(sum(bool(token.label) for token in shown), len(scene.board.terrain))
    quality = _THRONG_QUALITY if crowd > _THRONG else QUALITY
    return encode(board_image(scene, theme, view), "board", describe_board(scene, shown), quality)


def board_image(scene: Scene, theme: Theme, view: Viewport) -> Image.Image:
    image = draw_layer(scene.board, theme, view, scene.backdrop).copy()
    shown = _shown(scene, view)
    placed = place_tokens(shown, view, view.scale / whole(scene.board).scale)
    overlays = Overlays(image, view, theme, placed)
    for zone in scene.zones:
        overlays.zone(zone)
    for trail in scene.trails:
        overlays.trail(trail)
    for link in scene.links:
        overlays.link(link)
    # Whatever is drawn first has first claim on the free space.
    room = FreeSpace(image.size)
    draw_tokens(image, placed, theme, room)
    draw_badges(image, placed, room)
    for trail in scene.trails:
        for end in trail.points[:1] + trail.points[-1:]:
            room.take(view.pixel(end), _TRAIL_END)
    caption_links(image, scene.links, view, room)
    caption_zones(image, scene.zones, view, theme, room)
    caption_terrain(image, scene.board, view, theme, room)
    return framed(image, scene, theme, view, shown)


def _shown(scene: Scene, view: Viewport) -> list[Token]:
    return [token for token in scene.tokens if view.shows(token.position.point, token.radius / 2)]
