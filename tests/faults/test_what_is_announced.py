"""What a button offers, and what the bot says that a GM's edit has done, is what happens."""

from random import Random

import pytest

from bot.registry import TITLES, game_for
from data.loader import load_content
from rules.core.context.world import World
from rules.core.edits.effects import modifiable
from rules.core.simulation.playing import Policy, play_game
from tests.support.messages import said

HOLD = "player1: /orders text:rest: hold preview:False\n"


async def tutorial(driver, game):
    await driver.play(f"gm: /game new game:{game} options:tutorial\nplayer1: /game join\ngm: /game start")
    if game != "ghost-front":
        await driver.play("player1: /done")


# Places


async def test_a_move_that_falls_short_of_the_edge_is_not_offered_as_leaving(driver):
    await driver.play("gm: /game new game:frostgrave options:encounters=off, table=24")
    await driver.play("player1: /game join roster:The Open Eye\ngm: /game start\nplayer1: /done")
    await driver.play("gm: /gm move figure:Cassia to:12,12")
    far = await driver.play("player1: complete /move figure:Cassia to:off nearest edge")
    assert far.choices[0].name.startswith("toward nearest edge")
    await driver.play("gm: /gm move figure:Cassia to:12,22")
    near = await driver.play("player1: complete /move figure:Cassia to:off nearest edge")
    assert near.choices[0].name.startswith("off nearest edge")
    assert "moves" in await said(driver, "player1: /move figure:Cassia to:toward nearest edge")
    assert "not on the board" not in await said(driver, "player1: /measure from:Cassia to:12,12")


async def test_a_short_name_that_fits_a_figure_and_terrain_is_asked_about(driver):
    await tutorial(driver, "frostgrave")
    await driver.play("gm: /gm terrain add look:rock at:C3 name:Skerry")
    asked = await said(driver, "player1: /move figure:Tam to:ske")
    assert "Skeleton" in asked
    assert "Skerry" in asked
    assert "moves" not in asked
    assert "Tam moves" in await said(driver, "player1: /move figure:Tam to:skel")


async def test_any_figure_of_a_unit_makes_contact(driver):
    await tutorial(driver, "ghost-legions")
    await driver.play("""
        gm: /gm move figure:Riflemen to:20,30
        gm: /gm move figure:Figure 1 to:23,30
        gm: /scenario new name:Mines game:ghost-legions
        gm: /scenario place what:Marker at:23.5,26 name:Mine
        gm: /scenario trigger when:contact Mine narrate:Click.
        gm: /scenario load
        gm: /gm dice faces:6""")
    assert "Click." in await said(driver, "player1: /orders text:Riflemen: move N 6 preview:False")


# The GM's numbers


async def test_a_stat_is_set_by_its_usual_words_and_a_made_up_one_is_called_a_note(driver):
    await tutorial(driver, "frostgrave")
    assert "health from 14 to 3." in await said(driver, "gm: /gm set figure:Odile what:hp to:3")
    assert "move from 6 to 9." in await said(driver, "gm: /gm set figure:Odile what:movement to:9")
    assert "only a note" in await said(driver, "gm: /gm set figure:Odile what:wounds to:3")
    assert "only a note" in await said(driver, "gm: /gm set figure:Odile what:drunk to:on")
    assert "/gm effect add" in await said(driver, "gm: /gm set figure:Odile what:poisoned to:on")
    assert "can't read" in await said(driver, "gm: /gm set figure:Odile what:health to:off")


async def test_a_misspelt_status_is_the_games_own(driver):
    await tutorial(driver, "ghost-front")
    marked = await said(driver, "gm: /gm set figure:Scout what:stuned to:on")
    assert "Scout is stunned.\n" in marked


@pytest.mark.parametrize(
    ("game", "modifier"),
    [
        ("frostgrave", "what:fight figure:Treasure 1"),
        ("frostgrave", "what:lives figure:Odile"),
        ("ghost-front", "what:attack figure:Scout"),
        ("ghost-front", "what:objective-ap"),
        ("ghost-legions", "what:strength figure:Riflemen"),
    ],
)
async def test_a_modifier_that_no_rule_would_read_is_refused(driver, game, modifier):
    await tutorial(driver, game)
    assert "would do nothing" in await said(driver, f"gm: /gm modifier by:1 {modifier}")


async def test_a_modifier_goes_where_the_rules_look(driver):
    await tutorial(driver, "ghost-front")
    assert "Scout +1 trap roll" in await said(driver, "gm: /gm modifier what:trap by:1 figure:Scout")
    await driver.play("in channel Field")
    await tutorial(driver, "ghost-legions")
    assert "Spearmen +1 fp" in await said(driver, "gm: /gm modifier what:fp by:1 figure:Figure 1")


async def test_what_no_player_can_command_is_not_given_to_one(driver):
    await tutorial(driver, "frostgrave")
    assert "No player can control" in await said(driver, "gm: /gm set figure:Treasure 1 what:owner to:player1")
    assert "gives 🔵 Zombie" in await said(driver, "gm: /gm set figure:Zombie what:owner to:player1")


@pytest.mark.parametrize(("game", "harmless"), [("frostgrave", True), ("ghost-front", False)])
async def test_dangerous_ground_says_whether_the_game_has_a_rule_for_it(driver, game, harmless):
    await tutorial(driver, game)
    assert ("no rule" in await said(driver, "gm: /gm terrain add look:fire at:C3")) == harmless


async def test_a_game_with_no_activations_has_no_effect_that_waits_for_one(driver):
    await driver.play("player1: /game new game:ghost-star\nplayer1: /game join\nplayer1: /game start")
    given = await said(driver, "player1: /gm modifier what:fear by:1 figure:Captain lasting:one activation")
    assert "for this round" in given


async def test_a_survival_modifier_for_everybody_lasts_until_the_roll(driver):
    await driver.play("gm: /campaign new name:Club game:Frostgrave")
    await driver.play("gm: /game new game:Frostgrave campaign:Club options:encounters=off, table=24")
    await driver.play("player1: /game join roster:The Open Eye\ngm: /game start\nplayer1: /done")
    await driver.play(f"gm: /gm modifier what:survival by:-20\ngm: /gm set figure:Ranger what:health to:0\n{HOLD * 2}")
    await driver.play("gm: /game end\ngm: click End the game")
    assert "-20" in (await said(driver, "player1: click After the game")).replace("−", "-").replace("- ", "-")


@pytest.mark.parametrize("game_id", TITLES)
def test_whatever_the_rules_work_out_in_play_can_be_modified(game_id, monkeypatch):
    game, read, modifying = game_for(game_id), {}, World._modifying

    def noting(world, value, about):
        piece = getattr(about, "piece", about)
        read.setdefault((piece and piece.kind, value), piece)
        return modifying(world, value, about)

    monkeypatch.setattr(World, "_modifying", noting)
    play_game(game, load_content(game_id), Random(1), Policy.SENSIBLE, {"round_limit": 2})
    only_in_setting_up = {"slots", "satchel", "charges"}
    missing = {value for (_, value), piece in read.items() if value not in modifiable(game, piece)}
    assert missing <= only_in_setting_up


# Orders, triggers and results


async def test_a_standing_order_that_would_never_be_consulted_is_refused(driver):
    await driver.play("player1: /game new game:ghost-star\nplayer1: /game join\nplayer1: /game start")
    assert "Leave figure out" in await said(driver, "player1: /me standing question:avoid answer:yes figure:Captain")
    assert "Captain" not in await said(driver, "player1: /me standing")


async def test_a_figure_cannot_be_the_subject_of_a_pick_up(driver):
    await driver.play("gm: /scenario new name:Kidnap game:frostgrave")
    assert "Use contact" in await said(driver, "gm: /scenario trigger when:pick-up Wizard narrate:Got her.")


@pytest.mark.parametrize("game", ["ghost-front", "nightmares", "frostgrave"])
async def test_a_loss_in_the_history_was_announced_as_one(driver, game):
    await driver.play(f"gm: /campaign new name:Club game:{game}")
    await driver.play(f"gm: /game new game:{game} campaign:Club options:tutorial, round-limit=1")
    ended = await said(driver, "player1: /game join\ngm: /game start")
    for _ in range(8):
        ended = ended if "Dice seed" in ended else await said(driver, "gm: /gm advance")
    assert "The players lose." in ended
    assert ") lost" in await said(driver, "gm: /campaign history")


@pytest.mark.parametrize("game", ["ghost-front", "nightmares", "frostgrave", "ghost-legions"])
async def test_finishing_a_sitting_is_no_loss(driver, game):
    await driver.play(f"player1: /roster create game:{game} start:random\nplayer1: /roster workshop")
    assert "is ready\nYour roster is saved" in await said(driver, "player1: click Done")


async def test_a_scenarios_ending_says_where_the_case_stands(driver):
    await driver.play("""
        gm: /campaign new name:Club game:nightmares
        gm: /scenario new name:Dawn game:nightmares
        gm: /scenario trigger when:round 1 end:players win
        gm: /game new game:nightmares campaign:Club
        player1: /game join
        player2: /game join""")
    ended = await said(driver, "gm: /scenario load")
    for _ in range(4):
        ended = ended if "Dice seed" in ended else await said(driver, "gm: /gm advance")
    assert "Next for the crew: Incident 2." in ended
    assert (await said(driver, "gm: /campaign show")).count("The Night Shift") == 2
