"""The colour and shape of each side's tokens, the same in every game."""

from renderers.pictures.scene import Hue, Shape
from rules.core.state.pieces import MONSTERS

SIDES = {
    "p1": (Hue.SIDE_1, Shape.CIRCLE),
    "p2": (Hue.SIDE_2, Shape.SQUARE),
    "p3": (Hue.SIDE_3, Shape.CIRCLE),
    "p4": (Hue.SIDE_4, Shape.DIAMOND),
    "p5": (Hue.SIDE_1, Shape.SQUARE),
    "p6": (Hue.SIDE_2, Shape.CIRCLE),
    "p7": (Hue.SIDE_3, Shape.SQUARE),
    "p8": (Hue.SIDE_4, Shape.CIRCLE),
    MONSTERS: (Hue.MONSTER, Shape.SPIKED),
}
"""Each is drawn like the emoji that the macro `side_mark` gives it."""
_PRIZE = Hue.PRIZE, Shape.HEXAGON


def hue_of(side: str) -> Hue:
    return SIDES.get(side, _PRIZE)[0]


def shape_of(side: str) -> Shape:
    return SIDES.get(side, _PRIZE)[1]
