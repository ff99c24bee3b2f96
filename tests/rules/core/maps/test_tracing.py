"""Walls as terrain, judged against the lines in the file."""

import math
from itertools import pairwise
from random import Random

import pytest
import shapely

from bot.service.gm.map_uploads import import_map
from rules.core.geometry.board import Board
from rules.core.geometry.mover import Mover
from rules.core.geometry.sight import sight
from rules.core.geometry.space import Body, at
from rules.core.maps.notices import ScaleOutOfRange
from rules.core.maps.scale import board_size
from rules.core.maps.tracing import trace
from rules.core.model.refusals import OverLimit
from tests.support.maps import box, cave, map_file, rooms


class Laid:
    """Places are in the map's squares."""

    def __init__(self, scale=None, room=170, **fields):
        plan = import_map(map_file(**fields)).plan
        width, depth = board_size(plan, "in", scale)
        terrain, self.report = trace(plan, width, depth, "in", room)
        self.board, self.scale = Board(width=width, depth=depth, terrain=terrain), width / plan.columns

    def body(self, point, radius=0.0):
        return Body(at(point[0] * self.scale, point[1] * self.scale), radius, 1.25)

    def sees(self, one, other):
        return sight(self.board, self.body(one), self.body(other)).clear

    def route(self, one, other):
        path = Mover(self.board, self.body(one, 0.5), math.inf).to(self.body(other).position)
        return path and shapely.LineString([(x / self.scale, y / self.scale) for x, y in path.points])


def divided(*walls, **fields):
    return Laid(size=(12, 12), walls=walls, **fields)


@pytest.mark.parametrize("seed", range(12))
def test_sight_is_as_the_files_lines_have_it(seed):
    rng = Random(seed)
    size = rng.randint(10, 90), rng.randint(10, 90)

    def anywhere(beyond=0):
        return tuple(rng.uniform(-beyond, side + beyond) for side in size)

    walls = [[anywhere(4) for _ in range(rng.randint(2, 4))] for _ in range(rng.randint(2, 5))]
    laid = Laid(size=size, walls=walls, origin=(rng.uniform(-9, 9), rng.randint(-9, 9)))
    lines, corners = shapely.MultiLineString(walls), shapely.MultiPoint([point for wall in walls for point in wall])
    verdicts = set()
    for _ in range(150):
        one, other = anywhere(), anywhere()
        ray = shapely.LineString([one, other])
        if ray.distance(corners) > 0.3 and ray.boundary.distance(lines) > 0.3:
            verdicts.add(laid.sees(one, other))
            assert laid.sees(one, other) == ray.disjoint(lines)
    assert verdicts == {True, False}


@pytest.mark.parametrize(("seed", "scale"), list(enumerate([None, 1, 1, 0.7, 0.5, 2])))
def test_a_base_walks_through_every_door_and_no_wall(seed, scale):
    house = rooms(3, 2, seed, windows=True)
    laid = Laid(scale, **house)
    for door in house["doors"]:
        (x, y), upright = shapely.LineString(door).centroid.coords[0], door[0][0] == door[1][0]
        centres = [(x + side * 2.5, 4.5 + (y - 2) // 5 * 5) for side in (-1, 1)]
        if not upright:
            centres = [(4.5 + (x - 2) // 5 * 5, y + side * 2.5) for side in (-1, 1)]
        route = laid.route(*centres)
        assert route.length < 9
        assert route.distance(shapely.LineString(door)) < 1 / laid.scale
    assert laid.route((4.5, 4.5), (1, 1)) is None


def test_a_cave_of_thousands_of_points_fits_and_stays_sealed():
    fields, centres = cave(45, 30)
    laid, rim = Laid(**fields), shapely.MultiLineString(fields["walls"])
    assert sum(map(len, fields["walls"])) > 3000
    assert not laid.report.left_out
    assert laid.route(centres[0], centres[-1]).disjoint(rim)
    assert laid.route(centres[0], (0.6, 0.6)) is None
    assert not any(laid.sees(centre, corner) for centre in centres for corner in box(0, 0, 45, 45))


def test_a_closed_door_blocks_sight_except_for_whoever_stands_in_it():
    laid = divided([(6, 0), (6, 5)], [(6, 6), (6, 12)], doors=[[(6, 5), (6, 6)]])
    assert not laid.sees((2, 5.5), (10, 5.5))
    assert sight(laid.board, laid.body((5.9, 5.5), 0.5), laid.body((10, 5.5))).clear
    assert laid.route((2, 5.5), (10, 5.5)).length == pytest.approx(8, abs=0.01)


@pytest.mark.parametrize(("width", "passable"), [(0.75, False), (1, True)])
def test_an_open_portal_is_a_window_if_it_is_narrower_than_a_door(width, passable):
    laid = divided([(6, 0), (6, 5)], [(6, 5 + width), (6, 12)], open_portals=[[(6, 5), (6, 5 + width)]], scale=2)
    assert laid.sees((2, 5.4), (10, 5.4))
    assert bool(laid.route((2, 5.4), (10, 5.4))) == passable


def test_a_wall_that_is_drawn_through_its_door_is_cut_there():
    assert divided([(6, 0), (6, 12)], doors=[[(6.02, 5), (6.02, 6)]]).route((2, 5.5), (10, 5.5)).length < 8.1


def test_widening_a_door_across_a_corridor_leaves_the_corridors_walls_whole():
    laid = divided([(0, 5), (12, 5)], [(0, 6), (12, 6)], open_portals=[[(6, 5), (6, 6)]], scale=0.8)
    assert not any(laid.sees((x / 50, 3), (x / 50, 5.5)) for x in range(250, 350))


def test_no_sight_passes_a_crack_between_walls():
    laid = divided([(6, 0), (6, 5.96)], [(6, 6.04), (6, 12)], [(0, 9), (5.91, 9)], scale=6)
    assert not laid.sees((2, 6), (10, 6))
    assert not laid.sees((5.95, 7), (5.95, 11))


def test_an_object_is_solid_throughout():
    laid = divided(objects=[box(4, 4, 8, 8)])
    assert not laid.sees((2, 6), (10, 6))
    assert laid.route((2, 6), (10, 6)).length > 9
    assert not Mover(laid.board, laid.body((2, 6), 0.5), 99).can_stand(at(6, 6))


def test_squares_grow_for_a_base_to_pass_along_a_corridor_one_square_wide():
    corridor = [[(0, 5), (6, 5), (6, 12)], [(0, 6), (5, 6), (5, 12)]]
    assert (divided(corridor[0]).scale, divided(*corridor).scale) == (1, 1.5)
    assert all(divided(*corridor, scale=scale).route((1, 5.5), (5.5, 11)) for scale in (None, 1.2))
    assert (divided(*corridor).report.passage, divided(*corridor, scale=0.5).report.passage) == (None, 2.4)


def test_a_map_larger_than_any_board_shrinks_and_keeps_its_shape():
    plan = import_map(map_file((144, 36))).plan
    assert (board_size(plan, "in"), board_size(plan, "cm")) == ((72, 18), (182.88, 45.72))
    with pytest.raises(ScaleOutOfRange) as refusal:
        board_size(plan, "in", 1)
    assert refusal.value.most == 0.5


def test_past_the_limit_the_longest_walls_stay_and_the_rest_are_counted():
    laid = divided(*([(x, 1), (x, 1 + x)] for x in range(2, 11, 2)), doors=[[(1, 11), (2, 11)]], room=3)
    assert (laid.report.pieces, laid.report.left_out) == ({"wall": 3}, {"wall": 2, "door": 1})
    assert [laid.sees((x - 1, 2), (x + 1, 2)) for x in (2, 4, 6, 8, 10)] == [True, True, False, False, False]


def test_windows_become_wall_before_any_wall_is_left_out():
    points = [(6, y) for y in (0, 2, 2.7, 5, 5.7, 12)]
    lines = list(pairwise(points))
    laid = divided(*lines[::2], open_portals=lines[1::2], room=2)
    assert (laid.report.pieces, laid.report.left_out, laid.report.windows_walled) == ({"wall": 1}, {}, 2)


def test_a_tangle_is_refused():
    with pytest.raises(OverLimit, match="walls-cross"):
        Laid(size=(50, 50), walls=[[(n / 10, 0), (50 - n / 10, 50)] for n in range(500)])
