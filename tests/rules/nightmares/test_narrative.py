"""Scenes, deployment and sharing a crew."""

import pytest

from data.loader import load_content
from rules.core.geometry.layout import connected
from rules.nightmares.game import GAME
from rules.nightmares.refusals import Hindered, Unsuitable
from rules.nightmares.state import Case, Crew, Setting
from tests.support.nightmares.street import hunter, where
from tests.support.playtest import Playtest

WIN, LOSE = (4, 4, 4, 1, 1), (4, 4, 1, 1, 1)


def scene(ann=None, case=None, **options):
    """In the Suburbs, with Academia."""
    crew = Crew(name="Crew", hunters=[ann or hunter(), *map(hunter, ("Bo", "Cy", "Di", "Ed"))], case=case or Case())
    return Playtest(GAME).begin(rosters=[crew], faces=() if case else (1, 3, 2, 1), map="Parking Lot", **options)


def edges(play):
    points = [each.position.point for each in play.world.on_board("hunter")]
    return "".join("N" if y < 1 else "S" if y > 23 else "W" if x < 1 else "E" if x > 23 else "?" for x, y in points)


def test_two_wins_let_the_crew_pick_an_edge_and_adjust_until_it_acts():
    play = scene()
    play.do("challenge Physical", *WIN)
    play.do("challenge Charm", *WIN)
    play.do("deploy north")
    assert max(each.position.y for each in play.world.on_board("hunter")) == 4.5
    assert len(play.world.on_board("monster")) == 4
    with pytest.raises(Unsuitable):
        play.do("Ann: place 14,6")
    play.do("Ann: place 14,1")
    assert where(play) == (14, 1)
    play.do("Bo: done")
    with pytest.raises(Hindered):
        play.do("Ann: place 14,2")


def test_one_of_each_splits_the_crew_between_opposite_edges():
    play = scene(printed_mission=True)
    play.do("challenge Physical", *WIN)
    play.do("challenge Charm", *LOSE, 2)
    assert (edges(play), play.world.on_board("monster")) == ("EEEWW", [])


def test_two_losses_scatter_it_with_no_free_moves():
    play = scene()
    play.do("challenge Physical", *LOSE)
    play.do("challenge Charm", *LOSE)
    assert edges(play) == "NESWN"
    assert not any("free" in each.counters for each in play.world.on_board("hunter"))


def test_with_three_challenges_a_net_of_one_is_standard():
    play = scene(three_challenges=True)
    for method, faces in (("Physical", WIN), ("Charm", WIN), ("Reason", LOSE)):
        play.do(f"challenge {method}", *faces)
    assert play.state.deployment == "standard"


def test_a_connection_works_once_and_only_at_home():
    play = scene(hunter(connection="suburbs"))
    play.do("challenge Physical", *LOSE)
    play.do("challenge Charm", *LOSE)
    assert play.state.challenges == {"body": 1, "spirit": -1}


def test_favors_are_offered_only_where_they_would_turn_the_result():
    play = scene(hunter(favors=["affluent", "news-media", "academia"]))
    play.do("challenge Reason", 1, 1, 1, 1, 1)
    play.do("challenge Physical", *LOSE)
    play.answer("yes")
    assert play.state.challenges == {"mind": -1, "body": 1}
    assert play.state.crew.hunters[0].favors == ["affluent", "news-media"]


@pytest.mark.parametrize(("options", "result"), [({}, -1), ({"armour_penalty": 0}, 1)])
def test_protective_gear_hampers_a_challenge(options, result):
    play = scene(hunter("Ann", "protective-gear"), **options)
    play.do("challenge Physical", *WIN)
    assert play.state.challenges == {"body": result}


def test_the_homeless_network_wins_one_challenge_in_a_case():
    play = scene(hunter(favors=["homeless-network"] * 8), homeless_network=True)
    play.do("network Reason")
    assert (play.state.challenges, len(play.state.crew.hunters[0].favors)) == ({"mind": 1}, 4)
    with pytest.raises(Unsuitable):
        play.do("network Charm")


AGAIN = Case(setting=Setting(district="suburbs", organisation="academia", time="dusk"), deployment="complications")


def test_an_incident_fought_again_keeps_its_deployment():
    assert edges(scene(case=AGAIN)) == "NESWN"


@pytest.mark.parametrize(("weapon", "turns"), [("crossbow", 7), ("pistol", 6), ("chainsaw", 6)])
def test_a_quiet_crew_has_a_seventh_turn(weapon, turns):
    assert scene(hunter("Ann", "knife", weapon), AGAIN).state.last_turn == turns


def test_creepy_conditions_are_rolled_with_the_option():
    play = scene(creepy=True)
    play.do("challenge Physical", *LOSE)
    play.do("challenge Charm", *LOSE, 2)
    assert [effect.definition for effect in play.state.effects] == ["gloomy"]


def test_players_share_the_first_crew_and_need_not_wait_for_each_other():
    crews = [Crew(name="Ours", hunters=list(map(hunter, ("Ann", "Bo", "Cy"))), case=AGAIN), Crew(name="Unused")]
    play = Playtest(GAME).begin(rosters=crews)
    play.do("Ann: aim", 4)
    play.do("Bo: aim", 4, seat="p2")
    play.do("done")
    assert [[each.name for each in GAME.actors(play.world, seat)] for seat in ("p1", "p2")] == [["Cy"], ["Bo"]]


@pytest.mark.parametrize("name", [entry.name for entry in load_content("nightmares").of_kind("map")])
def test_every_site_on_a_map_can_be_walked_to(name):
    world = Playtest(GAME).begin(map=name).world
    quarters = [(6, 6), (18, 6), (18, 18), (6, 18)]
    assert connected(world.board, [each.position.point for each in world.on_board()] + quarters, 0.5)


def test_a_melee_weapon_is_quiet_unless_it_says_otherwise():
    # Line 560.
    content = load_content("nightmares")
    content = content.plus([content["knife"].changed(id="sabre", name="Sabre", profile={"slots": 1})])
    crew = Crew(name="Crew", hunters=[hunter("Ann", "sabre")], case=AGAIN)
    assert Playtest(GAME, content).begin(rosters=[crew]).state.last_turn == 7
