"""How one game's pictures look. Colours are written "#rrggbb"."""

from dataclasses import dataclass
from enum import StrEnum

from renderers.pictures.colours import luminance
from renderers.pictures.fonts import Face
from renderers.pictures.scene import Hue
from rules.core.geometry.board import Look


class Texture(StrEnum):
    """The grain of open ground. It also weathers the terrain: snow lies on roofs, and paved towns have flat ones."""

    EARTH = "earth"
    GRASS = "grass"
    SNOW = "snow"
    PAVING = "paving"
    STARS = "stars"


_PAINTS = {
    Hue.SIDE_1: "#2273dc",
    Hue.SIDE_2: "#d92c35",
    Hue.SIDE_3: "#189a4a",
    Hue.SIDE_4: "#ec7409",
    Hue.MONSTER: "#9146d4",
    Hue.PRIZE: "#f7c933",
    Hue.NEUTRAL: "#c9cdd2",
    Hue.DANGER: "#ff3b4e",
    Hue.SPELL: "#12c8e6",
}
"""The same in every game, since the text marks each side with an emoji of its colour."""


@dataclass(frozen=True)
class Theme:
    ground: tuple[str, str] = ("#7d7a62", "#9a967a")
    """Open ground is mottled between this darker and lighter colour."""
    texture: Texture = Texture.EARTH
    frame: str = "#1d2026"
    """Behind the title, the edge letters and the key, and at the head of a card."""
    ink: str = "#f1ede2"
    """Text on the frame."""
    accent: str = "#d9b25f"
    """Rules and headings. It must show on the frame."""
    paper: str = "#f3eee1"
    """The body of a card. Its text is dark or light to suit."""
    tints: tuple[tuple[Look, str], ...] = ()
    """The main colour of any kind of terrain that should differ from the usual one."""
    high_tints: tuple[tuple[Look, float, str], ...] = ()
    """Its colour instead when its top is at least so high, lowest first."""
    title_face: Face = Face.SERIF

    @property
    def night(self) -> bool:
        """Whether the ground is dark, which dims the terrain and lights the street lamps."""
        return luminance(self.ground[1]) < 0.1

    @property
    def pale(self) -> bool:
        return luminance(self.ground[1]) > 0.4

    def paint(self, hue: Hue) -> str:
        return _PAINTS[hue]


DEFAULT_THEME = Theme()
