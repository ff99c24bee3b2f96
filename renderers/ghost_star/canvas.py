"""The table's colours, and a surface that takes shapes and words in any order."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image
from shapely.geometry import Point as Dot
from shapely.geometry import box
from shapely.geometry.base import BaseGeometry

from renderers.pictures.brush import Brush
from renderers.pictures.colours import Colour
from renderers.pictures.fonts import Face
from renderers.pictures.lettering import Line, fit, write
from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.space import Point
from rules.ghost_star.cards import Spirit

THEME = Theme(
    ground=("#070a14", "#18213d"),
    texture=Texture.STARS,
    frame="#080c14",
    ink="#dff3f7",
    accent="#4fe3d9",
    paper="#131b28",
    title_face=Face.BOLD,
)
INK, ACCENT, PAPER, NIGHT = THEME.ink, THEME.accent, THEME.paper, THEME.frame
MUTED = "#93a7bb"
UNLIT = "#2c394d"
BLUE = "#4aa3ff"
RED = "#ff4d5e"
YELLOW = "#ffd23f"
PURPLE = "#bd82ff"
FLAME = "#ffa53d"
SPIRITS = {
    Spirit.HATE: "#ff6a4d",
    Spirit.MISERY: "#6fb1ff",
    Spirit.CRUELTY: "#ff7ac2",
    Spirit.PARANOIA: "#b4e550",
    Spirit.CHAOS: "#c79bff",
}

_SPILL = 30

Align = Literal["left", "centre", "right"]


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def rounded(self, radius: float = 18) -> BaseGeometry:
        return _rounded(self, radius)


@lru_cache(maxsize=512)
def _rounded(area: Area, radius: float) -> BaseGeometry:
    return box(*area).buffer(-radius).buffer(radius, quad_segs=6)


class Canvas(Brush):
    """Words go on last, once the shapes have been smoothed, so that they stay sharp."""

    def __init__(self, under: Image.Image, origin: Point = (0, 0)) -> None:
        super().__init__(under, origin)
        self._words: list[tuple[Point, Line, Colour, Align]] = []

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: Colour = INK,
        align: Align = "left",
        *,
        face: Face = Face.BOLD,
        width: float = 1200,
    ) -> None:
        self._words.append((at, fit(text, width, size, face, smallest=size * 2 // 3), colour, align))

    def glow(self, centre: Point, radius: float, colour: Colour, opacity: float) -> None:
        self.wash(Dot(centre).buffer(radius, quad_segs=6), colour, opacity, blur=radius / 2)

    def panel(self, area: Area, rim: Colour = UNLIT, width: float = 2) -> None:
        self.fill(area.rounded(), PAPER, 0.92)
        self.edge(area.rounded(), rim, width)

    def finish(self) -> Image.Image:
        image = super().finish()
        for (x, y), line, colour, align in self._words:
            write(image, (x - self._origin[0], y - self._origin[1]), line, colour, align)
        return image


@contextmanager
def painting(image: Image.Image, area: Area) -> Iterator[Canvas]:
    """A canvas over one part of a picture, with room for its glow. One over the whole would take 25 MB."""
    left, top = max(0, int(area.left) - _SPILL), max(0, int(area.top) - _SPILL)
    part = left, top, min(image.width, area.right + _SPILL), min(image.height, area.bottom + _SPILL)
    canvas = Canvas(image.crop(part), (left, top))
    yield canvas
    image.paste(canvas.finish(), (left, top))
