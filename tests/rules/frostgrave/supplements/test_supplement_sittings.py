"""What the supplements do between games."""

import pytest

from rules.core.model.refusals import Refusal
from rules.core.state.events import EffectPrompted
from rules.frostgrave.home.carrying import gear_problems
from rules.frostgrave.postgame.uses import uses_of
from rules.frostgrave.sitting.state import household
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.enforcement import assert_enforced
from tests.support.frostgrave_probes import CONTENT
from tests.support.frostgrave_sittings import HOMUNCULUS, SITTINGS
from tests.support.postgame import band, member, sit, stripped, things, to_battle, veterans


@pytest.mark.parametrize("entry", SITTINGS)
def test_it_is_enforced(entry):
    assert CONTENT[entry].level == "auto"
    assert_enforced(WORKSHOP, entry, SITTINGS[entry], stripped)


@pytest.mark.parametrize(("face", "left"), [(10, []), (11, [("Tom", False)])])
def test_a_thrall_recovers_on_11(face, left):
    play = sit(veterans(soldiers=[member("Tom", effects=["thrall"])], report={"down": ["Tom"]}), face)
    assert [(each.name, each.absent) for each in band(play).soldiers] == left


def test_a_homunculus_takes_the_place_of_a_dead_wizard():
    after = band(sit(veterans(level=5, vault=things(HOMUNCULUS), report={"down": ["Wiz"]}), 1))
    assert (after.interlude.wizard_dead, after.level, after.experience, after.vault) == (False, 3, 0, [])
    after.vault = things(HOMUNCULUS)
    play = to_battle(after, table=24)
    assert [play.piece(name).counters["health"] for name in ("Wiz", "App")] == [14 - 2 - 2, 12]


def test_a_revenant_is_undead_with_no_will_and_only_the_living_can_become_one():
    play = to_battle(veterans(soldiers=[member("Sir", "knight", effects=["revenant"])]), table=24)
    assert (play.world.stat(play.piece("Sir"), "will"), play.world.has(play.piece("Sir"), "undead")) == (0, True)
    fallen = {"soldiers": [member("Cog", "small-construct"), member("Tom")], "report": {"down": ["App", "Cog", "Tom"]}}
    play = sit(veterans("thaw-revenant", **fallen), 1, 1, 1)
    assert list(uses_of(household(play.world), CONTENT["thaw-revenant"], play.world.state.warband.wizard)) == [
        "revive Tom"
    ]


def test_true_gold_loses_the_token_on_a_double_but_not_its_experience():
    play = sit(veterans("malcor-true-gold", report={"treasure": ["ordinary"]}))
    play.do("cast true gold", 20, 7, 7)
    assert (band(play).gold, band(play).vault, band(play).experience) == (500, [], 80)


def test_only_the_caster_who_imbued_an_instrument_can_make_it_last():
    spell = "malcor-imbue-instrument"
    play = sit(veterans(spell, report={"enchanted": [("App", spell)]}))
    play.do("cast imbue instrument", 10 + 4 + 2)
    assert (band(play).vault, band(play).interlude.tried) == (things("imbued-instrument"), [("apprentice", spell)])


def test_a_lost_eye_breaks_magic_spectacles():
    play = sit(
        veterans(apprentice=member("App", "apprentice", "thaw-magic-spectacles"), report={"down": ["App"]}), 3, 20
    )
    assert band(play).apprentice.items == []


def test_a_feather_blade_fills_one_slot():
    assert not list(gear_problems(member("Wiz", "wizard", "red-feather-blade", *["scroll:push"] * 4), CONTENT))


def test_a_book_in_the_vault_hires_one_soldier():
    play = sit(veterans(vault=things("red-book-of-the-foulhorn")), books="all")
    play.do("hire red-foulhorn")
    assert band(play).gold == 300
    for kind in ("red-foulhorn", "dark-werewolf"):
        with pytest.raises(Refusal):
            play.do(f"hire {kind}")


def test_a_campaign_can_open_every_soldier_to_hire():
    play = sit(veterans(), books="red-king", special_hires=True)
    play.do("hire red-vampire")
    assert band(play).soldiers[-1].profile == "red-vampire"


def test_what_is_left_to_people_is_raised_in_the_sitting_even_from_the_vault():
    warband = veterans("thaw-lichdom", vault=things("dark-orb-plinth", "red-slippery-boots"), report={})
    raised = [event.name for event in sit(warband).events if isinstance(event, EffectPrompted)]
    assert raised == ["Lichdom", "Orb Plinth"]
