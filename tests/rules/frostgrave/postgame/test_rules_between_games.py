"""A pack's rules between games. Each entry's own text gives the expected numbers."""

import os
from pathlib import Path
from random import Random

import pytest

from bot.service.rosters.files import RosterFile, from_file
from data.loader import load_content
from data.packs import read_pack
from rules.core.game.actions import Conclude
from rules.core.game.content_check import BadEntry, check_content
from rules.core.game.definition import CALLED
from rules.core.game.endings import ABANDONED
from rules.core.model.refusals import Refusal
from rules.core.simulation.playing import act_at_random
from rules.frostgrave.battle.damage import DOWN
from rules.frostgrave.game import GAME
from rules.frostgrave.home.household import Household
from rules.frostgrave.home.legality import outfit_problems
from rules.frostgrave.moments import Blow
from rules.frostgrave.names import MOMENTS_BETWEEN_GAMES
from rules.frostgrave.rosters.warband import Report, Warband
from rules.frostgrave.workshop.game import WORKSHOP
from tests.support.playtest import Playtest
from tests.support.postgame import band, member, sit, things, to_battle, veterans
from tests.support.random_rules import RuleWriter

BASE = load_content("frostgrave")


def with_pack(text):
    entries = read_pack(text.encode(), "pack.toml", BASE, GAME)
    check_content(GAME, content := BASE.plus(entries), entries)
    return content


@pytest.fixture(scope="module")
def content():
    return with_pack(Path(__file__).with_name("between_games.toml").read_text())


@pytest.fixture
def sits(content):
    return lambda warband, *faces: sit(warband, *faces, play=Playtest(WORKSHOP, content), books="all")


@pytest.fixture
def fights(content):
    return lambda warband: to_battle(warband, Playtest(GAME, content), table=24, encounters=False, books="all")


def again(play, **report):
    """The warband of a sitting, stored and back from another game."""
    warband = Warband.model_validate_json(band(play).model_dump_json())
    warband.interlude.step = None
    warband.come_home(Report(**report))
    return warband


def home_from(play, seat="p1"):
    play.run(Conclude(ending=CALLED))
    return Warband.model_validate(play.state.outcome.rosters[seat])


def stat(play, name, value):
    home = Household(band(play), play.world.content)
    return home.world.stat(home.piece(band(play).named(name)), value)


def mutant(name, *numbers, profile="thug"):
    return member(name, profile, effects=[f"mutation-{number}" for number in numbers])


def names(play):
    return [each.name for each in band(play).soldiers]


def ledger(play):
    return [(line.currency, line.amount) for line in play.state.ledger]


def test_an_artefact_is_tried_once_a_game_and_then_works_for_good(sits):
    play = sits(veterans(wizard=member("Wiz", "wizard", "red-ring-of-destiny"), report={}))
    play.do("use ring of destiny", 15)
    assert (play.state.phase, band(play).experience) == ("hiring", 40)
    play = sits(again(play))
    play.do("use ring of destiny", 16)
    assert band(play).experience == 100
    play = sits(again(play, down=["Wiz"]), 2)
    assert band(play).interlude.wizard_dead


def test_what_was_unlocked_works_in_a_game_too(sits, fights):
    warband = veterans(wizard=member("Wiz", "wizard", "red-mask-of-death"), report={})
    play = sits(warband)
    play.do("use mask of death", 10)
    battle = fights(band(play))
    assert battle.world.has(battle.piece("Wiz"), "undead")
    assert band(sits(again(play, down=["Wiz"]), 2)).interlude.wizard_dead


def test_a_book_lets_one_werewolf_be_hired(sits):
    play = sits(veterans(vault=things("dark-book-of-the-werewolf")))
    play.do("hire werewolf")
    assert band(play).gold == 300
    for refused in (play, sits(veterans())):
        with pytest.raises(Refusal):
            refused.do("hire werewolf")


@pytest.mark.parametrize(("gold", "left", "soldiers", "health"), [(30, 0, 2, 10), (20, 10, 1, 10), (5, 5, 1, 9)])
def test_upkeep_is_paid_before_a_game_or_suffered(gold, left, soldiers, health, fights, sits):
    battle = fights(veterans(gold=gold, soldiers=[mutant("Tom", 272), member("Fang", "dark-werewolf")]))
    assert battle.piece("Tom").counters["health"] == health
    play = sits(home_from(battle))
    assert (band(play).gold, len(band(play).soldiers)) == (left, soldiers)
    assert sum(amount for purse, amount in ledger(play) if purse == "gold") == left - gold


def test_an_abandoned_game_undoes_what_was_done_before_it(fights):
    battle = fights(veterans(gold=0, soldiers=[member("Fang", "dark-werewolf")]))
    assert battle.state.warbands["p1"].soldiers == []
    assert len(GAME.outcome(battle.world, ABANDONED).rosters["p1"]["soldiers"]) == 1


def test_a_soldier_can_cost_more_or_refuse_to_serve(sits, content):
    play = sits(veterans("summon-demon", base="inn", resources=["summoning-circle"]))
    play.do("hire demon hunter")
    assert band(play).gold == 500 - 175
    ranks = [member("Deer", "thaw-rangifer"), member("Tom", effects=["revenant"])]
    faults = [[each.why for each in outfit_problems(veterans(soldiers=ranks[:n]), content)] for n in (1, 2)]
    assert faults == [[], ["will-not-serve"]]


@pytest.mark.parametrize(
    ("number", "items", "why"),
    [(287, ["staff", *["potion-of-healing"] * 5], "slots"), (19, ["staff", "shield"], "clashing-gear")],
)
def test_clauses_change_what_may_be_carried(number, items, why, content):
    warband = veterans(soldiers=[member("Cap", "captain", *items, effects=[f"mutation-{number}"])])
    assert [[fault.why for fault in outfit_problems(warband, each)] for each in (content, BASE)] == [[], [why]]


def test_a_book_works_from_the_vault_and_goes_in_the_ledger(sits):
    play = sits(veterans(vault=things("folio-the-book-of-null"), report={}), 2)
    assert ledger(play) == [("experience", 40), ("experience", 10)]


def test_a_resource_offers_a_use_once_a_game(sits):
    vault = things("poison", "potion-of-healing", "potion-of-healing", "potion-of-healing")
    play = sits(veterans(base="inn", resources=["magazine-alchemical-workshop"], vault=vault, report={}))
    play.do("use alchemical workshop for poison", 6)
    assert (play.state.phase, band(play).vault) == ("hiring", vault[2:])


def test_a_discount_can_be_had_once(sits):
    play = sits(veterans(base="inn", resources=["other-mirror-of-preening"]))
    play.do("buy construct oil")
    play.do("buy construct oil")
    assert ledger(play) == [("gold", -90), ("gold", -100)]


def test_a_spell_changes_stats_for_good_once_for_each_animal(sits):
    play = sits(veterans("pits-animal-mutation", soldiers=[member("Rex", "war-hound"), member("Tom")], report={}))
    play.do("cast animal mutation for fiercer Rex", 20)
    assert (stat(play, "Rex", "fight"), stat(play, "Rex", "will"), play.state.phase) == (2, -3, "hiring")


@pytest.mark.parametrize(("face", "living", "hurts"), [(14, 1, 1), (15, 1, 0), (19, 2, 1)])
def test_a_healer_acts_before_the_dead_are_buried(face, living, hurts, sits):
    hurt = member("App", "apprentice", effects=["lost-toes"])
    play = sits(
        veterans(apprentice=hurt, soldiers=[mutant("Doc", 906), member("Tom")], report={"down": ["Tom"]}), 1, face
    )
    assert (len(names(play)), len(band(play).apprentice.effects)) == (living, hurts)


def test_only_the_first_death_is_turned_aside_and_taking_it_back_restores_that(sits):
    play = sits(veterans(soldiers=[mutant("Tom", 900)], report={"down": ["Tom"]}), 1)
    assert (names(play), len(band(play).soldiers[0].kept)) == (["Tom"], 1)
    assert names(sits(again(play, down=["Tom"]), 1)) == []
    play.do("reroll-survival Tom", 20)
    assert band(play).soldiers[0].kept == []
    assert names(sits(again(play, down=["Tom"]), 1)) == ["Tom"]


def test_each_bad_wound_costs_health(sits):
    play = sits(veterans(soldiers=[mutant("Tom", 50)], report={"down": ["Tom"]}), 5)
    assert stat(sits(again(play, down=["Tom"]), 5), "Tom", "health") == 8


def test_only_the_warbands_first_roll_is_lowered(sits):
    soldiers = [member("Tom"), member("Dick"), mutant("Jinx", 543)]
    assert names(sits(veterans(soldiers=soldiers, report={"down": ["Tom", "Dick"]}), 5, 5)) == ["Dick", "Jinx"]


def test_a_bonus_is_kept_for_the_roll_that_needs_it(sits):
    play = sits(veterans(soldiers=[mutant("Tom", 530)], report={"down": ["Tom"]}), 9)
    play = sits(again(play, down=["Tom"]), 4)
    assert (names(play), names(sits(again(play, down=["Tom"]), 4))) == (["Tom"], [])


def test_an_injury_can_be_rolled_again(sits):
    play = sits(veterans(apprentice=mutant("App", 385, profile="apprentice"), report={"down": ["App"]}), 3, 20, 1)
    assert band(play).apprentice.effects == ["mutation-385", "lost-toes"]


def test_a_blow_can_tell_on_the_survival_roll_and_on_the_next_game_alone(fights, sits):
    battle = fights(veterans(wizard=mutant("Wiz", 204, 751, profile="wizard")))
    with battle.arrange() as context:
        wizard, foe = (context.piece(battle.piece(name).id) for name in ("Wiz", "Foe"))
        foe.counters["health"] = 0
        context.announce(Blow(piece=wizard, other=foe, dealt=1))
        context.take_out(foe, DOWN)
    rivals = home_from(battle, "p2")
    assert band(sits(rivals, 2)).interlude.wizard_dead
    healths, rivals = [], band(sits(rivals, 20))
    rivals.wizard.name = "Bitten"
    for _ in range(2):
        battle = to_battle(rivals, Playtest(GAME, battle.world.content), table=24)
        healths.append(battle.piece("Bitten").counters["health"])
        rivals = band(sits(home_from(battle)))
    assert healths == [12, 14]


def test_steps_from_a_game_wait_for_its_end_and_dealings_have_their_moments(fights, sits):
    battle = fights(veterans("write-scroll", level=3, wizard=member("Wiz", "wizard", "purse-of-plenty")))
    warband = home_from(battle)
    assert (warband.vault, len(warband.soldiers)) == ([], 2)
    warband.unsettled[0].treasure = ["ordinary"]
    play = sits(warband)
    assert (band(play).vault, len(names(play)), band(play).wizard.effects) == (things("scroll:heal"), 3, ["lost-toes"])
    play.do("next")
    play.do("open treasure", 1)
    play.do("sell scroll")
    play.do("hire thief")
    assert [amount for purse, amount in ledger(play) if purse == "gold"] == [50, 5, 30]
    assert (band(play).counters, band(play).soldiers[-1].absent) == ({"sales": 1}, True)
    play = sits(again(play))
    play.do("cast write scroll for push", 1)
    assert (band(play).level, band(play).wizard.items) == (2, [])


def test_a_step_that_needs_a_board_is_refused_between_games():
    with pytest.raises(BadEntry):
        with_pack('format = 2\n[[item]]\nname = "Horn"\nreact = [{ on = "after-game", do = [{ summon = "wolf" }] }]')


OLD_PACK = """
[[base-resource]]
name = "Counting House"
profile = { price = 1, income = 7, experience = 5, hiring_discount = 15, table = "Temple", sale_bonus = { scroll = 3 } }
[[base]]
name = "Brewery"
modify = [{ value = "will", add = 2 }]
[[spell]]
name = "Absorb Knowledge"
profile = { after_amount = 25 }
[[item]]
name = "Lucky Tooth"
profile = { perks = { income = 1 } }
modify = [{ value = "survival-rerolls", add = 1 }]
"""


def test_an_old_packs_perks_and_rites_are_converted():
    fields = {"base": "brewery", "resources": ["counting-house"], "vault": things("scroll:push")}
    warband = veterans(
        "absorb-knowledge", soldiers=[member("Tom", "thug", "lucky-tooth")], report={"down": ["Tom"]}, **fields
    )
    play = sit(warband, 5, play=Playtest(WORKSHOP, with_pack(OLD_PACK)))
    play.do("cast absorb knowledge", 20, 16)
    play.do("sell scroll")
    play.do("hire archer")
    assert [amount for _, amount in ledger(play)] == [25, 40, 5, 20, 7, 1, 33, -60]
    assert (band(play).vault, band(play).soldiers[0].items) == (things("potion-of-healing"), things("lucky-tooth"))


def test_a_rebirth_that_the_first_release_stored_can_be_taken_back():
    casualty = {"name": "Wiz", "roll": {"base": 1}, "fate": "dead", "levels_lost": 2}
    stored = veterans(level=1, wizard=member("Wiz", "wizard", effects=["reborn"])).model_dump()
    stored["interlude"] |= {"casualties": [casualty], "reborn": True}
    play = sit(Warband.model_validate(stored))
    play.do("reroll-survival Wiz", 9)
    after = band(play)
    assert (after.level, after.wizard.effects, after.vault) == (3, [], things("homunculus-in-the-vault"))


@pytest.mark.parametrize("seed", range(int(os.environ.get("VEILPOST_RANDOM_RULES", "3"))))
def test_random_rules_leave_a_warband_that_can_be_stored_and_a_ledger_that_adds_up(seed):
    rng = Random(seed)
    writer, moments = RuleWriter(GAME, BASE, rng), rng.sample(MOMENTS_BETWEEN_GAMES, len(MOMENTS_BETWEEN_GAMES))
    entries = [writer.entry(f"odd-{n}", "condition", *moments[n::3]) for n in range(3)]
    warband = veterans("write-scroll", report={"down": ["Wiz", "App", "Tom"], "treasure": ["ordinary"]}, level=7)
    for each in warband.members:
        each.effects = [entry.id for entry in entries]
    play = sit(warband, play=Playtest(WORKSHOP, BASE.plus(entries)), seed=seed)
    for _ in range(12):
        if not play.state.outcome:
            act_at_random(play.referee, "p1", rng)
            play.run_on()
    after = Warband.model_validate_json(band(play).model_dump_json())
    assert after.gold == 500 + sum(amount for purse, amount in ledger(play) if purse == "gold")


def test_a_roster_file_whose_own_rules_make_no_sense_is_refused(sits):
    play = sits(veterans(soldiers=[mutant("Tom", 50)], report={"down": ["Tom"]}), 5)
    document = band(play).model_dump(mode="json")
    assert from_file(RosterFile(kind="", format=1, game=GAME.id, roster=document), BASE, "")[0] == band(play)
    document["soldiers"][0]["kept"][0]["inline"]["modify"][0]["when"] = ["nonsense"]
    with pytest.raises(Refusal):
        from_file(RosterFile(kind="", format=1, game=GAME.id, roster=document), BASE, "")
