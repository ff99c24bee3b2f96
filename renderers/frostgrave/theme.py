"""Frostgrave's colours: snow, grey stone and timber. The higher, the darker."""

from renderers.pictures.theme import Texture, Theme
from rules.core.geometry.board import Look

FROSTGRAVE = Theme(
    ground=("#b9cbdc", "#eef4f9"),
    texture=Texture.SNOW,
    frame="#142132",
    ink="#eef5fb",
    accent="#9fd4f5",
    paper="#f1f0ea",
    tints=(
        (Look.RUIN, "#77808f"),
        (Look.WALL, "#b0b8c5"),
        (Look.BUILDING, "#76839a"),
        (Look.FLOOR, "#b99b72"),
        (Look.BRIDGE, "#b99b72"),
        (Look.WOODS, "#2f5a50"),
        (Look.HEDGE, "#3f6356"),
        (Look.HILL, "#d5e3f1"),
        (Look.CRATER, "#aab8c9"),
        (Look.FOG, "#aeb4ee"),
        (Look.RUBBLE, "#8d95a2"),
        (Look.ROCK, "#7b8492"),
    ),
    high_tints=(
        (Look.WALL, 1.5, "#6d7788"),
        (Look.WALL, 3, "#39425a"),
        (Look.BUILDING, 3, "#39425a"),
        (Look.FLOOR, 3, "#63432a"),
        (Look.BRIDGE, 3, "#63432a"),
    ),
)
