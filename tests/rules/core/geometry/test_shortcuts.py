"""A search works on many points at once, leaves out what is far away and guesses low at climbs. None may mislead it."""

import math
from random import Random

import numpy as np
import pytest
import shapely

from rules.core.geometry import a_star, search
from rules.core.geometry.arrays import gaps, least_first, rounded
from rules.core.geometry.board import Tag
from rules.core.geometry.free_space import FreeSpace
from rules.core.geometry.levels import MoverType, levels
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.prism import near_segment
from rules.core.geometry.search_area import SearchArea
from rules.core.geometry.search_space import SearchSpace, SearchStart, cylinders
from rules.core.geometry.space import Body, at, gap, offset, touching
from rules.core.geometry.terrain_index import terrain_index
from rules.core.geometry.waypoints import board_waypoints, joined
from tests.support.terrain import battlefield, box, figure, ruined_city

MOBILITIES = [Mobility(), Mobility(max_fall=3, jump=4), Mobility(climb=1, water=None), Mobility(climb=None)]


def flooded(seed):
    river, bridge = box("river", 10, 0, 13, 30, (Tag.WATER,), 0), box("bridge", 9, 19, 14, 21, (Tag.WALKABLE,), 0)
    board = battlefield(seed)
    return board.with_terrain([*board.terrain, river, bridge])


@pytest.fixture(params=[flooded, ruined_city])
def board(request):
    return request.param(1)


def points_on(board, count, seed=0):
    rng = Random(seed)
    return np.array([complex(rng.uniform(0, board.width), rng.uniform(0, board.depth)) for _ in range(count)])


def test_an_array_is_rounded_as_each_number_would_be():
    points = [complex(step / 200, step / 1000 + 10) for step in range(2000)]
    assert rounded(np.array(points)).tolist() == [complex(round(p.real, 2), round(p.imag, 2)) for p in points]


@pytest.mark.parametrize("radius", [0.25, 1.5])
def test_a_level_says_the_same_of_many_points_as_of_each(board, radius):
    points = points_on(board, 1500)
    for level in levels(terrain_index(board), MoverType(radius, 1.25, Mobility(water=None))).values():
        near = level.proximity(points)
        for question in ("holds", "is_clear", "admits"):
            one, many = getattr(level, question), getattr(level, f"{question}_each")
            assert many(near).tolist() == [one(point.real, point.imag) for point in points.tolist()]


@pytest.mark.parametrize("radius", [0.25, 1.5])
@pytest.mark.parametrize("mobility", MOBILITIES)
def test_no_climb_costs_less_than_is_guessed(board, mobility, radius):
    found = board_waypoints(terrain_index(board), MoverType(radius, 1.25, mobility))
    every = joined(part for z in terrain_index(board).heights for part in found.on_level(z))
    assert every.size
    guess = abs(every["exit"] - every["entry"]) + found.height_cost(every["entry_z"], every["exit_z"])
    assert (guess <= every["toll"] + 1e-9).all()


def test_many_walks_cost_what_shapely_measures_for_each(board):
    ground = levels(terrain_index(board), MoverType(0.5, 1.25, Mobility(difficult=3, water=3)))[0]
    legal = [point for point in points_on(board, 1800).tolist() if ground.admits(point.real, point.imag)]
    starts, ends = np.array(legal[:600]).reshape(2, -1)
    lines = shapely.linestrings(np.stack((starts, ends), axis=1).view(float).reshape(-1, 2, 2))
    walls, slow = (
        shapely.union_all([shapely.Polygon(piece.outline) for piece in board.terrain if tags & set(piece.tags)])
        for tags in ({Tag.SOLID}, {Tag.DIFFICULT, Tag.WATER})
    )
    slow -= shapely.box(8.99, 18.99, 14.01, 21.01) & shapely.box(10, 0, 13, 30 * (board.terrain[-1].id == "bridge"))
    wanted = shapely.length(lines) + 2 * shapely.length(shapely.intersection(lines, slow))
    wanted[shapely.distance(lines, walls) < 0.48] = math.inf
    assert 10 < np.isfinite(wanted).sum() < 290
    assert ground.costs.of(starts, ends) == pytest.approx(wanted)


@pytest.mark.parametrize("mobility", MOBILITIES)
def test_a_walk_costs_the_same_without_the_ground_that_is_far_from_it(board, mobility):
    for level in levels(terrain_index(board), MoverType(0.5, 1.25, mobility)).values():
        for one, other in points_on(board, 60).reshape(-1, 2).tolist():
            walks = np.array([one, one]), np.array([other, (one + other) / 2])
            near = level.costs.among(level.costs.edges.near(one, other, abs(one - other)))
            assert near.of(*walks) == pytest.approx(level.costs.of(*walks))


@pytest.mark.parametrize("mobility", MOBILITIES)
def test_a_path_costs_the_same_however_many_waypoints_are_priced_at_once(board, mobility, monkeypatch):
    spots = [board.surfaces((point.real, point.imag))[-1] for point in points_on(board, 16).tolist()]
    movers = [Mover(board, figure(*spot.point, spot.z, spot.surface), 6, mobility) for spot in spots[::2]]
    costs = []
    for batch in (1, 10**5):
        monkeypatch.setattr(a_star, "_BATCH", batch)
        search.cheapest.cache_clear()
        costs.append([path and path.cost for path in map(Mover.to, movers, spots[1::2])])
    assert costs[0] == costs[1]
    assert any(costs[0])


def test_ruling_terrain_out_by_its_bounds_keeps_all_that_is_near_a_segment(board):
    prisms, points = terrain_index(board).prisms, [(point.real, point.imag) for point in points_on(board, 60)]
    shapes = [shapely.Polygon(prism.outline) for prism in prisms]
    for start, end in [*zip(points[::2], points[1::2], strict=True), *zip(points, points, strict=True)]:
        distances = shapely.distance(shapely.MultiPoint([start, end]).convex_hull, shapes)
        near = {prism for prism, away in zip(prisms, distances, strict=True) if away <= 0.75}
        assert near <= set(near_segment(prisms, start, end, 0.75)) < set(prisms)


def throng(board, seed):
    """A mover, and one figure with several others pressed round it."""
    rng = Random(seed)
    x, y = rng.uniform(3, 27), rng.uniform(3, 27)
    others = [figure(*offset((x, y), rng.uniform(0, 360), 1)) for _ in range(7)]
    return Mover(board, figure(1, 1), 1000, occupied=[figure(x, y), *others]), figure(x, y)


def test_skipping_the_rings_under_a_figure_changes_no_nearest_spot(board, monkeypatch):
    throngs = [throng(board, seed) for seed in range(30)]
    found = [mover.nearest_spot(target.position.point) for mover, target in throngs]
    monkeypatch.setattr(FreeSpace, "_depth_in_figures", lambda *_: 0)
    assert [mover.nearest_spot(target.position.point) for mover, target in throngs] == found


def test_with_no_room_beside_a_figure_no_approach_touches_it(board):
    throngs = [throng(board, seed) for seed in range(12)]
    full = [(mover, target) for mover, target in throngs if not mover.has_room_beside(target)]
    assert 0 < len(full) < len(throngs)
    assert not any(touching(mover.body.moved_to(mover.approach(target).end), target) for mover, target in full)


@pytest.mark.parametrize("mobility", MOBILITIES[:3])
def test_a_path_is_the_same_without_the_levels_that_are_far_from_it(board, mobility, monkeypatch):
    points = points_on(board, 25).tolist()
    spots = [board.surfaces((point.real, point.imag))[-1] for point in points]
    ends = [board.surfaces(board.clamp((point.real + 4, point.imag + 2), 0.5))[-1] for point in points]
    movers = [Mover(board, figure(*spot.point, spot.z, spot.surface), 6, mobility) for spot in spots]
    paths = list(map(Mover.to, movers, ends))
    monkeypatch.setattr(SearchArea, "_may_meet", lambda *_: True)
    search.cheapest.cache_clear()
    assert paths == list(map(Mover.to, movers, ends))
    assert any(path and path.climbed for path in paths)


def crowd_of(count, rng):
    return [
        Body(at(rng.uniform(0, 12), rng.uniform(0, 12), rng.choice((0, 0, 3))), rng.choice((0.25, 0.5, 1.5)), 1.25)
        for _ in range(count)
    ]


def test_the_gaps_between_many_bodies_are_those_between_each_pair():
    ones, others = crowd_of(20, Random(1)), crowd_of(7, Random(2))
    assert gaps(ones, others) == pytest.approx(np.array([[gap(one, other) for other in others] for one in ones]))


def test_equal_cells_come_row_by_row():
    matrix = np.array([[2.0, 1.0], [1.0, 0.0], [2.0, 1.0]])
    assert list(least_first(matrix)) == [(1, 1), (0, 1), (1, 0), (2, 1), (0, 0), (2, 0)]


def test_a_spot_is_vacant_just_when_it_is_clear_of_every_figure(board):
    crowd = [body for body in crowd_of(25, Random(3)) if not body.position.z]
    space = Mover(board, figure(20, 20), 6, occupied=crowd).free_space
    points = [(x / 7, y / 7) for x in range(100) for y in range(100)]
    clear = [all(math.dist(point, each.position.point) >= each.radius + 0.48 for each in crowd) for point in points]
    assert [space.is_vacant(*point, 0) for point in points] == clear


def test_a_walk_over_bare_ground_costs_its_length(board):
    others = cylinders(figure(point.real, point.imag) for point in points_on(board, 25, seed=1))
    bare = 0
    for start, stride in zip(points_on(board, 300), points_on(board, 300, seed=2), strict=True):
        end = start + (stride - start) / 8
        space = SearchSpace(
            SearchStart(
                terrain_index(board), MoverType(0.5, 1.5, Mobility(water=None)), at(start.real, start.imag), others
            )
        )
        if space.is_bare_up_to((end.real, end.imag)):
            bare += 1
            cost = space.costs(0).of(np.array([space.origin]), np.array([end]))
            assert cost.item() == pytest.approx(abs(end - space.origin))
    assert 0 < bare < 300
