"""Stencils give the picture that a brush would."""

import pytest
from PIL import Image, ImageChops, ImageStat
from shapely.geometry import Point, Polygon

from renderers.pictures.brush import Brush
from renderers.pictures.stencils import Stencils

GROUND = Image.new("RGB", (120, 90), "#203040")
RING = Point(60, 45).buffer(30).difference(Point(60, 45).buffer(12))
STROKES = {
    "line": lambda pen, colour: pen.line([(10, 80), (50, 8), (110, 40)], colour, 5, 0.6),
    "disc": lambda pen, colour: pen.disc((40.5, 40), 22, colour),
    "circle": lambda pen, colour: pen.circle((60, 45), 30, colour, 4, 0.8),
    "fill": lambda pen, colour: pen.fill(RING, colour, 0.9),
    "edge": lambda pen, colour: pen.edge(RING, colour, 6),
    "wash": lambda pen, colour: pen.wash(Point(60, 45).buffer(14), colour, 0.8, blur=7),
    "half off the picture": lambda pen, colour: pen.disc((0, 90), 40, colour),
}


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


@pytest.mark.parametrize("stroke", STROKES.values(), ids=STROKES)
def test_a_stroke_matches_the_brush_in_each_colour_that_it_is_reused_for(stroke):
    for colour in ("#ffcc00", "#00ffee"):
        brush, stencils = Brush(GROUND), Stencils(GROUND.copy())
        stroke(brush, colour)
        stroke(stencils, colour)
        assert difference(stencils.image, brush.finish()) < difference(GROUND, brush.finish()) / 30


def test_an_empty_shape_paints_nothing():
    stencils = Stencils(GROUND.copy())
    stencils.fill(Polygon(), "#ffffff")
    assert stencils.image == GROUND
