"""A scene as a picture."""

from PIL import Image

from renderers.pictures.alt_text import describe_board
from renderers.pictures.captions import caption_links, caption_terrain, caption_zones
from renderers.pictures.frame import framed
from renderers.pictures.framing import Framing, view_of
from renderers.pictures.free_space import FreeSpace
from renderers.pictures.overlays import Overlays
from renderers.pictures.picture import QUALITY, Picture, encode
from renderers.pictures.render_process import RENDER_PROCESS
from renderers.pictures.scene import Scene, Token
from renderers.pictures.terrain.layer import cut_from_layer, draw_layer
from renderers.pictures.theme import Theme
from renderers.pictures.token_layout import lay_out
from renderers.pictures.tokens import draw_spots, draw_tokens
from renderers.pictures.viewport import Viewport, whole

_TRAIL_END = (30, 30)
_BUSY = ((100, 50), (60, 62), (25, 72))
"""With more labelled tokens or terrain pieces than each number, a board takes this quality to keep its size down."""


@RENDER_PROCESS.draws
def draw_board(scene: Scene, theme: Theme, *, framing: Framing = Framing.ACTION) -> Picture:
    view = view_of(scene, framing)
    # A close-up is enlarged too much to be cut from the whole board, so its terrain is painted for it.
    painted = view if framing is Framing.CLOSE else whole(scene.board)
    shown = _shown(scene, view)
    crowd = max(sum(bool(token.label) for token in shown), len(scene.board.terrain))
    quality = next((quality for least, quality in _BUSY if crowd > least), QUALITY)
    return encode(board_image(scene, theme, view, painted), "board", describe_board(scene, shown), quality)


def board_image(scene: Scene, theme: Theme, view: Viewport, painted: Viewport | None = None) -> Image.Image:
    """`painted` is the part of the board whose terrain is painted, and cut down to `view`. By default it is all."""
    painted = painted or whole(scene.board)
    image = cut_from_layer(draw_layer(scene.board, theme, painted, scene.backdrop), painted, view)
    shown = _shown(scene, view)
    spots = [spot for spot in scene.spots if view.shows(spot.point)]
    layout = lay_out(shown, view, view.scale / whole(scene.board).scale, spots)
    Overlays(image, view, theme, layout.tokens).draw(scene.zones, scene.trails, scene.links)
    draw_tokens(image, layout.tokens, theme)
    draw_spots(image, layout.spots)
    # Whatever is drawn first has first claim on the free space.
    room = FreeSpace(image.size)
    for left, top, right, bottom in (one.box for one in (*layout.tokens, *layout.spots)):
        room.take(((left + right) / 2, (top + bottom) / 2), (right - left, bottom - top))
    for trail in scene.trails:
        for end in trail.points[:1] + trail.points[-1:]:
            room.take(view.pixel(end), _TRAIL_END)
    caption_links(image, scene.links, view, room)
    caption_zones(image, scene.zones, view, theme, room)
    caption_terrain(image, scene.board, view, painted, theme, room)
    return framed(image, scene, theme, view, shown)


def _shown(scene: Scene, view: Viewport) -> list[Token]:
    return [token for token in scene.tokens if view.shows(token.position.point, token.radius / 2)]
