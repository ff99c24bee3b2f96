import math
from itertools import combinations

import pytest

from data.loader import load_content
from rules.core.model.refusals import UnknownName
from rules.core.offers.refusals import NotYourTurn
from rules.core.scenarios.loading import LoadScenario
from rules.core.scenarios.scenario import Scenario
from rules.ghost_legions import refusals
from rules.ghost_legions.events import BattleJoined
from rules.ghost_legions.game import GAME
from rules.ghost_legions.rosters.army import Army
from rules.ghost_legions.rosters.text import read_units
from tests.support.legions import formation_faults, members
from tests.support.playtest import Playtest

MAPS = ("crossroads", "old-abbey", "high-moor")


def begin(objectives=3, **options):
    """p1 wins the roll-off, and starts in the south."""
    return Playtest(GAME).begin(2, faces=(objectives, 6, 1), **({"map": "crossroads"} | options))


def army(play, text):
    return Army(name="Mine", units=read_units(play.content, text))


def depths(play, seat):
    edge = play.state.edges[seat]
    figures = [piece for piece in play.world.on_board("unit", "figure") if piece.owner == seat]
    along = [(piece.position.y if edge in ("north", "south") else piece.position.x, piece.radius) for piece in figures]
    return [(value if edge in ("north", "west") else 60 - value) + radius for value, radius in along]


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_d3_sets_the_objectives(count):
    points = [piece.position.point for piece in begin(count).world.on_board("objective")]
    assert (len(points), (30, 30) in points) == (count, count != 2)


@pytest.mark.parametrize("name", MAPS)
def test_the_largest_armies_deploy_legally_from_any_edge(name):
    play = Playtest(GAME)
    horde = army(play, "10 cavalry\n" * 8)
    play.begin(rosters=[horde, horde], faces=(3, 6, 1), map=name, points=800)
    assert 8 <= len(play.state.board.terrain) <= 10
    for edge in ("east", "north"):
        play.do(f"edge {edge}")
        assert formation_faults(play.state) == []
        assert max(depths(play, "p1") + depths(play, "p2")) <= 10.02
        points = [piece.position.point for piece in play.world.on_board("objective")]
        assert min(math.dist(*pair) for pair in combinations(points, 2)) >= 10
        assert all(24.98 <= point[edge == "north"] <= 35.02 for point in points)


def test_both_accept_at_once_and_then_the_battle_begins():
    play = begin()
    assert play.referee.waiting_on() == ("p1", "p2")
    play.do("done", seat="p2")
    with pytest.raises(refusals.NotYourChoice):
        play.do("edge west")
    play.do("done")
    assert play.state.round == 1


def test_as_printed_the_winner_deploys_first_and_places_first():
    play, order = begin(as_printed=True), []
    with pytest.raises(NotYourTurn):
        play.do("done", seat="p2")
    while not play.state.round:
        (seat,) = play.referee.waiting_on()
        order.append((seat, "objective" in {intent.verb for intent in play.legal(seat)}))
        play.do("done", seat=seat)
    assert order == [("p1", False), ("p2", False), ("p1", True), ("p2", True)]


def test_in_turn_the_winner_may_take_the_spot_proposed_for_the_loser():
    play = begin(deploy_in_turn=True)
    play.do("done")
    play.do("done", seat="p2")
    x, y = play.piece("Objective 3").position.point
    play.do(f"objective {x},{y}")
    assert play.piece("Objective 2").position.point == (x, y)
    assert math.dist(play.piece("Objective 3").position.point, (x, y)) >= 9.98


def test_a_unit_is_redeployed_whole_and_only_in_its_strip():
    play = begin()
    play.do("deploy Hussars at A20")
    assert all(figure.position.x < 9 for figure in members(play.state, play.piece("Hussars")))
    assert formation_faults(play.state) == []
    with pytest.raises(refusals.OutsideDeployment):
        play.do("deploy Hussars at A15")


@pytest.mark.parametrize(("place", "fault"), [("9,30", "edge"), ("45,36", "home"), ("35,30", "objective")])
def test_an_objective_keeps_its_distances(place, fault):
    with pytest.raises(refusals.BadObjectiveSpot) as refused:
        begin().do(f"objective {place}")
    assert refused.value.fault == fault


def test_home_objectives_by_option():
    play = begin(home_objectives=True)
    play.do("objective 30,50")
    assert play.piece("Objective 2").position.point == (30, 50)


def test_an_army_over_the_points_is_refused():
    play = Playtest(GAME)
    with pytest.raises(refusals.ArmyOverPoints):
        play.begin(rosters=[army(play, "Tank\n" * 4)] * 2)


def test_the_map_option_can_name_a_packs_map():
    built_in = load_content("ghost-legions")
    added = built_in["high-moor"].model_copy(update={"id": "bleak-fell", "name": "Bleak Fell"})
    play = Playtest(GAME, built_in.plus([added])).begin(2, map="Bleak Fell")
    assert play.last(BattleJoined).map == "Bleak Fell"
    with pytest.raises(UnknownName):
        Playtest(GAME).begin(2, map="Bleak Fell")


def resized_battle(size):
    play = begin(2)
    play.edit(LoadScenario(scenario=Scenario(name="Wide", game=GAME.id, size=size)))
    return play


def test_on_a_scenarios_own_board_units_deploy_by_its_edges():
    """Line 9."""
    play = resized_battle("90x75")
    play.do("deploy Hussars at 80,70")
    assert all(figure.position.y > 65 for figure in members(play.state, play.piece("Hussars")))
    with pytest.raises(refusals.OutsideDeployment):
        play.do("deploy Hussars at 30,55")
    play.do("edge east")
    assert all(unit.position.x > 80 for unit in play.world.on_board("unit") if unit.owner == "p1")


def test_on_a_scenarios_own_board_objectives_keep_from_its_edges():
    """Line 11."""
    play = resized_battle("90x75")
    play.do("objective 80,50")
    assert play.piece("Objective 1").position.point == (80, 50)
    with pytest.raises(refusals.BadObjectiveSpot):
        play.do("objective 81,50")


def test_a_small_board_still_has_room_for_objectives():
    play = resized_battle("45x30")
    play.do("edge east")
    points = [piece.position.point for piece in play.world.on_board("objective")]
    assert [10 <= x <= 35 and 10 <= y <= 20 for x, y in points] == [True, True]
