"""The Points, Portals and Nexus, how an Incident ends, and what that does to the Case."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.geometry.space import at
from rules.nightmares.battle.mission import open_nexus
from rules.nightmares.events import GroupArrived
from rules.nightmares.game import GAME
from rules.nightmares.refusals import Unsuitable
from rules.nightmares.state import Crew
from tests.support.nightmares.street import AT_POINT, BESIDE, change, foe, hunter, next_turn, spawning, street
from tests.support.playtest import Playtest


def third_clue(**options):
    play = street(place=AT_POINT, **options)
    change(play, "Point 2", clues=1)
    change(play, "Point 3", clues=1)
    play.do("Ann: scan", 4)
    return play


def at_the_nexus(ann=None, **options):
    play = street(None, ann, **options)
    with play.arrange() as context:
        x, y = open_nexus(context).position.point
        context.piece("hunter-1").position = at(x + 1.5, y)
        context.state.clues = 4
    return play


def crew_after(play):
    return Crew.model_validate(play.state.outcome.rosters["p1"])


def last_turn(play, clues):
    with play.arrange() as context:
        context.state.round, context.state.clues = 6, clues
    next_turn(play)


def test_the_board_is_laid_out_as_ruled():
    world = street().world
    assert {each.position.point for each in world.on_board("point")} == {(8, 8), (16, 8), (16, 16), (8, 16)}
    assert {each.position.point for each in world.on_board("portal")} == {(1, 1), (23, 1), (23, 23), (1, 23)}


def test_the_nexus_opens_with_the_next_wave():
    play = third_clue()
    assert not play.state.nexus_opened
    events = spawning(play, 3)
    assert play.piece("Nexus").position.point == (18, 18)
    assert [event.site for event in events if isinstance(event, GroupArrived)] == ["Nexus", "Nexus"]


def test_as_printed_it_opens_at_once_and_can_be_rushed():
    assert third_clue(printed_mission=True).state.nexus_opened
    play = at_the_nexus(as_printed=True)
    for _ in range(3):
        play.do("Ann: close Nexus", 4)
    assert play.state.nexus_shut


def test_it_takes_one_success_a_turn_and_keeps_its_tallies():
    play = at_the_nexus()
    play.do("Ann: close Nexus", 1)
    play.do("Ann: close Nexus", 4)
    with pytest.raises(Unsuitable):
        play.do("Ann: close Nexus")
    next_turn(play)
    play.do("Ann: close Nexus", 4)
    assert play.piece("Nexus").counters == {"successes": 2, "failures": 1}


def test_three_failures_shut_it_and_bring_a_terror():
    play = at_the_nexus()
    for _ in range(3):
        play.do("Ann: close Nexus", 1)
    assert (play.state.nexus_shut, [each.name for each in play.world.on_board("monster")]) == (True, ["Wraith"])


@pytest.mark.parametrize(("options", "shut"), [({}, False), ({"printed_mission": True}, True)])
def test_arcane_dominion_gives_one_success(options, shut):
    play = at_the_nexus(hunter(skills=["arcane-dominion"]), **options)
    play.do("Ann: close Nexus")
    assert play.state.nexus_shut == shut


def test_arcana_comes_once_from_a_portal_which_closes_only_after_the_nexus_opens():
    play = street(place=(2, 1))
    play.do("Ann: extract Portal 1", 4)
    for order in ("extract", "close"):
        with pytest.raises(Unsuitable):
            play.do(f"Ann: {order} Portal 1")
    assert play.state.arcana == 3


def test_arcana_comes_once_a_turn_from_the_nexus_unless_unlimited():
    play = at_the_nexus()
    play.do("Ann: extract Nexus", 4)
    with pytest.raises(Unsuitable):
        play.do("Ann: extract Nexus")
    play = at_the_nexus(unlimited_arcana=True)
    play.do("Ann: extract Nexus", 4)
    play.do("Ann: extract Nexus", 4)
    assert play.state.arcana == 6


def test_a_task_banks_successes_at_a_penalty():
    play = street()
    with play.arrange() as context:
        context.add(GAME.spawn(context, context.content["skill-check"], at(*BESIDE), None))
    play.do("Ann: work", 5)
    play.do("Ann: work", 6)
    assert play.piece("Skill Check").counters["successes"] == 1


def test_a_small_crew_meets_a_wave_in_proportion():
    play = street(hunters=2, incident=2)
    spawning(play)
    assert len(play.world.on_board("monster")) == 2 + 2


def test_no_arrival_takes_the_name_of_a_creature_slain_in_that_turn():
    play = street(None, None, foe("crawler", BESIDE))
    with play.arrange() as context:
        context.piece(play.piece("Foe").id).name = "Crawler"
    play.do("Ann: hit Crawler", 4, 1)
    spawning(play)
    arrivals = [(each.name, each.label) for each in play.world.on_board("monster")]
    assert arrivals == [("Crawler 2", "V2"), ("Crawler 3", "V3"), ("Crawler 4", "V4"), ("Ghoul", "Ho")]


def test_a_win_pays_out_once_the_turn_is_over():
    play = at_the_nexus(hunter("Ann", "bears-rage", "bandages"))
    change(play, "Nexus", successes=2)
    play.do("Ann: use bear")
    play.do("Ann: extract Nexus", 4)
    play.do("Ann: close Nexus", 4)
    assert play.state.outcome is None
    next_turn(play)
    crew = crew_after(play)
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("nexus-closed", ("p1",))
    assert (crew.experience, crew.arcana, crew.clues, crew.case.incident) == (2 + 1, 3, 1, 2)
    assert crew.hunters[0].kit == ["bandages"]


@pytest.mark.parametrize(("clues", "incident"), [(1, 1), (2, 2)])
def test_two_clues_move_a_lost_case_on(clues, incident):
    play = street()
    last_turn(play, clues)
    assert (play.state.outcome.ending, play.state.outcome.winners) == ("out-of-time", ())
    assert crew_after(play).case.incident == incident


def test_the_fallen_await_the_workshop_and_a_recruit_covers_for_the_fled():
    play = street()
    change(play, "Ann", "down", health=0)
    with play.arrange() as context:
        context.take_out(context.piece("hunter-2"), "fled")
    play.run_on()
    crew = crew_after(play)
    assert (play.state.outcome.ending, crew.experience) == ("overrun", 0)
    assert [(each.fallen, each.absent) for each in crew.hunters] == [(True, False), (False, True)]
    crew.hunters[0].fallen = False
    assert [each.name for each in Playtest(GAME).begin(rosters=[crew]).world.in_play("hunter")] == ["Ann", "Juno"]


@pytest.mark.parametrize(("foes", "won"), [([], 1), ([foe("atrocity", (20, 3))], 0)])
def test_the_finale_needs_the_atrocity_dead_and_closes_the_case(foes, won):
    play = street(None, hunter(perks=["trained-body", "fleet"]), *foes, incident=6)
    with play.arrange() as context:
        context.state.kept = context.state.nexus_shut = True
    last_turn(play, 3)
    crew = crew_after(play)
    assert (crew.cases_won, crew.cases_lost, crew.case.incident, crew.hunters[0].perks) == (won, 1 - won, 1, ["fleet"])


def test_a_called_game_and_a_one_off_leave_the_crew_alone():
    called, one_off = street(), street(incident=3)
    called.edit(Conclude(ending=CALLED))
    last_turn(one_off, 3)
    assert (crew_after(called), one_off.state.outcome.rosters) == (called.state.as_brought, {})


def test_a_new_crew_is_advanced_for_a_late_incident():
    crew = Playtest(GAME).begin(incident=6).state.crew
    assert all(len(each.skills) == 2 for each in crew.hunters)
    assert sum(bool(each.scars) for each in crew.hunters) == 1
    assert max(crew.experience, crew.arcana) < 6


def test_a_gms_edit_of_health_fells_and_raises():
    play = street(None, None, foe("vermin", BESIDE))
    with play.arrange() as context:
        for piece in context.in_play("monster", "hunter")[::2]:
            piece.counters["health"] = 0
        GAME.reconcile(context)
        assert ("down" in context.piece("hunter-1").statuses, context.in_play("monster")) == (True, [])
        context.piece("hunter-1").counters["health"] = 1
        GAME.reconcile(context)
    assert "down" not in play.piece("Ann").statuses
