"""How one game's pictures look. Colours are written "#rrggbb"."""

from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class Paints:
    """A colour for each `Hue`."""

    side_1: str = "#2f7fe0"
    side_2: str = "#e0452f"
    side_3: str = "#1fa774"
    side_4: str = "#f08c1c"
    monster: str = "#9b4fd6"
    prize: str = "#f7c933"
    neutral: str = "#c9cdd2"
    danger: str = "#ff3b4e"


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
    paints: Paints = field(default_factory=Paints)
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
        colour: str = getattr(self.paints, hue.name.lower())
        return colour


DEFAULT_THEME = Theme()
