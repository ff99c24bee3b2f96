"""The post-game from the first Survival Roll to the last purchase. Expected numbers are the rulebook's."""

import pytest

from data.loader import load_content
from rules.core.game.actions import Conclude
from rules.core.game.definition import CALLED
from rules.core.model.refusals import Refusal
from rules.frostgrave.game import GAME
from rules.frostgrave.rosters.faults import WarbandFault
from rules.frostgrave.rosters.warband import Record, Warband
from tests.support.postgame import band, member, sit, things, veterans

CONTENT = load_content("frostgrave")
ORDINARY = {"treasure": ["ordinary"]}


def refuses(play, order, why=None):
    with pytest.raises(WarbandFault if why else Refusal) as caught:
        play.do(order)
    assert why is None or caught.value.why == why


@pytest.mark.parametrize(("face", "fate"), [(4, []), (5, [True]), (8, [True]), (9, [False])])
def test_a_soldier_dies_or_misses_a_game_or_recovers(face, fate):
    play = sit(veterans(soldiers=[member("Tom")], report={"down": ["Tom"]}), face)
    assert [each.absent for each in band(play).soldiers] == fate


def test_a_close_call_swaps_magic_items_for_ordinary_ones():
    apprentice = member("App", "apprentice", "staff-of-power-1", "potion-of-healing", "dagger")
    play = sit(veterans(apprentice=apprentice, report={"down": ["App"]}), 7)
    assert band(play).apprentice.items == things("dagger", "staff")


@pytest.mark.parametrize(("items", "absent"), [(["staff"], False), (["staff-of-power-1"], True)])
def test_a_wizard_adds_one_unless_it_would_cost_dear_items(items, absent):
    wizard = band(sit(veterans(wizard=member("Wiz", "wizard", *items), report={"down": ["Wiz"]}), 6)).wizard
    assert (wizard.absent, wizard.items) == (absent, things(*items))


def test_a_third_injury_of_a_kind_is_rolled_again():
    apprentice = member("App", "apprentice", effects=["crushed-arm"] * 2)
    play = sit(veterans(apprentice=apprentice, report={"down": ["App"]}), 3, 7, 19)
    assert band(play).apprentice.effects == ["crushed-arm", "crushed-arm", "smashed-jaw"]


@pytest.mark.parametrize(("order", "stays"), [("next", False), ("use potion of restoration", True)])
def test_a_second_lost_eye_retires_a_figure_unless_it_is_cured(order, stays):
    apprentice = member("App", "apprentice", effects=["lost-eye"])
    play = sit(veterans(apprentice=apprentice, vault=things("potion-of-restoration"), report={"down": ["App"]}), 3, 20)
    play.do(order)
    assert bool(band(play).apprentice) is stays


def test_treatment_may_be_had_on_credit_and_then_nothing_can_be_bought():
    play = sit(veterans(gold=40, vault=things("elixir-of-speed"), report={"down": ["App"]}), 5)
    play.do("treat App")
    assert (band(play).gold, band(play).apprentice.absent) == (-110, False)
    refuses(play, "hire war hound", "purse")
    for order in ("sell", "hire thug", "done"):
        play.do(order)
    assert play.state.outcome.rosters["p1"]["gold"] == -80


def test_an_apothecary_cheapens_treatment_and_upkeep():
    wizard = member("Wiz", "wizard", effects=["niggling-injury"] * 2)
    play = sit(veterans(wizard=wizard, soldiers=[member("Doc", "apothecary")], report={"down": ["App"]}), 6)
    play.do("treat App")
    play.do("salve Wiz")
    assert band(play).gold == 500 - 50 - 30


def test_the_sick_stay_at_home_and_deserters_leave():
    play = sit(veterans(report={"sick": ["Tom"], "deserters": ["Dick"]}))
    assert [(each.name, each.absent) for each in band(play).soldiers] == [("Tom", True)]


@pytest.mark.parametrize(("mutation", "faces"), [("mutation-975", [1]), ("mutation-164", [1, 20])])
def test_mutations_bear_on_survival(mutation, faces):
    play = sit(veterans(soldiers=[member("Tom", effects=[mutation])], report={"down": ["Tom"]}), *faces)
    assert [each.absent for each in band(play).soldiers] == [False]


@pytest.mark.parametrize(("tokens", "experience"), [(2, 260), (4, 300)])
def test_experience_and_its_limit(tokens, experience):
    report = {"casts": [("push", 8)] * 9 + [("push", 6)], "treasure": ["ordinary"] * tokens, "kills": ["wolf"] * 12}
    assert band(sit(veterans(report=report))).experience == experience


def test_levels_buy_one_stat_one_casting_number_and_any_spells():
    wizard = member("Wiz", "wizard", boosts={"fight": 3})
    play = sit(veterans(wizard=wizard, experience=560, vault=things("grimoire:heal", "grimoire:leap"), report={}))
    refuses(play, "improve fight")
    for order in ("improve health", "study heal", "study leap"):
        play.do(order)
    refuses(play, "improve will", "once-a-game")
    refuses(play, "hone heal")
    play.do("hone push")
    assert (band(play).level, band(play).experience, band(play).casting_number("push", CONTENT)) == (4, 200, 7)
    refuses(play, "hone push", "once-a-game")


@pytest.mark.parametrize(
    ("faces", "gold", "items"),
    [
        ([3, 7], 140, []),
        ([5, 1, 19, 20], 40, ["potion-of-healing", "elixir-of-life"]),
        ([12, 6, 2, 6], 20, ["staff-of-casting:poison-dart"]),
        ([8, 16], 0, ["ring-of-protection"]),
    ],
)
def test_treasure_is_rolled_down_to_items(faces, gold, items):
    warband = band(sit(veterans(report=ORDINARY), *faces))
    assert (warband.gold - 500, warband.vault) == (gold, things(*items))


def test_the_central_token_may_be_rolled_again_once_and_a_secret_gives_two_rolls():
    play = sit(veterans(experience=-120, report={"treasure": ["ordinary", "central"], "secrets_revealed": 1}), 14)
    play.do("reroll", 1, 2, 20)
    refuses(play, "reroll", "no-reroll")
    play.do("keep 2", 9)
    assert band(play).gold == 500 + 50 + 90


def test_one_token_may_use_another_books_table():
    play = sit(veterans(experience=-120, report={"treasure": ["ordinary"] * 2}), books="blood")
    play.do("open blood legacy treasure", 2, 1)
    assert ([CONTENT[item.id].name for item in band(play).vault], band(play).gold) == (["Dancing Dagger"], 550)


def test_buying_selling_and_handing_out():
    play = sit(veterans(gold=900, vault=things("grimoire:push", "grimoire:heal", "magic-bow-1-shoot")))
    refuses(play, "sell grimoire of heal", "unread")
    refuses(play, "give magic-bow-1-shoot to Tom", "soldier-gear")
    for order in ("sell grimoire of push", "buy scroll for leap", "buy boots of speed", "give boots of speed to Tom"):
        play.do(order)
    refuses(play, "give scroll of leap to Tom", "slots")
    play.do("dismiss Tom")
    assert band(play).gold == 900 + 200 - 250 - 300
    assert band(play).vault == things("grimoire:heal", "magic-bow-1-shoot", "scroll:leap", "boots-of-speed")


def test_the_black_market_sells_only_what_was_rolled():
    play = sit(veterans(report={}), 1, 1, 1, 13, 7, black_market=True)
    refuses(play, "buy potion of healing")
    play.do("buy")
    assert (band(play).gold, band(play).vault, band(play).interlude.market) == (200, things("boots-of-speed"), [])


def test_moving_house_loses_the_resources():
    play = sit(veterans())
    refuses(play, "build kennel", "no-base")
    for order in ("base inn", "build kennel", "base tower"):
        play.do(order)
    assert (band(play).base, band(play).resources, band(play).gold) == ("tower", [], 100)


def test_a_new_apprentice_costs_more_as_the_wizard_rises():
    play = sit(veterans(apprentice=None, level=9))
    play.do("hire apprentice")
    assert band(play).gold == 500 - ((9 - 6) * 10 + 160)


def test_an_apprentice_succeeds_a_wizard_of_level_six():
    wizard = member("Wiz", "wizard", "boots-of-speed", boosts={"fight": 2})
    play = sit(veterans(wizard=wizard, level=8, experience=30, report={"down": ["Wiz"]} | ORDINARY), 1)
    play.do("promote", 1)
    after = band(play)
    assert (after.wizard.name, after.level, after.experience, after.gold, after.vault) == ("App", 2, 0, 550, [])
    assert after.wizard.boosts == {"fight": 0, "will": -2, "health": -2}


def test_a_lesser_wizards_death_starts_the_warband_again():
    play = sit(veterans(level=5, report={"down": ["Wiz"]}), 1)
    refuses(play, "promote", "no-heir")
    refuses(play, "settle", "not-now")
    for order in ("restart", "fill", "done"):
        play.do(order)
    after = Warband.model_validate(play.state.outcome.rosters["p1"])
    assert (after.games, after.level, len(after.spells), GAME.rosters.problems(after, CONTENT)) == (0, 0, 8, [])


def test_a_preserved_apprentice_keeps_the_place_for_five_games():
    body = member("App", "apprentice", preserved=2)
    play = sit(veterans(apprentice=None, fallen=[body], report={}))
    refuses(play, "hire apprentice", "preserved")
    assert band(sit(veterans(apprentice=None, fallen=band(play).fallen, report={}))).fallen == []


def test_a_captain_trains_earns_and_takes_a_share():
    refuses(sit(veterans()), "hire captain")
    play = sit(veterans(), captains=True)
    for order in ("hire captain", "train health", "train riposte", "train dodge", "equip Captain with heavy armour"):
        play.do(order)
    refuses(play, "train fight")
    refuses(play, "hire captain", "second-caster")
    played = veterans(soldiers=band(play).soldiers, report={"captains_feats": 80} | ORDINARY)
    play = sit(played, 3, 10, captains=True)
    play.do("train fight")
    assert (band(play).gold, band(play).captain.boosts) == (680, {"health": 2, "fight": 1})


def test_a_late_joiner_starts_with_levels_and_treasure():
    ready = GAME.rosters.ready(CONTENT)[0]
    refuses(sit(ready), "veteran 4", "option-off")
    play = sit(ready, starting_level=4)
    for order in ("veteran 4", "improve health", "improve health"):
        play.do(order)
    play.do("next", 1, 1, 1, 1)
    assert (band(play).level, band(play).experience, band(play).gold) == (2, 200, ready.gold + 200)


def test_a_mutation_campaign_owes_rolls_at_the_start_and_at_thresholds():
    play = sit(veterans(level=2, experience=50), mutations_at_start=1, mutation_every=200)
    play.do("mutate Tom", 10, 8, 7)
    refuses(play, "done", "mutation-owed")
    play.do("mutate Wiz")
    refuses(play, "mutate Wiz", "no-mutation")
    assert band(play).named("Tom").effects == ["mutation-87"]


def test_a_real_game_can_be_entered():
    refuses(sit(veterans()), "record", "option-off")
    play = sit(veterans(soldiers=[member("Tom"), member("Dick", "thug", "poison")]), real_table=True)
    for order in ("record", "count spells cast as 1", "count treasure as 1", "down Tom", "spent Dick of poison"):
        play.do(order)
    play.do("next", 1, 1)
    after = band(play)
    assert (after.games, after.experience, after.gold) == (2, 90, 550)
    assert after.soldiers == [member("Dick", record=Record(games=1))]


def test_a_sitting_that_is_cut_short_resumes_with_the_same_dice():
    play = sit(veterans(report={"treasure": ["central"], "down": ["Tom"]}), 1, 1)
    play.run(Conclude(ending=CALLED))
    stored = Warband.model_validate(play.state.outcome.rosters["p1"])
    assert [fault.why for fault in GAME.rosters.problems(stored, CONTENT)] == ["unsettled"]
    again = sit(stored)
    again.do("keep 1")
    assert (band(again).gold, band(again).experience, len(band(again).soldiers)) == (550, 80, 1)


def test_a_real_game_keeps_odd_rewards_and_what_its_spells_made():
    play = sit(veterans("animal-companion", "brew-potion", "embed-enchantment", apprentice=None), real_table=True)
    for order in ("record", "count scenario xp to 25", "count bounty to 12", "made bear", "made potion of healing"):
        play.do(order)
    with pytest.raises(Refusal):
        play.do("made wolf")
    play.do("enchanted Tom with hand weapon")
    play.do("next")
    play.do("cast embed enchantment", 20)
    play.do("next")
    after = band(play)
    assert (after.experience, after.gold, after.soldiers[-1].effects) == (40 + 25, 512, ["companion"])
    assert after.vault == things("potion-of-healing", "magic-hand-weapon-1-fight")
