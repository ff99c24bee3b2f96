"""The slow parts of the picture, which are painted once: the stars, the panels and each Sector's empty room."""

from functools import cache
from random import Random

from PIL import Image
from shapely.geometry import box

from renderers.ghost_star import canvas as paint
from renderers.ghost_star import enemy_card, interface, live_area
from renderers.ghost_star.canvas import Canvas, Painter
from renderers.pictures.colours import WHITE
from rules.ghost_star.profiles import GATE

SIZE = 1200, 1296
_STARS = 420
_COARSENESS = 4


def backdrop(sector: int) -> Image.Image:
    image = _space().copy()
    if sector != GATE:
        image.paste(_empty_room(sector), (int(live_area.AREA.left), int(live_area.AREA.top)))
    return image


@cache
def _space() -> Image.Image:
    rng = Random(4)
    canvas = Canvas(_nebula(rng))
    for _ in range(_STARS):
        at = rng.uniform(0, SIZE[0]), rng.uniform(100, SIZE[1])
        canvas.disc(at, rng.choice((0.8, 0.8, 1.2, 1.9)), WHITE, rng.uniform(0.25, 0.9))
    for area in (enemy_card.AREA, interface.MIND, interface.TRACK, interface.LIGHTS):
        canvas.panel(area, paint.UNLIT, 2)
    return canvas.image


def _nebula(rng: Random) -> Image.Image:
    """The nebula behind the stars. It has no fine detail, so it is painted small and enlarged."""
    small = Image.new("RGB", (SIZE[0] // _COARSENESS, SIZE[1] // _COARSENESS), paint.THEME.ground[0])
    painter = Painter(small, zoom=1 / _COARSENESS)
    for colour, opacity in ((paint.THEME.ground[1], 0.9), ("#3a1f5c", 0.35)):
        painter.mottle(box(0, 0, *SIZE), colour, opacity, rng, grain=420, softness=0.8)
    return painter.finish().resize(SIZE, Image.Resampling.BILINEAR)


@cache
def _empty_room(sector: int) -> Image.Image:
    canvas = Painter(_space().crop(live_area.AREA), (live_area.AREA.left, live_area.AREA.top))
    live_area.draw_shell(canvas, sector)
    return canvas.finish()
