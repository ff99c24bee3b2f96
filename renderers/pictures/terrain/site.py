"""What a painter needs to paint one terrain piece, and the strokes that several of them share."""

from dataclasses import dataclass
from random import Random

from shapely.geometry.base import BaseGeometry

from renderers.pictures.brush import Brush
from renderers.pictures.colours import BLACK, RGB, Colour, shade
from renderers.pictures.outlines import Pose, courses, radial, scatter, shifted
from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.board import Terrain
from rules.core.geometry.space import Point

SNOW: RGB = (243, 248, 253)
TIMBER: RGB = (112, 82, 54)


@dataclass(frozen=True)
class Site:
    """One terrain piece, and what it is painted with.

    `random` is seeded by the piece, so that it looks the same on every turn and at every zoom.
    """

    brush: Brush
    piece: Terrain
    shape: BaseGeometry
    colour: RGB
    theme: Theme
    random: Random

    @property
    def snowy(self) -> bool:
        return self.theme.texture is Texture.SNOW

    @property
    def modern(self) -> bool:
        return self.theme.texture in (Texture.PAVING, Texture.STARS)

    def tone(self, amount: float = 0, spread: float = 0) -> RGB:
        """The piece's colour, lit or shadowed by `amount`, give or take `spread`."""
        return shade(self.colour, amount + self.random.uniform(-spread, spread))

    def scatter(self, spacing: float, shape: BaseGeometry | None = None) -> list[Pose]:
        return scatter(self.shape if shape is None else shape, spacing, self.random)

    def outline(self, shape: BaseGeometry | None = None) -> None:
        self.brush.edge(self.shape if shape is None else shape, self.tone(-0.75), 1.8)

    def weather(self, shape: BaseGeometry, cover: float = 0.35) -> None:
        """Paints drifted snow, or else grime."""
        if self.snowy:
            self.brush.mottle(shape, SNOW, 0.62, self.random, grain=44, cover=cover + 0.05, softness=0.42)
        else:
            self.brush.mottle(shape, self.tone(-0.7), 0.3, self.random, grain=30, cover=cover)

    def pave(self, shape: BaseGeometry, length: float, width: float, tone: float, *, across: bool = False) -> None:
        """Lays stones or planks over `shape`."""
        with self.brush.clipped(shape):
            self.brush.fill(shape, self.tone(tone - 0.4))
            for pose, fitted in courses(shape, length, width, across=across):
                self.brush.polygon(pose.box(length - 1.6, max(1, fitted - 1.6)), self.tone(tone, 0.1))

    def block(self, outline: list[Point], colour: Colour, height: float = 2.5) -> None:
        """A small raised thing with its shadow."""
        self.brush.polygon(shifted(outline, height), BLACK, 0.4)
        self.brush.polygon(outline, colour)
        self.brush.bevel(outline, min(height * 0.7, 2.2), 0.4)

    def stone(self, pose: Pose, size: float) -> None:
        outline = radial(pose.point, [size * self.random.uniform(0.7, 1.15) for _ in range(5)], pose.angle)
        self.block(outline, self.tone(0, 0.22), size * 0.45)
