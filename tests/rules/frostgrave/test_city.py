"""The generated board: crowded, of several storeys, and open to everyone on foot."""

import math
from random import Random
from statistics import mean

import pytest
import shapely

from rules.core.geometry.board import MAX_TERRAIN, Board, Look, Tag
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.shapes import gap_to, rounded
from rules.core.geometry.space import at
from rules.core.model.names import fold
from rules.frostgrave.battle.deployment import check_deployment, line_up
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.figures import WILD, figures, figures_of
from rules.frostgrave.game import GAME
from tests.support.frostgrave import ME, PAL, WALL, block, duel
from tests.support.frostgrave_city import (
    FIGURE,
    built_on,
    long_sight,
    out_of_reach,
    sight_between_zones,
    walks_to_the_middle,
    way,
)
from tests.support.playtest import Playtest


def laid(players=2, seed=0, **options):
    return Playtest(GAME).begin(players, seed=seed, run_on=False, **options)


@pytest.fixture(scope="module")
def worlds():
    return [laid(seed=seed).world for seed in range(500, 506)]


@pytest.fixture(scope="module")
def boards(worlds):
    return [world.board for world in worlds]


def test_the_measures_tell_a_bare_board_from_a_walled_one():
    bare = Board(width=36, depth=36)
    walled = bare.with_terrain([WALL.model_copy(update={"outline": ((0, 17), (36, 17), (36, 19), (0, 19))})])
    assert (long_sight(bare, Random(0), 50), built_on(bare)) == (1, 0)
    assert built_on(walled) == pytest.approx(2 / 36)
    # It cuts every line from north to south, and half of those from west to east.
    assert sight_between_zones(walled, Random(0), 600) == pytest.approx(0.25, abs=0.05)


def test_few_lines_of_sight_pass_18_inches(boards):
    assert mean(long_sight(board, Random(0), 400) for board in boards) < 0.04
    assert mean(sight_between_zones(board, Random(0), 400) for board in boards) < 0.015


@pytest.mark.parametrize(("table", "most"), [(24, 0.07), (48, 0.04)])
def test_the_smallest_and_largest_boards_are_crowded_too(table, most):
    boards = [laid(seed=seed, table=table).state.board for seed in (500, 501)]
    assert mean(long_sight(board, Random(0), 400) for board in boards) < most


def test_much_is_built_on_and_little_is_rough(boards):
    for board in boards:
        slow = [piece for piece in board.terrain if {Tag.DIFFICULT, Tag.WATER} & set(piece.tags)]
        assert built_on(board) > 0.3
        assert 0 < sum(shapely.Polygon(piece.outline).area for piece in slow) < 0.03 * 36 * 36


def test_every_board_differs_and_has_three_storeys(boards):
    assert len(set(boards)) == len(boards)
    for board in boards:
        assert {round(piece.top, 2) for piece in board.terrain if piece.look is Look.FLOOR} == {0, 2, 4}
        assert {round(piece.top, 2) for piece in board.terrain if Tag.WALKABLE in piece.tags} <= {2, 3, 4, 5}
    kinds = {piece.name.rstrip("0123456789 ") for board in boards for piece in board.terrain}
    assert kinds >= {"House", "Ruin", "Tower", "Walkway", "Wall", "Low wall", "Statue", "Rubble", "Pool"}


def test_stone_is_solid_cover(boards):
    stone = [piece for piece in boards[0].terrain if piece.look in (Look.WALL, Look.STATUE, Look.BUILDING, Look.RUBBLE)]
    assert stone
    assert all({Tag.COVER, Tag.HEAVY} <= set(piece.tags) for piece in stone)


def test_a_walkway_leads_between_two_buildings_with_no_climb(boards):
    walkways = [(board, piece) for board in boards for piece in board.terrain if piece.look is Look.BRIDGE]
    assert walkways
    for board, walkway in walkways:
        plank = shapely.Polygon(walkway.outline)
        level = [piece for piece in board.terrain if piece.top == walkway.top and piece.look is not Look.WALL]
        landings = [plank.intersection(shapely.Polygon(piece.outline)) for piece in level if piece is not walkway]
        start, *ends = [at(*each.centroid.coords[0], walkway.top) for each in landings if each.area]
        assert ends
        assert all(way(board, FIGURE.moved_to(start), [end], Mobility(climb=None)) for end in ends)


def test_the_largest_board_leaves_room_for_spells_and_names_each_piece_once():
    names = [fold(piece.name) for piece in laid(4, table=48).state.board.terrain]
    assert len(set(names)) == len(names) <= MAX_TERRAIN - 50
    assert max(map(len, names)) <= len("House 12 north wall")


def test_a_floor_and_a_wall_can_be_named_in_a_move():
    play = laid(1, scenario="reliquary")
    play.do("done")
    with play.arrange() as context:
        figures_of(context, "p1")[0].stats["move"] = 200
        for guard in figures(context):
            if guard.team == WILD:
                context.take_out(guard, "gone")
    play.do("Wz: move on House 1 floor")
    assert play.piece("Wz").position.surface == "house-1-floor"
    wall = next(piece for piece in play.state.board.terrain if piece.name.endswith(" north wall"))
    play.do(f"Wz: move to {wall.name}", run_on=False)
    assert gap_to(wall.outline, play.piece("Wz").body) < 0.05


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {}),
        (4, {"table": 48, "deployment": 2}),
        (3, {"scenario": "whiteout", "table": 30, "deployment": 9}),
        (4, {"scenario": "restless-crypt", "table": 24, "deployment": 9}),
        (2, {"scenario": "high-vaults"}),
        (4, {"scenario": "high-vaults", "table": 24}),
        (1, {"scenario": "reliquary"}),
        (4, {"scenario": "three-seals", "table": 24}),
        (2, {"scenario": "last-beacon"}),
        (3, {"scenario": "tutorial"}),
    ],
)
def test_everything_can_be_reached_and_treasure_carried_off(players, options):
    assert out_of_reach(laid(players, seed=500, **options).world) == []


def test_a_figure_that_a_vault_would_cover_stands_on_the_ground_in_its_zone():
    play = laid(seed=74, scenario="high-vaults", table=24)
    for seat in play.state.seats:
        for piece in figures_of(play.world, seat):
            check_deployment(play.world, seat, piece, piece.position)
            assert Mover(play.state.board, piece.body, 0).can_stand(at(*piece.position.point))


def test_a_warband_can_line_up_on_any_edge():
    play = laid(seed=500)
    for edge in (0, 90, 180, 270):
        with play.arrange() as context:
            context.state.edges = {"p1": edge, "p2": (edge + 180) % 360}
        spots = line_up(play.world, "p1", figures_of(play.world, "p1"))
        assert all(map(Mover(play.state.board, FIGURE, 0).can_stand, spots))


def test_no_edge_has_a_long_way_to_the_middle(worlds):
    walks = [walks_to_the_middle(world) for world in worlds]
    assert max(map(max, walks)) < 1.6
    assert max(map(mean, zip(*walks, strict=True))) < 1.3


@pytest.mark.parametrize("above", [block("Floor", 18, 24, 6, 6, 0.2, base=1.8), block("Tower", 18, 26, 3, 3, 4)])
def test_a_figure_put_where_another_stands_goes_beside_it_and_not_upstairs(above):
    play = duel(None, ME, PAL.but(x=30), terrain=[above])
    spot = free_spot(play.world, play.piece("Pal"), play.piece("Me").position)
    assert (spot.z, math.dist(spot.point, (18, 24))) == (0, pytest.approx(1, abs=0.02))


def test_a_corner_on_the_board_edge_is_stored_as_plain_zero():
    assert repr(rounded([(-0.001, 1)])[0][0]) == "0.0"
