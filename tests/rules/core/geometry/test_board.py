import math
import random

import pytest
import shapely
from pydantic import ValidationError

from rules.core.geometry import shapes
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.space import at
from rules.core.geometry.terrain_index import terrain_index
from rules.core.model.refusals import OverLimit
from tests.support.terrain import BUILDING, board_with, box, figure


@pytest.mark.parametrize(
    ("point", "name"), [((0, 0), "A1"), ((25, 27), "M14"), ((52, 2), "AA2"), ((72, 72), "AJ36"), ((-3, 99), "A36")]
)
def test_squares_are_lettered_eastward_and_numbered_southward(point, name):
    assert Board(width=72, depth=72).square_name(point) == name


def test_the_size_limit_is_converted_for_centimetres():
    assert Board(width=182, depth=120, unit="cm").columns == 91
    for size in ({"width": 73}, {"width": 184, "unit": "cm"}):
        with pytest.raises(ValidationError, match=r"side-too-long|too-many-squares"):
            Board(depth=30, **size)


@pytest.mark.parametrize("outline", [((0, 0), (2, 2), (2, 0), (0, 2)), ((0, 0), (1, 1), (2, 2)), ((1, 1),) * 3])
def test_an_outline_must_enclose_one_area(outline):
    with pytest.raises(ValidationError, match="outline-crosses-itself"):
        Terrain(id="x", name="x", look=Look.WALL, outline=outline)


def test_too_much_terrain_is_refused():
    with pytest.raises(OverLimit):
        board_with().with_terrain(box(str(number), 1, 1, 2, 2) for number in range(201))


def test_a_figure_settles_on_its_own_surface_or_the_one_below():
    house, loft = box("house", 0, 0, 4, 4, BUILDING, 2), box("loft", 0, 0, 4, 4, (Tag.WALKABLE,), 0.5, base=6)
    was = at(2, 2, 5, "loft")
    assert board_with(house, loft).settle(was) == at(2, 2, 6.5, "loft")
    assert board_with(house).settle(was) == at(2, 2, 2, "house")
    assert board_with().settle(was) == at(2, 2)
    assert [board_with(house, loft).level(at(2, 2, z)) for z in (0, 2, 6.5)] == [1, 2, 3]


def test_a_board_read_back_from_json_shares_its_survey_and_a_changed_one_does_not():
    board = board_with(box("wall", 1, 1, 2, 2))
    assert terrain_index(Board.model_validate_json(board.model_dump_json())) is terrain_index(board)
    assert terrain_index(board.model_copy(update={"terrain": ()})).prisms == ()


def test_shapes_have_the_size_asked_for():
    assert set(shapes.rectangle((5, 5), 4, 2, 90)) == {(4, 3), (6, 3), (6, 7), (4, 7)}
    assert shapely.Polygon(shapes.circle((5, 5), 2)).area == pytest.approx(math.pi * 4, rel=0.02)
    assert shapely.Polygon(shapes.teardrop((0, 5), 90, 8, 3)).bounds == pytest.approx((0, 3.5, 8, 6.5), abs=0.02)
    assert max(math.dist(point, (5, 5)) for point in shapes.blob((5, 5), 2, random.Random(1))) <= 2.01


def test_the_centre_of_an_l_is_inside_it():
    outline = ((0, 0), (9, 0), (9, 1), (1, 1), (1, 9), (0, 9))
    assert shapely.Polygon(outline).contains(shapely.Point(shapes.centre_of(outline)))


def test_touching_is_not_overlapping():
    outline = box("x", 0, 0, 4, 4).outline
    assert [shapes.overlaps(outline, figure(x, 2)) for x in (2, 4.4, 4.5)] == [True, True, False]
    assert shapes.gap_to(outline, figure(7, 8)) == 4.5


def test_terrain_at_goes_by_height():
    mud, floor = box("mud", 0, 0, 4, 4, (Tag.DIFFICULT,), 0), box("floor", 0, 0, 4, 4, (Tag.WALKABLE,), 0.2, 2.8)
    assert shapes.terrain_at(board_with(mud, floor), figure(2, 2)) == (mud,)
    assert shapes.terrain_at(board_with(mud, floor), figure(2, 2, 3, "floor")) == (floor,)
