"""First place, and what each game's rosters take home from a game that is abandoned."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED, first_place
from rules.frostgrave.game import GAME as FROSTGRAVE
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.sitting.state import HIRING
from rules.ghost_front.battle.mental_health import KILLED
from rules.ghost_front.game import GAME as GHOST_FRONT
from rules.ghost_front.rosters.squad import Squad
from rules.nightmares.state import DOWN, Crew
from tests.support.nightmares.street import change, street
from tests.support.playtest import Playtest
from tests.support.postgame import band, sit, to_battle, veterans


@pytest.mark.parametrize(
    ("scores", "ending", "winners", "drawn"),
    [
        ("211", "time", "a", ""),
        ("220", "time", "", "ab"),
        ("111", "time", "", "abc"),
        ("0220", CALLED, "", "bc"),
        ("111", CALLED, "", ""),
        ("210", ABANDONED, "", ""),
    ],
)
def test_first_place(scores, ending, winners, drawn):
    assert first_place(dict(zip("abcd", scores, strict=False)), ending) == (tuple(winners), tuple(drawn))


def left(play, roster_type, **call):
    play.run(Conclude(**{"ending": ABANDONED} | call))
    return roster_type.model_validate(play.state.outcome.rosters["p1"])


def mission(players=1, **options):
    squad = GHOST_FRONT.rosters.ready(Playtest(GHOST_FRONT).content)[0].model_copy(deep=True)
    squad.hunters[1].trauma = 2
    return squad, Playtest(GHOST_FRONT).begin(players, rosters=[squad] * players, secondaries=False, **options)


def test_the_last_of_three_squads_loses_a_skirmish():
    _, play = mission(3, mode="skirmish")
    with play.arrange() as context:
        for side in list(context.state.sides.values())[:2]:
            side.captures.append(side.members[0])
    outcome = GHOST_FRONT.outcome(play.world, "time")
    assert (outcome.winners, outcome.drawn) == ((), ("p1", "p2"))


def test_one_hunters_win_is_the_teams_and_the_squads():
    _, play = mission(2)
    assert left(play, Squad, ending="scenario", winners=("p2",)).wins == 1
    assert play.state.outcome.winners == ("p1", "p2")


def test_an_abandoned_mission_heals_nobody_and_buries_its_dead():
    squad, play = mission()
    with play.arrange() as context:
        context.take_out(context.piece(context.state.sides["squad"].members[0]), KILLED)
        context.state.sides["squad"].earned.append(("a scan", 3))
    after = left(play, Squad)
    assert (after.fallen, after.hunters, after.analysis_points) == ([squad.hunters[0].name], squad.hunters[1:], 0)


@pytest.mark.parametrize("spell", ["animal-companion", "brew-potion"])
def test_what_was_cast_for_an_abandoned_game_is_undone(spell):
    warband = veterans(spell, apprentice=None)
    warband.soldiers[0].absent = True
    play = to_battle(warband, table=24)
    play.do("done", 20)
    assert play.state.brewed or len(play.state.warbands["p1"].soldiers) == 3
    play.do("done", seat="p2")
    assert left(play, Warband) == warband


def test_an_abandoned_post_game_pays_nothing_and_casts_nothing():
    report = {"abandoned": True, "down": ["Tom"]}
    play = sit(veterans("absorb-knowledge", "write-scroll", report=report, base="brewery"), 1)
    after = band(play)
    assert (play.state.phase, after.gold, after.experience, after.vault) == (HIRING, 500, 0, [])
    assert [soldier.name for soldier in after.soldiers] == ["Dick"]


def test_in_frostgrave_co_op_one_finders_win_is_everybodys():
    play = Playtest(FROSTGRAVE).begin(2, scenario="tutorial")
    assert FROSTGRAVE.awarded(play.world, "scenario", ("p2",)).winners == ("p1", "p2")


@pytest.mark.parametrize(("incident", "cases_lost", "next_incident"), [(2, 0, 2), (6, 1, 1)])
def test_a_crew_that_gives_up_keeps_its_fallen_and_gains_nothing(incident, cases_lost, next_incident):
    play = street(incident=incident)
    with play.arrange() as context:
        context.state.kept, context.state.clues, context.state.arcana = True, 3, 4
    change(play, "Ann", DOWN)
    crew = left(play, Crew, winners=())
    assert (crew.hunters[0].fallen, crew.arcana, crew.experience) == (True, 0, 0)
    assert (crew.cases_lost, crew.case.incident) == (cases_lost, next_incident)
