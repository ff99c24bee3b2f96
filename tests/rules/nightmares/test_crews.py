"""Crews as text, and the workshop."""

import pytest

from data.loader import load_content
from renderers.text import wording
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.nightmares.game import GAME
from rules.nightmares.refusals import BadCrewLine, CrewFault, ShortOf
from rules.nightmares.rosters.rules import CREWS
from rules.nightmares.state import Crew
from tests.support.nightmares.street import hunter, street
from tests.support.playtest import Playtest

CONTENT = load_content("nightmares")


def read(line):
    return CREWS.read(line, CONTENT, "Crew")


def sitting(rook=(), **fields):
    crew = CREWS.ready(CONTENT)[0].model_copy(update=fields)
    crew.hunters[0] = crew.hunters[0].model_copy(update=dict(rook))
    return Playtest(GAME.workshop).begin(rosters=[crew])


def test_the_ready_crew_is_three_wardens_a_weaver_and_a_wright():
    assert [each.calling for each in CREWS.ready(CONTENT)[0].hunters] == [*["warden"] * 3, "weaver", "wright"]


def test_a_line_reads_in_any_order_and_near_spelling():
    (kit,) = read(
        "\ufeff- Kit: shotgun; RANGED warden, body 8 mind d6 spirit D10, pack rat, dual weild, estates\r\n"
    ).hunters
    assert (kit.method, kit.body, kit.spirit, kit.ability) == ("ranged", 8, 10, "pack-rat")
    assert (kit.skills, kit.connection, kit.kit) == (["dual-wield"], "estates", ["shotgun"])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Warden, axe", "start with a name"),
        ("Kit: warden, bazooka", "bazooka"),
        ("Kit: axe", "Warden, Weaver or Wright"),
        ("Kit: wright, s", "could be"),
        ("Kit: warden, dual wield, bar brawler", "Dual Wield and Bar Brawler"),
    ],
)
def test_a_bad_line_is_refused_by_number(line, said):
    with pytest.raises(BadCrewLine) as refused:
        read(f"\n{line}")
    assert (text := wording("nightmares").refusal(refused.value)).startswith("Line 2")
    assert said in text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("weaver, chainsaw", "awkward"),
        ("warden, chainsaw, shotgun, knife", "slots"),
        ("warden, lure", "no-satchel"),
        ("wright, body 10 mind 6 spirit 8, lure, lure, lure, lure", "satchel"),
        ("warden, sherlock", "class"),
        ("warden, body 6", "dice"),
    ],
)
def test_an_illegal_hunter(line, why):
    faults = CREWS.problems(read(f"Kit: {line}"), CONTENT)
    assert [fault.why for fault in faults] == ["size", why]
    assert all(map(wording("nightmares").refusal, faults))


def test_a_fallen_hunter_comes_back_scarred_and_without_favors():
    play = sitting({"fallen": True}, incidents=1, arcana=10)
    with pytest.raises(CrewFault):
        play.do("done")
    play.do("revive Rook", 3, 4)
    rook = play.state.crew.hunters[0]
    assert (rook.scars, rook.favors, rook.connection) == (["cursed", "step-behind-the-veil"], [], "waterfront")
    play.do("cure Rook")
    play.do("done")
    assert [(line.currency, line.amount) for line in play.state.outcome.ledger] == [("arcana", -10)]
    assert play.state.crew.hunters[0].scars == ["step-behind-the-veil"]


def test_a_replacement_has_no_experience_and_can_be_shaped():
    play = sitting({"fallen": True, "perks": ["fleet"], "incidents": 2}, incidents=2)
    play.do("replace Rook")
    play.do("class Juno to Wright")
    juno = play.state.crew.hunters[0]
    assert (juno.calling, juno.perks, CREWS.problems(play.state.crew, CONTENT)) == ("wright", [], [])


def test_a_veteran_keeps_their_nature():
    with pytest.raises(Refusal):
        sitting({"incidents": 1}, incidents=1).do("ability Rook to Pack Rat")


def test_smaller_dice_shed_the_kit_that_no_longer_fits():
    play = sitting()
    play.do("attributes Rook to 6 8 10")
    assert play.state.crew.hunters[0].kit == ["axe", "pistol"]


def test_purchases_need_funds_and_stop_at_their_limits():
    play = sitting(incidents=1, experience=5, arcana=12, clues=1)
    with pytest.raises(ShortOf):
        play.do("advance Rook with fleet")
    play.do("upgrade Rook with honed-weapon+axe")
    assert "honed-weapon+axe" not in [
        each.arguments.get("purchase") for each in play.legal() if each.arguments.get("hunter") == "Rook"
    ]
    play.do("favor Rook with Academia")
    assert (play.state.crew.clues, play.state.crew.hunters[0].favors[-1]) == (0, "academia")


def test_esoterica_pass_through_the_stash_once_a_crew_has_a_history():
    play = sitting(incidents=1, stash=["bears-rage"])
    play.do("equip Rook with Bear's Rage")
    with pytest.raises(Refusal):
        play.do("equip Mara with Bear's Rage")
    play.do("unequip Rook of Bear's Rage")
    assert play.state.crew.stash == ["bears-rage"]


def test_a_line_that_names_one_favor_still_starts_with_two():
    # Line 95.
    assert read("Kit: warden, academia").hunters[0].favors == ["academia", "first-responders"]


def test_there_is_no_third_skill():
    # Line 57.
    crew = CREWS.ready(CONTENT)[0]
    crew.hunters[0].skills = ["bar-brawler", "marksman", "dual-wield"]
    assert [fault.why for fault in CREWS.problems(crew, CONTENT)] == ["skills"]


@pytest.mark.parametrize("mark", [{"fallen": True}, {"absent": True}, {"scars": ["cursed"]}])
def test_a_change_of_class_does_not_undo_a_loss(mark):
    # Lines 191, 639 and 643.
    with pytest.raises(Refusal):
        sitting(mark, incidents=1).do("class Rook to Wright")


def test_a_favor_that_was_spent_in_an_abandoned_incident_cannot_be_swapped_back():
    # Line 593: a Favor costs a spare Clue.
    play = street(None, hunter(favors=["academia", "affluent"], skills=["arcane-dominion"]))
    with play.arrange() as context:
        context.state.crew.hunters[0].favors.pop()
    play.edit(Conclude(ending=CALLED))
    crew = Crew.model_validate(play.state.outcome.rosters["p1"])
    with pytest.raises(Refusal):
        Playtest(GAME.workshop).begin(rosters=[crew]).do("swap-favor Ann to Academia")
