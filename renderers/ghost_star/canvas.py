"""The picture's colours, and the two surfaces that it is painted on."""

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
from renderers.pictures.stencils import Stencils
from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.space import Point
from rules.ghost_star.profiles import Spirit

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


@lru_cache(maxsize=64)
def _halo(centre: Point, radius: float) -> BaseGeometry:
    return Dot(centre).buffer(radius, quad_segs=6)


class Painter(Brush):
    """A brush for the parts that are painted once and kept."""

    def glow(self, centre: Point, radius: float, colour: Colour, opacity: float) -> None:
        self.wash(_halo(centre, radius), colour, opacity, blur=radius / 2)


class Canvas(Stencils):
    """The surface for the parts that change. Words go on last, so that no glow dims them."""

    def __init__(self, image: Image.Image) -> None:
        super().__init__(image)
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
        self.wash(_halo(centre, radius), colour, opacity, blur=radius / 2)

    def panel(self, area: Area, rim: Colour, width: float) -> None:
        self.fill(area.rounded(), PAPER, 0.92)
        self.edge(area.rounded(), rim, width)

    def finish(self) -> None:
        for at, line, colour, align in self._words:
            write(self.image, at, line, colour, align)
