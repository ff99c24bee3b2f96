import random

import pytest
import shapely

from rules.core.geometry.board import Tag
from rules.core.geometry.sight import bodies_between, sight
from rules.core.geometry.space import Body, at
from tests.support.terrain import BUILDING, battlefield, board_with, box, figure, ruined_city

WEST, EAST = figure(5, 10), figure(15, 10)


@pytest.mark.parametrize(("height", "clear"), [(1, True), (1.5, False), (3, False)])
def test_a_wall_blocks_when_as_tall_as_the_figures_and_is_otherwise_cover(height, clear):
    wall = box("wall", 10, 5, 10.5, 15, height=height)
    view = sight(board_with(wall), WEST, EAST)
    assert (view.clear, view.blocker, view.cover) == ((True, None, (wall,)) if clear else (False, wall, ()))
    assert sight(board_with(wall), WEST, EAST, ignore={"wall"}).clear


def test_a_roof_sees_over_a_wall():
    board = board_with(box("tower", 3, 8, 5.5, 12, BUILDING, 6), box("wall", 10, 5, 10.5, 15, height=2))
    view = sight(board, figure(5, 10, 6, "tower"), EAST)
    assert (view.clear, view.crossed) == (True, ())


def test_a_floor_blocks_from_above_and_below_but_not_along():
    board = board_with(box("floor", 0, 0, 20, 20, (Tag.WALKABLE,), 0.2, base=2.8))
    upstairs = figure(5, 10, 3, "floor")
    for downstairs in (EAST, WEST):
        assert not sight(board, upstairs, downstairs).clear
        assert not sight(board, downstairs, upstairs).clear
    assert (
        sight(board, WEST, EAST)
        == sight(board, upstairs, figure(15, 10, 3, "floor"))
        == sight(board_with(), WEST, EAST)
    )


def test_a_screen_is_seen_into_and_out_of_but_not_through():
    woods = box("woods", 8, 5, 12, 15, (Tag.SCREEN, Tag.COVER))
    board, inside = board_with(woods), figure(10, 10)
    assert sight(board, WEST, EAST).blocker == woods
    assert (sight(board, WEST, inside).clear, sight(board, WEST, inside).cover) == (True, (woods,))
    assert (sight(board, inside, WEST).clear, sight(board, inside, WEST).cover) == (True, ())


def test_the_lookers_own_wall_is_not_cover():
    near, far = box("near", 5.5, 5, 6, 15, height=1), box("far", 14, 5, 14.5, 15, height=1)
    view = sight(board_with(far, near), WEST, EAST)
    assert (view.crossed, view.by_looker, view.by_target, view.cover) == ((near, far), {"near"}, {"far"}, (far,))


def test_flat_ground_obstructs_nothing_but_a_crater_shelters_whoever_is_in_it():
    mud, crater = box("mud", 8, 5, 16, 15, (Tag.DIFFICULT,), 0), box("crater", 9, 9, 11, 11, (Tag.COVER,), 0)
    assert sight(board_with(mud, crater), WEST, EAST).crossed == ()
    assert sight(board_with(mud, crater), WEST, figure(10, 10)).cover == (crater,)


def test_a_figure_half_behind_a_corner_is_seen_in_cover():
    wall = box("wall", 10, 9.8, 11, 15)
    view = sight(board_with(wall), WEST, EAST)
    assert (view.clear, view.cover) == (True, (wall,))


def test_bodies_between_are_those_on_the_line_at_its_height():
    others = [figure(10, 10.4), figure(10, 10.6), figure(17, 10), figure(10, 10, 3), WEST, EAST]
    assert bodies_between(WEST, EAST, others) == [0]


def test_sight_is_mutual():
    board, rng = ruined_city(1), random.Random(1)
    for _ in range(500):
        one, other = (figure(rng.uniform(9, 27), rng.uniform(9, 27), rng.choice((0, 2.5))) for _ in range(2))
        assert sight(board, one, other).clear == sight(board, other, one).clear


def test_sight_between_points_agrees_with_shapely():
    board, rng = battlefield(2), random.Random(2)
    tall = shapely.union_all(
        [shapely.Polygon(p.outline) for p in board.terrain if Tag.OPAQUE in p.tags and p.top > 1.5]
    )
    woods = [piece.id for piece in board.terrain if Tag.SCREEN in piece.tags]
    for _ in range(500):
        one, other = (Body(at(rng.uniform(0, 30), rng.uniform(0, 30)), 0, 1.5) for _ in range(2))
        line = shapely.LineString([one.position.point, other.position.point])
        assert sight(board, one, other, ignore=woods).clear == line.disjoint(tall)
