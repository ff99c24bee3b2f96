"""The named verbs and `/rule` with no game under way."""

from contextlib import suppress
from random import Random

import pytest

from bot.registry import TITLES, game_for, wording_for
from data.loader import load_content
from rules.core.game.quick_rolls import QuickOptions, SpellTakesNo
from rules.core.game.scratch import blank, scratch_dice
from rules.frostgrave.magic.aim_parameters import UnfitTarget


async def test_words_choose_the_game_and_a_bare_verb_stays_with_the_last(driver):
    assert "Frostgrave" in (await driver.play("player1: /hit target:knight vs thug")).text
    assert "Ghost Front" in (await driver.play("player1: /trap target:trap 3 dice 3")).text
    seen = await driver.play("player1: /trap")
    assert "Ghost Front" in seen.text
    assert "Frostgrave" not in seen.text


async def test_a_rule_is_sought_first_in_the_game_that_the_channel_last_played(driver):
    assert (await driver.play("gm: /rule name:wraith")).text.startswith("Wraith · creature")
    await driver.play("gm: /game new game:ghost-front\ngm: /game end")
    assert (await driver.play("gm: /rule name:wraith")).text.startswith("Wraithform")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("/hit figure:knight target:thug faces:10 3", "Knight 🎲10 +4 Fight = 14 vs Thug 🎲3 +2 Fight = 5"),
        ("/hit figure:archer target:thug weapon:crossbow faces:15 2", "17 +2 Crossbow -10 Armour"),
        ("/hit figure:knight target:thug weapon:two-handed faces:10 3", "14 +2 Two-Handed Weapon -10 Armour"),
        ("/hit figure:fight 4 target:fight 2 armour 10 faces:10 3", "Defender takes 4 damage"),
        ("/cast spell:bone dart figure:apprentice target:thug faces:12 12 3", "Thug takes 7 damage"),
        ("/cast spell:leap target:thug to:C4", "Aimed at thug, to C4."),
        ("/trap figure:thug target:pit trap faces:7", "Thug takes 6 damage"),
        ("/hit figure:sniper target:wraithform weapon:tesla lance faces:3", "Sniper attacks Wraithform (Tesla Lance)"),
        ("/hit figure:snipr target:5 weapon:close faces:3", "vs Toughness 5"),
        ("/scan figure:scout target:+1 faces:2", "+1 Recon Master"),
        ("/trap figure:operator target:binder", "Operator springs a trap on Binder"),
        ("/hit figure:Mara target:ghoul weapon:axe", "Mara attacks Ghoul (Bat or axe)"),
        ("/hit figure:ghoul target:Mara", "Ghoul attacks Mara"),
        ("/hit target:horde", "Hunter attacks Horde"),
        ("/cast figure:Imani spell:arcane bolt target:horde", "Imani casts Arcane Bolt on Horde"),
        ("/cast spell:heal target:Rook", "Aimed at Rook."),
        ("/scan figure:Otis target:+1", "+1 modifier"),
        ("/hit figure:ap 3 weapon:4 rifles target:soft cover", "FP 4 (Rifle ×4) and 3 AP make 4 dice at 4+"),
        ("/hit figure:4 figures 20 mp target:10 figures 30 mp", "Defender, MP 30"),
    ],
)
async def test_each_option_is_used_and_the_names_tell_the_game(driver, command, said):
    seen = await driver.play(f"player1: {command}")
    assert said in seen.text
    assert not seen.private


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("/hit figure:knight target:zzyzx", "can't find “zzyzx”"),
        ("/hit target:thug", "give figure and target"),
        ("/hit figure:knight target:thug light cover weapon:dagger", "can't shoot"),
        ("/hit figure:sniper target:wraithform long weapon:choir horn", "both long and short"),
        ("/hit figure:Mara target:Rook vs ghoul", "only one figure"),
        ("/cast spell:bone dart figure:knight", "Knight can't cast"),
        ("/cast spell:bone dart target:thug to:C4", "leave out to"),
        ("/cast spell:call storm target:thug", "leave out target"),
        ("/cast spell:destroy undead target:thug", "can't be used on Thug"),
        ("/cast spell:arcane bolt to:C4", "leave out to"),
        ("/cast spell:arcane bolt figure:horde", "Horde can't cast"),
        ("/hit target:zzyzx", "can't tell the game"),
    ],
)
async def test_an_option_that_cannot_be_used_is_refused_with_its_reason(driver, command, said):
    seen = await driver.play(f"player1: {command}")
    assert said in seen.text
    assert seen.private


async def test_a_name_in_two_games_is_asked_about_only_until_one_has_been_used(driver):
    assert "Frostgrave or When Nightmares Come" in (await driver.play("player1: /cast spell:heal")).text
    await driver.play("player1: /hit target:horde")
    assert "Heal at Weight 1" in (await driver.play("player1: /cast spell:heal")).text
    assert "Frostgrave" in (await driver.play("player1: /cast spell:heal figure:apprentice")).text


async def test_autocomplete_needs_no_game_and_follows_the_other_options(driver):
    async def listed(line):
        return [choice.value for choice in (await driver.play(f"player1: complete {line}")).choices]

    assert {"Wraithform", "Wizard", "Horde", "soft cover"} <= set(await listed("/hit target:"))
    assert (await listed("/cast spell:he"))[:2] == ["he", "Heal"]
    assert "knight vs Thug" in await listed("/hit target:knight vs th")
    arms = await listed("/hit figure:sniper weapon:")
    assert "Tesla Lance" in arms
    assert "Crossbow" not in arms
    assert "Binder" not in await listed("/trap game:Frostgrave target:")
    seen = await driver.play("player1: /hit figure:Knight · Frostgrave target:Thug · Frostgrave")
    assert "vs Thug" in seen.text


BASES = {
    ("frostgrave", "hit"): QuickOptions(figure="Knight", target="Thug"),
    ("frostgrave", "cast"): QuickOptions(spell="Bone Dart", target="Thug"),
    ("ghost-front", "hit"): QuickOptions(target="Binder"),
    ("ghost-front", "trap"): QuickOptions(target="Binder"),
    ("nightmares", "hit"): QuickOptions(target="Hunter"),
    ("nightmares", "cast"): QuickOptions(spell="Arcane Bolt"),
    ("ghost-legions", "hit"): QuickOptions(figure="fp 4 ap 3"),
}


@pytest.mark.parametrize(("game_id", "verb"), [(each, verb) for each in TITLES for verb in game_for(each).quick_rolls])
def test_every_value_that_is_listed_is_read(game_id, verb):
    """A value may be refused for what it is put with, as a target is for a spell that has none, but not as unknown."""
    game, content = game_for(game_id), load_content(game_id)
    roster = game.rosters.ready(content)[0]
    for option, values in game.quick_rolls[verb].values(content, roster).items():
        for seed, value in enumerate(values):
            options = BASES.get((game_id, verb), QuickOptions())._replace(**{option: value})
            if game_id == "ghost-legions" and option != "weapon":
                melee = {"figure": "4 figures 9 mp", "target": "4 figures 9 mp", option: value}
                options = QuickOptions(**melee) if "mp" in value else options
                options = options._replace(weapon="Rifle") if value == "ap 3" else options
            context = blank(game, content, scratch_dice(Random(seed), [20] * (game_id == "frostgrave")))
            with suppress(SpellTakesNo, UnfitTarget):
                game.quick_rolls[verb].roll(context, options, roster)
                assert "".join(wording_for(game_id).event(told.event) for told in context.told), options
