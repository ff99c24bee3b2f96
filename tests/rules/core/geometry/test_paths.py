import math
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import shapely

from rules.core.geometry.board import Tag
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.path_crossings import crosses_terrain, first_within
from rules.core.geometry.space import at, gap, touching
from tests.support.terrain import BUILDING, WALL, battlefield, board_with, box, figure, ruined_city

HOUSE = box("house", 10, 5, 14, 15, BUILDING, 3)
ROOF = at(12, 10, 3, "house")
PEN = (box("n", 18, 5, 26, 6), box("s", 18, 14, 26, 15), box("w", 18, 5, 19, 15), box("e", 25, 5, 26, 15))


def mover(*terrain, start=None, allowance=6, obstacles=(), occupied=(), **mobility):
    return Mover(board_with(*terrain), start or figure(5, 10), allowance, Mobility(**mobility), obstacles, occupied)


def test_open_ground_is_crossed_in_a_straight_line_whatever_the_allowance():
    path = mover().to(at(17, 15))
    assert (path.points, path.cost, path.length) == (((5, 10), (17, 15)), 13, 13)
    assert Path.model_validate_json(path.model_dump_json()) == path


def test_a_wall_is_rounded_by_two_tangents_and_two_arcs():
    tangent, arc = math.sqrt(50 - 0.25), 0.5 * (math.pi / 4 + math.asin(0.5 / math.sqrt(50)))
    assert mover(box("wall", 10, 5, 11, 15)).to(at(16, 10)).cost == pytest.approx(2 * (tangent + arc) + 1, abs=0.1)


@pytest.mark.parametrize(("width", "passes"), [(1.15, True), (0.9, False)])
def test_a_door_must_be_wider_than_the_base(width, passes):
    halves = box("a", 10, 0, 11, 20), box("b", 10, 20 + width, 11, 30)
    assert (mover(*halves).to(at(16, 10)) is not None) == passes


def test_difficult_ground_costs_double_and_cuts_the_move_short():
    slowed = mover(box("mud", 7, 0, 12, 30, (Tag.DIFFICULT,), 0))
    assert slowed.to(at(15, 10)).cost == 15
    assert slowed.toward(at(15, 10)).end == at(9, 10)


def test_water_is_waded_or_crossed_by_the_bridge():
    river, bridge = box("river", 10, 0, 12, 30, (Tag.WATER,), 0), box("bridge", 9, 19, 13, 21, (Tag.WALKABLE,), 0)
    assert mover(river, water=3).to(at(17, 10)).cost == 16
    assert mover(river, water=None).to(at(17, 10)) is None
    path = mover(river, bridge, water=None).to(at(17, 10))
    assert path.cost == pytest.approx(2 * math.hypot(5, 9) + 2, abs=0.1)
    over = mover(river, bridge, start=figure(5, 20)).to(at(17, 20))
    crossed = [crosses_terrain(board_with(river, bridge), over, 0.5, [tag]) for tag in (Tag.WALKABLE, Tag.WATER)]
    assert crossed == [True, False]


def test_climbing_costs_its_height_and_is_never_left_half_done():
    path = mover(HOUSE).to(ROOF)
    assert (path.climbed, path.end) == (3, ROOF)
    assert path.cost == pytest.approx(4.5 + 6 + 1.95, abs=0.15)
    foot = mover(HOUSE).toward(ROOF).end
    assert (foot.x, foot.z) == (pytest.approx(9.5, abs=0.03), 0)
    assert mover(HOUSE, start=figure(*foot.point)).toward(ROOF).end.surface == "house"
    assert mover(HOUSE, climb=None).to(ROOF) is None
    assert mover(HOUSE, max_climb=2).to(ROOF) is None


def test_a_short_drop_is_taken_rather_than_climbed():
    upstairs = figure(12, 10, 3, "house")
    dropped, climbed = (mover(HOUSE, start=upstairs, max_fall=limit).to(at(5, 10)) for limit in (3, 2))
    assert (dropped.fallen, dropped.climbed, climbed.fallen, climbed.climbed) == (3, 0, 0, 3)


@pytest.mark.parametrize(("jump", "kinds"), [(4, {"walk", "jump"}), (2, {"walk", "climb"})])
def test_a_gap_between_roofs_is_jumped_if_narrow_enough(jump, kinds):
    roofs = mover(HOUSE, box("barn", 17, 5, 21, 15, BUILDING, 3), start=figure(12, 10, 3, "house"), jump=jump)
    assert {leg.kind for leg in roofs.to(at(19, 10, 3, "barn")).legs} == kinds


def test_a_floor_is_walked_under_and_storeys_are_climbed_in_turn():
    floors = [box(f"floor{top}", 10, 5, 14, 15, (Tag.WALKABLE,), 0.2, top - 0.2) for top in (3, 6)]
    assert mover(*floors).to(at(20, 10)).cost == 15
    assert mover(*floors, max_climb=3).to(at(12, 10, 6, "floor6")).climbed == 6


def test_a_floor_that_lies_off_the_board_is_no_hindrance():
    beyond = box("beyond", -9, 5, -4, 15, BUILDING, 1)
    assert mover(beyond, HOUSE, jump=4).to(ROOF).cost == pytest.approx(4.5 + 6 + 1.95, abs=0.15)


def test_fliers_and_ghosts_go_straight_but_stop_only_where_they_can_stand():
    tower = box("tower", 10, 5, 14, 15, WALL)
    for way in ("flies", "phases"):
        assert mover(tower, **{way: True}).to(at(20, 10)).cost == 15
        assert mover(tower, **{way: True}).toward(at(20, 10)).end.x == pytest.approx(9.5, abs=0.06)


def test_danger_is_skirted_only_when_the_figure_still_arrives():
    fire = box("fire", 7, 9, 9, 11, (Tag.DANGEROUS,), 0)
    for allowance, crossed in ((9, False), (6, True)):
        wary = mover(fire, allowance=allowance, avoids=(Tag.DANGEROUS,))
        assert crosses_terrain(wary.board, wary.to(at(11, 10)), 0.5, [Tag.DANGEROUS]) is crossed


def test_friends_are_passed_through_and_enemies_are_not():
    other = figure(8, 10)
    assert mover(occupied=[other]).to(at(11, 10)).cost == 6
    around = 2 * (math.sqrt(8) + math.asin(1 / 3))
    assert mover(obstacles=[other]).to(at(11, 10)).cost == pytest.approx(around, abs=0.06)
    assert mover(occupied=[other]).to(at(8.5, 10)) is None
    assert mover(occupied=[other], allowance=3).toward(at(11, 10)).end.x == pytest.approx(7, abs=0.06)


def test_approach_stops_in_contact_at_the_gap_or_where_the_move_runs_out():
    target = figure(10, 10)
    assert mover().approach(target).end == at(9, 10)
    assert mover().approach(target, stop_at=2).end == at(7, 10)
    assert mover(allowance=1).approach(target).end == at(6, 10)
    assert mover().approach(target, stop_at=8) == Path.stay(at(5, 10))


def test_approach_finds_a_free_part_of_the_rim():
    target, friend = figure(10, 10), figure(9, 10)
    arrived = figure(*mover(obstacles=[target], occupied=[friend]).approach(target).end.point)
    assert touching(arrived, target)
    assert math.dist(arrived.position.point, (9, 10)) >= 0.98


def test_what_cannot_be_reached_is_approached_as_nearly_as_possible():
    assert mover(*PEN, allowance=30).approach(figure(21, 10)).end.point == pytest.approx((17.5, 10), abs=0.3)


def test_a_figure_inside_a_wall_can_get_out():
    assert mover(box("wall", 4, 5, 5.2, 15)).toward(at(9, 10)).end == at(9, 10)


def test_away_from_goes_straight_or_along_the_edge():
    assert mover().away_from((5, 8)).end == at(5, 16)
    assert math.dist(mover(start=figure(0.5, 10)).away_from((3, 10)).end.point, (3, 10)) > 6.3


def test_a_push_stops_at_walls_figures_and_edges():
    wall, edge, free = mover(HOUSE).straight(90, 9), mover().straight(270, 9), mover().straight(180, 9)
    assert (wall.end.x, wall.blocked, wall.hit_edge) == (pytest.approx(9.5, abs=0.021), True, False)
    assert (edge.end, edge.blocked, edge.hit_edge) == (at(0.5, 10), False, True)
    assert (free.end, free.blocked, free.hit_edge) == (at(5, 19), False, False)
    assert mover(obstacles=[figure(8, 10)]).straight(90, 9).end.x == pytest.approx(7, abs=0.021)


def test_a_push_off_a_roof_is_a_fall():
    path = mover(HOUSE, start=figure(12, 10, 3, "house")).straight(90, 2.1)
    assert (path.fallen, path.end.z, path.end.x) == (3, 0, pytest.approx(14.5, abs=0.06))


def test_first_within_cuts_the_path_where_it_comes_near():
    path, body = mover().to(at(25, 10)), figure(5, 10)
    cut = first_within(path, body, figure(15, 13), 4)
    assert (cut.end, cut.cost) == (at(11, 10), 6)
    assert first_within(path, body, figure(15, 13), 1.9) is None
    assert first_within(path, body, figure(15, 10, 3), 2) is None
    assert first_within(path, body, figure(5, 12), 1) == Path.stay(body.position)


def test_crossing_terrain_counts_the_whole_base():
    grazed, missed = box("a", 8, 10.3, 9, 12, (Tag.DANGEROUS,), 0), box("b", 8, 8, 9, 9.4, (Tag.DANGEROUS,), 0)
    path = mover().to(at(15, 10))
    assert [crosses_terrain(board_with(piece), path, 0.5, [Tag.DANGEROUS]) for piece in (grazed, missed)] == [
        True,
        False,
    ]


def scattered_mover(board, rng, mobility):
    bodies = []
    while len(bodies) < 7:
        surface = rng.choice(board.surfaces((rng.uniform(1, board.width - 1), rng.uniform(1, board.depth - 1))))
        body = figure(*surface.point, surface.z, surface.surface)
        if Mover(board, body, 0, mobility, bodies).can_stand(body.position):
            bodies.append(body)
    return Mover(board, bodies[0], rng.uniform(1, 12), mobility, bodies[1:4], bodies[4:])


def assert_legal(moving, path):
    assert path.cost <= moving.allowance + 0.02
    assert moving.can_stand(path.end)
    assert moving.board.settle(path.end) == path.end
    assert all(one.end == other.start for one, other in pairwise(path.legs))
    for leg in (leg for leg in path.legs if leg.kind == "walk"):
        line, z = shapely.LineString([leg.start.point, leg.end.point]), leg.start.z
        walls = [p for p in moving.board.terrain if Tag.SOLID in p.tags and p.base < z + 1.5 and p.top > z]
        assert all(line.distance(shapely.Polygon(piece.outline)) > 0.46 for piece in walls)
        enemies = [body for body in moving.obstacles if body.position.z == z]
        assert all(line.distance(shapely.Point(body.position.point)) > 0.96 for body in enemies)
        floors = [shapely.Polygon(p.outline) for p in moving.board.terrain if Tag.WALKABLE in p.tags and p.top == z]
        assert not z or shapely.union_all(floors).buffer(0.04).covers(line)


@pytest.mark.parametrize("make", [battlefield, ruined_city])
@pytest.mark.parametrize(
    "mobility", [Mobility(), Mobility(climb=None), Mobility(jump=4, max_fall=3), Mobility(flies=True)]
)
def test_every_move_is_legal(make, mobility):
    board, rng = make(3), random.Random(3)
    for _ in range(6):
        moving = scattered_mover(board, rng, mobility)
        target = moving.obstacles[0]
        assert_legal(moving, moving.approach(target, rng.choice((0, 3))))
        assert_legal(moving, moving.away_from(target.position.point))
        assert_legal(moving, moving.straight(rng.uniform(0, 360), max(0, moving.allowance - 1.1)))
        spots = moving.reachable(8)
        assert spots == moving.reachable(8)
        for spot in spots:
            assert_legal(moving, moving.to(spot))


@pytest.mark.parametrize("seed", range(2))
def test_paths_are_as_short_as_a_brute_force_finds(seed):
    board, rng = battlefield(seed), random.Random(seed)
    solids = shapely.union_all([shapely.Polygon(piece.outline) for piece in board.terrain if Tag.SOLID in piece.tags])
    grown, barrier = solids.buffer(0.51, quad_segs=5), solids.buffer(0.48)
    shapely.prepare(barrier)
    ends = [at(rng.uniform(1, 29), rng.uniform(1, 29)).point for _ in range(16)]
    ends = [end for end in ends if solids.distance(shapely.Point(end)) > 0.52]
    nodes = np.array([*ends, *shapely.get_coordinates(grown)])
    pairs = np.stack(np.broadcast_arrays(nodes[:, None], nodes[None]), axis=2)
    lengths = np.linalg.norm(nodes[:, None] - nodes[None], axis=2)
    costs = np.where(shapely.intersects(barrier, shapely.linestrings(pairs)), np.inf, lengths)
    for middle in range(len(nodes)):
        costs = np.minimum(costs, costs[:, middle, None] + costs[middle])
    for one, start in enumerate(ends):
        walker = Mover(board, figure(*start), 6, Mobility(difficult=1, climb=None))
        for other, end in enumerate(ends[:one]):
            assert walker.to(at(*end)).cost == pytest.approx(costs[one, other], rel=0.01, abs=0.03)


def test_threads_sharing_a_board_find_the_same_paths():
    board, rng = battlefield(5), random.Random(5)
    movers = [scattered_mover(board, rng, Mobility(climb=3)) for _ in range(12)]

    def chase(moving):
        return moving.approach(moving.obstacles[0])

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(chase, movers))
    assert together == [chase(moving) for moving in movers]
    assert any(gap(moving.body, moving.body.moved_to(path.end)) for moving, path in zip(movers, together, strict=True))
