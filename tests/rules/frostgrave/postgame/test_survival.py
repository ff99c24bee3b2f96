"""Every face of the survival and injury tables, and rolling again. Numbers are lines of the rulebook."""

import pytest

from data.loader import load_content
from rules.core.edits.effects import AddModifier
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.intent import intend
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.postgame.events import SurvivalRolled
from rules.frostgrave.rosters.warband import Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, sit, things, to_battle, veterans

CONTENT = load_content("frostgrave")
ROSE = "thaw-crystal-rose"


def down(name, *faces, **fields):
    return sit(veterans(report={"down": [name]} | fields.pop("report", {}), **fields), *faces)


def soldiers(play):
    return {each.name: each.absent for each in band(play).soldiers}


def needs_approval(play, name):
    bound = bind(WORKSHOP, play.world, "p1", intend("reroll-survival", member=name))
    return bool(bound.offer.claim(bound.arguments))


@pytest.mark.parametrize(
    ("name", "runs"),
    [
        ("Tom", {"dead": 4, "badly-wounded": 4, "full-recovery": 12}),  # 170
        ("App", {"dead": 2, "permanent-injury": 2, "badly-wounded": 2, "close-call": 2, "full-recovery": 12}),  # 172
        ("Wiz", {"dead": 1, "permanent-injury": 2, "badly-wounded": 2, "close-call": 2, "full-recovery": 13}),  # 171
    ],
)
def test_every_face(name, runs):
    fates = [down(name, face).last(SurvivalRolled).fate for face in range(1, 21)]
    assert fates == [fate for fate, faces in runs.items() for _ in range(faces)]


def test_every_injury():
    """174"""
    runs = {"lost-toes": 2, "smashed-leg": 4, "crushed-arm": 4, "lost-fingers": 2, "never-quite-as-strong": 2}
    runs |= {"psychological-scars": 2, "niggling-injury": 2, "smashed-jaw": 1, "lost-eye": 1}
    suffered = [band(down("App", 3, face)).apprentice.effects for face in range(1, 21)]
    assert suffered == [[injury] for injury, faces in runs.items() for _ in range(faces)]


def test_the_wording_of_a_row_decides_nothing():
    entry = CONTENT["table-soldier-survival"]
    rows = [row | {"text": "Full Recovery"} for row in entry.profile["rows"]]
    content = CONTENT.plus([entry.changed(profile=entry.profile | {"rows": rows})])
    assert soldiers(sit(veterans(report={"down": ["Tom"]}), 4, play=Playtest(WORKSHOP, content))) == {"Dick": False}


def test_a_reroll_by_hand_brings_back_the_buried_and_pays_nothing_twice():
    play = down(
        "Tom",
        1,
        1,
        soldiers=[member("Tom", "thug", "boots-of-speed")],
        base="brewery",
        report={"treasure": ["ordinary"]},
    )
    assert (play.state.phase, soldiers(play), needs_approval(play, "Tom")) == ("hiring", {}, True)
    play.do("reroll-survival Tom", 5)
    after = band(play)
    assert (soldiers(play), after.soldiers[0].items) == ({"Tom": True}, things("boots-of-speed"))
    assert (play.state.phase, after.gold, after.experience, WORKSHOP.casualties(play.world)) == ("hiring", 570, 80, [])


def test_it_can_be_made_in_a_later_sitting_but_not_once_the_place_is_filled():
    play = down("Tom", 1)
    play.do("done")
    play = sit(Warband.model_validate(play.state.outcome.rosters["p1"]))
    play.do("fill")
    with pytest.raises(Refusal):
        play.do("reroll-survival Tom")
    play.do("dismiss Thief")
    play.do("reroll-survival Tom", 9)
    assert soldiers(play)["Tom"] is False


@pytest.mark.parametrize("faces", [[1], [3, 7], [3, 20], [5], [7]])
def test_the_first_result_is_taken_back_whole(faces):
    before = member("App", "apprentice", "staff-of-power-1", "thaw-magic-spectacles", effects=["lost-eye"])
    play = down("App", *faces, apprentice=before.model_copy(deep=True))
    play.do("reroll-survival App", 9)
    after = band(play).apprentice
    assert (set(after.items), after.effects, after.absent) == (set(before.items), before.effects, False)


@pytest.mark.parametrize("vault", [[], ["homunculus-in-the-vault"]])
def test_a_dead_wizard_who_rolls_again_earns_the_games_experience(vault):
    play = down("Wiz", 1, level=3, vault=things(*vault))
    play.do("reroll-survival Wiz", 9)
    after = band(play)
    assert (play.state.phase, after.level, after.experience) == ("hiring", 3, 40)
    assert (after.vault, after.wizard.effects) == (things(*vault), [])


def test_the_second_result_can_be_worse():
    play = down("Wiz", 20, level=6, base="brewery")
    play.do("reroll-survival Wiz", 1)
    play.do("promote")
    assert (band(play).wizard.name, band(play).gold) == ("App", 520)


def test_a_result_that_has_been_cured_stands():
    play = down("App", 5)
    play.do("treat App")
    with pytest.raises(Refusal):
        play.do("reroll-survival App")


def test_a_bonus_by_hand_is_added_after_the_die_is_seen():
    """2851: Powerful Favour."""
    play = down("Tom", 4)
    play.do("adjust-survival Tom to 9")
    assert soldiers(play) == {"Dick": False, "Tom": False}


def test_a_crystal_rose_rerolls_any_result_once():
    """1559"""
    play = down("App", 3, 7, apprentice=member("App", "apprentice", ROSE, ROSE))
    assert (play.state.phase, needs_approval(play, "App")) == ("aftercare", False)
    play.do("reroll-survival App", 5)
    after = band(play).apprentice
    assert (after.effects, after.absent, after.items, needs_approval(play, "App")) == ([], True, things(ROSE), True)


def test_eyes_of_eternity_reroll_only_death():
    """1668"""
    assert needs_approval(down("App", 5, apprentice=member("App", "apprentice", "conclave-eyes-of-eternity")), "App")


def test_a_gm_grants_a_reroll_during_the_game():
    play = to_battle(veterans(), table=24)
    with play.arrange() as context:
        remove(context, context.piece(play.piece("Tom").id))
    play.edit(AddModifier(value="survival-rerolls", amount=1, piece="Tom"))
    play.run(Conclude(ending=CALLED))
    assert soldiers(sit(Warband.model_validate(play.state.outcome.rosters["p1"]), 1, 5)) == {"Tom": True, "Dick": False}


@pytest.mark.parametrize(
    ("number", "level", "stats"),
    [(990, 8, (2, 0, 14)), (972, 2, (2, -2, 10)), (931, 0, (0, 2, 12))],  # 3311, 3293 and 3252
)
def test_an_immortal_rolls_again_each_time_and_pays_each_time(number, level, stats):
    after = band(down("Wiz", 1, 1, 9, level=12, wizard=member("Wiz", "wizard", effects=[f"mutation-{number}"])))
    play = to_battle(after, table=24)
    assert tuple(play.world.stat(play.piece("Wiz"), stat) for stat in ("fight", "will", "health")) == stats
    assert after.level == level
