"""A map's walls in each game that has a board."""

from random import Random

import pytest
import shapely

from bot.registry import game_for
from bot.service.gm.map_uploads import import_map
from data.loader import load_content
from data.scenario_files import validated
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.levels import MoverType, levels
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.sight import sight
from rules.core.geometry.space import Body, at
from rules.core.geometry.terrain_index import terrain_index
from rules.core.simulation.scenario_trial import try_scenario
from rules.core.state.events import Moved
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.encounters import edge_middle, release
from rules.ghost_legions.battle.ground import Ground
from rules.nightmares.state import HUNTER
from tests.support.fuzzing.files import BOARD_GAMES
from tests.support.maps import box, map_file, played_on, rooms


def laid(game_id, fields, **others):
    plan = import_map(map_file(**fields)).plan
    scenario = {"name": "Keep", "game": game_id, "columns": plan.columns, "rows": plan.rows, "wall": plan.walls}
    return try_scenario(game_for(game_id), load_content(game_id), validated(scenario | others)).referee


def squares(referee, points):
    side = referee.state.board.square
    return [(x / side, y / side) for x, y in points]


def places(referee):
    return squares(referee, [piece.position.point for piece in referee.world.on_board()])


@pytest.mark.parametrize("game_id", BOARD_GAMES)
def test_a_wall_blocks_sight_and_no_move_crosses_it(game_id):
    walls = [[(0, 12), (9, 12)], [(15, 12), (24, 12)], [(7, 7), (17, 7)], [(7, 17), (17, 17)]]
    referee = laid(game_id, {"size": (24, 24), "walls": walls})
    board = referee.state.board
    north, south, east = (Body(at(x * board.square, y * board.square), 0.5, 2) for x, y in ((3, 9), (3, 15), (20, 9)))
    assert (sight(board, north, south).clear, sight(board, north, east).clear) == (False, True)
    events = (told.event for step in played_on(referee, 60) for told in step.told)
    # A charge that another figure leads is reported as a straight line, whichever way the commander walked.
    moves = [event for event in events if isinstance(event, Moved) and event.how != "charge"]
    legs = [leg for move in moves for leg in move.path.legs]
    routes = [shapely.LineString(squares(referee, [leg.start.point, leg.end.point])) for leg in legs]
    assert not shapely.intersects(routes, shapely.MultiLineString(walls)).any()
    assert routes or game_id == "freeform"


@pytest.mark.parametrize(
    "fields", [rooms(3, 3), {"size": (19, 19), "walls": [box(2, 2, 17, 17)]}], ids=["doors", "cave"]
)
def test_the_games_own_pieces_start_on_the_floor_and_not_in_the_rock(fields):
    inside = [min(point) > 2 and max(point) < 17 for point in places(laid("frostgrave", fields))]
    assert inside == [True] * 25


def test_a_crew_that_deploys_later_at_an_edge_arrives_inside_the_walls():
    referee = laid("nightmares", rooms(3, 3))
    while not referee.world.on_board(HUNTER):
        played_on(referee, 1)
    assert all(min(point) > 2 and max(point) < 17 for point in places(referee))


def test_a_creature_that_wanders_in_from_an_edge_arrives_inside_the_walls():
    referee = laid("frostgrave", rooms(3, 3))
    context = scratch(referee.game, referee.content, referee.state, scratch_dice(Random(0)))
    ((x, y),) = squares(referee, [release(context, "bear", edge_middle(context, 270)).position.point])
    assert (2 < x < 3, 8 < y < 11) == (True, True)


def test_enemies_on_either_side_of_a_wall_are_not_in_combat():
    referee = laid("frostgrave", {"size": (24, 24), "walls": [[(12, 0), (12, 24)]]})
    world = scratch(referee.game, referee.content, referee.state, scratch_dice(Random(0)))
    ground = levels(terrain_index(referee.state.board), MoverType(0.5, 1.25, Mobility()))[0]
    one, other = (next(piece for piece in world.on_board() if piece.owner == seat) for seat in ("p1", "p2"))
    for piece, side in ((one, -1), (other, 1)):
        piece.position = next(at(x, 8) for n in range(99) if ground.admits(x := 12 + side * n / 100, 8))
    assert opponents(world, one) == []
    other.position = at(one.position.x, 9)
    assert opponents(world, one) == [other]


def test_a_unit_moves_about_a_room_whose_door_is_too_narrow_for_it():
    walls = [[(6, 4), (4, 4), (4, 20), (20, 20), (20, 4), (6.4, 4)]]
    world = laid("ghost-legions", {"size": (24, 24), "walls": walls}).world
    unit = world.on_board()[0]
    for piece in world.on_board():
        piece.position = None
    ground = Ground(world, unit)
    assert ground.allows((30, 30))
    assert (ground.is_clear((30, 30), (20, 20)), ground.is_clear((30, 30), (30, 5))) == (True, False)


def test_nobody_starts_in_a_sealed_hut_on_an_open_map():
    referee = laid("frostgrave", {"size": (30, 30), "walls": [box(12, 12, 18, 18)]})
    assert not any(min(point) > 12 and max(point) < 18 for point in places(referee))


def test_a_deployed_band_stays_on_its_leaders_side_of_a_wall():
    fields = {"size": (24, 24), "walls": [[(12, 0), (12, 24)]]}
    referee = laid("frostgrave", fields, deploy=[{"player": 1, "at": "L5"}, {"player": 2, "at": "M20"}])
    sides = {(piece.owner, piece.position.x < 12) for piece in referee.world.on_board()}
    assert sides == {("p1", True), ("p2", False), (None, True)}


def test_the_games_own_terrain_is_kept_beside_the_walls_if_asked():
    bare, kept = (laid("frostgrave", rooms(3, 3), size="36x36", keep=keep).state.board for keep in ("pieces", "both"))
    assert set(bare.terrain) < set(kept.terrain)
