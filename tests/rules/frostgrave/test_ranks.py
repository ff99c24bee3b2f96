"""The limits on a warband's ranks, on every route by which a figure joins. Numbers are lines of the rulebook."""

import pytest

from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED
from rules.core.model.refusals import Refusal
from rules.frostgrave.figures import figures_of
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Warband
from tests.support.postgame import band, member, sit, things, to_battle, veterans

KENNEL = {"base": "crypt", "resources": ["kennel"]}


def squad(number, profile="thug", **fields):
    return [member(f"{profile} {index}", profile, **fields) for index in range(number)]


def lone(spell, soldiers, **fields):
    return veterans(spell, school="witch", apprentice=None, soldiers=soldiers, **fields)


def home(play, ending=CALLED):
    play.run(Conclude(ending=ending))
    return Warband.model_validate(play.state.outcome.rosters["p1"])


def on_board(play):
    return [piece.profile for piece in figures_of(play.world, "p1") if piece.kind not in ("wizard", "apprentice")]


def refused(play, order):
    with pytest.raises(WarbandFault) as caught:
        play.do(order)
    return caught.value.why


@pytest.mark.parametrize("profile", ["thug", "infantryman"])
def test_a_kennel_takes_a_wolf_above_eight_soldiers(profile):
    """236"""
    play = to_battle(lone("animal-companion", squad(8, profile), **KENNEL), table=24)
    play.do("done", 10)
    assert on_board(play) == [each.profile for each in home(play).soldiers] == [profile] * 8 + ["wolf"]


def test_a_kennelled_hound_leaves_its_place_to_a_construct():
    play = to_battle(lone("animate-construct", squad(7, "infantryman") + squad(1, "war-hound"), **KENNEL), table=24)
    play.do("done", 20)
    assert (len(on_board(play)), home(play).soldiers[-1].profile) == (9, "medium-construct")


def test_at_an_inn_a_ninth_joins_but_does_not_play():
    """219"""
    play = to_battle(lone("animal-companion", squad(8), base="inn"), table=24)
    play.do("done", 10)
    assert (on_board(play), [each.profile for each in home(play).soldiers][8:]) == (["thug"] * 8, ["bear"])


def test_a_wounded_soldiers_place_is_not_free():
    play = to_battle(lone("animal-companion", squad(7) + squad(1, "thief", absent=True)), table=24)
    play.do("done")
    assert (len(on_board(play)), len(home(play).soldiers)) == (7, 8)


@pytest.mark.parametrize(("ending", "vault", "last"), [(CALLED, ["boots-of-speed"], "bear"), (ABANDONED, [], "knight")])
def test_any_soldier_may_be_named_to_make_way_and_its_item_is_kept(ending, vault, last):
    """163"""
    play = to_battle(lone("animal-companion", [*squad(7), member("Bors", "knight", "boots-of-speed")]), table=24)
    play.do("prepare animal companion")
    play.answer("Bear")
    play.answer("Bors", 10)
    after = home(play, ending)
    assert (after.vault, after.soldiers[7:][0].profile, len(after.soldiers)) == (things(*vault), last, 8)


def test_a_companion_has_the_brewerys_will_in_its_first_game():
    """229, 399 and 585."""
    play = to_battle(lone("animal-companion", [], base="brewery"), table=24)
    play.do("prepare animal companion")
    play.answer("Wolf", 10)
    assert play.world.stat(play.piece("Wolf"), "will") == 3 + 1


def test_a_companion_at_home_is_still_its_casters_one():
    """399"""
    play = to_battle(lone("animal-companion", squad(1, "bear", effects=["companion"], absent=True)), table=24)
    play.do("done")
    assert len(home(play).soldiers) == 1


def test_the_apprentices_companion_leaves_the_wizard_free_to_have_one():
    play = to_battle(veterans("animal-companion", school="witch"), table=24)
    play.do("done", 1, 12)
    again = to_battle(home(play).model_copy(update={"unsettled": []}), table=24)
    again.do("done", 10)
    assert on_board(again).count("bear") == 2


def test_a_real_game_cannot_give_a_caster_a_second_companion():
    play = sit(lone("animal-companion", squad(1, "bear", effects=["companion"])), real_table=True)
    play.do("record")
    with pytest.raises(Refusal):
        play.do("made wolf")


def test_the_bone_binders_zombie_stays_outside_the_limit():
    """1581"""
    warband = lone("raise-zombie", squad(8), vault=things("pits-book-of-the-bone-binder"))
    play = to_battle(warband, table=24, books="pits")
    play.do("done", 20)
    after = home(play).model_copy(update={"unsettled": []})
    assert ([each.profile for each in after.soldiers][8:], GAME.rosters.problems(after, play.content)) == (
        ["zombie"],
        [],
    )
    assert len(on_board(to_battle(after, table=24, books="pits"))) == 9


def test_a_construct_hound_may_be_kennelled():
    """707"""
    play = sit(veterans(soldiers=squad(8), **KENNEL), books="fireheart")
    play.do("hire construct hound")
    assert (len(band(play).soldiers), refused(play, "hire war hound")) == (9, "soldiers")


def test_filling_the_ranks_counts_the_kennel_and_a_legend():
    """236 and 3766."""
    soldiers = squad(1, "war-hound") + squad(1, "magazine-bookhound") + squad(3, "knight") + squad(3)
    play = sit(veterans(soldiers=soldiers, **KENNEL), books="magazine")
    play.do("fill")
    assert [each.profile for each in band(play).soldiers][8:] == ["infantryman"]


def test_a_legend_leaves_three_specialists_in_play_even_from_an_inn():
    warband = veterans(soldiers=squad(1, "magazine-bookhound") + squad(4, "knight"), base="inn")
    assert on_board(to_battle(warband, table=24, books="magazine")).count("knight") == 3


def test_a_thugs_stand_in_is_no_fifth_specialist():
    """270 and 159."""
    soldiers = squad(4, "knight") + squad(3, "apothecary") + squad(1, absent=True)
    play = sit(veterans(soldiers=soldiers, base="crypt", resources=["other-recovery-room"]))
    assert refused(play, "hire archer") == "specialists"


def test_each_crow_master_needs_a_roost():
    """294"""
    play = sit(veterans(base="crypt", resources=["thaw-crow-roost"]), books="thaw")
    play.do("hire crow master")
    assert refused(play, "hire crow master") == "needs-resource"
    play.do("build crow roost")
    play.do("hire crow master")
    assert band(play).gold == 500 - 3 * 100


@pytest.mark.parametrize(
    ("fields", "fifth"),
    [
        ({"wizard": member("Wiz", "wizard", "red-amulet-of-charisma")}, "archer"),  # 1709
        ({"vault": things("red-book-of-wisdom")}, "monk"),  # 1714
    ],
)
def test_an_item_makes_room_for_one_more_specialist(fields, fifth):
    play = sit(veterans(soldiers=squad(4, "knight"), **fields), books="all")
    play.do(f"hire {fifth}")
    assert refused(play, f"hire {fifth}") == "specialists"
    assert len(on_board(to_battle(band(play), table=24, books="all"))) == 5


def test_a_thrall_needs_a_place_even_in_a_warband_that_is_already_too_big():
    play = sit(veterans("blood-thralldom", soldiers=squad(9), report={}), books="blood")
    assert band(play).interlude.step is None


def test_as_printed_a_new_warband_buys_no_items():
    new = veterans(games=0, wizard=member("Wiz", "wizard", "boots-of-speed"))
    with pytest.raises(WarbandFault):
        to_battle(new, as_printed=True)
    assert to_battle(new, table=24).piece("Wiz").effect("boots-of-speed")
    with pytest.raises(Refusal):
        sit(new, as_printed=True).do("equip Tom with potion of healing")
