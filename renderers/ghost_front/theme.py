"""The colours of Ghost Front."""

from renderers.pictures.fonts import Face
from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.board import Look

THEME = Theme(
    ground=("#4f4a3e", "#7d7561"),
    texture=Texture.EARTH,
    frame="#191b18",
    ink="#e9e4d2",
    accent="#8fe0b8",
    paper="#e8dfc6",
    title_face=Face.BOLD,
    tints=((Look.WOODS, "#4c5738"), (Look.HEDGE, "#4a5636"), (Look.BUILDING, "#85523f"), (Look.WATER, "#41626a")),
)
