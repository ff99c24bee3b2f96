"""What rules count for a campaign reaches its later games and sittings, and an undo takes it back."""

from bot.store import campaigns
from tests.support.campaign_rosters import entered, stored
from tests.support.messages import said
from tests.support.postgame import member, veterans

PACK = """
format = 2
[[trait]]
name = "Omen"
react = [
    { on = "game-start", do = [
        { campaign-count = "omens", add = 2 },
        { campaign-count = "visits", add = 1, to = "bearer" },
        { next-scenario = "Whiteout" },
    ] },
    { on = "activation-start", do = [{ end-game = "won" }] },
    { on = "after-game", do = [
        { gold = { multiply = { campaign-counter = "omens" }, by = { campaign-counter = "visits", of = "bearer" } } },
        { campaign-count = "settled" },
    ] },
]
[[spellcaster]]
id = "wizard"
profile.traits = ["omen"]
"""
GAME = """
gm: /game new game:Frostgrave campaign:Winter options:scenario=reliquary, table=24
player1: /game join roster:Band
gm: /game start
player1: /done
player1: /orders text:Wiz: hold preview:False
"""


async def terms(driver):
    (row,) = await driver.bot.database.all("SELECT guild_id FROM campaigns")
    return (await campaigns.load_campaign(driver.bot.database, 1, row[0])).terms


async def test_counters_outlive_a_game(driver, tmp_path):
    (pack := tmp_path / "omens.toml").write_text(PACK)
    await entered(driver, "frostgrave", veterans(wizard=member("Wiz", "wizard", "staff"), soldiers=[], gold=0))
    await driver.play(f"gm: /campaign pack add file:{pack}")
    await driver.play(GAME)
    found = await terms(driver)
    assert (found.counters, found.next_scenario) == ({"omens": 2}, "Whiteout")
    assert (await stored(driver)).document["counters"] == {"visits": 1}

    await driver.play("gm: /game undo\ngm: click Undo")
    found = await terms(driver)
    assert (found.counters, found.next_scenario, "counters" in (await stored(driver)).document) == ({}, None, False)

    await driver.play("player1: /orders text:Wiz: hold preview:False\nplayer1: /roster workshop")
    await driver.play("player1: click Next\nplayer1: click Done")
    assert ((await terms(driver)).counters, (await stored(driver)).document["gold"]) == ({"omens": 2, "settled": 1}, 2)
    opening, playing = GAME.strip().split("\n", 1)
    assert "Its next scenario is Whiteout" in await said(driver, opening)
    await driver.play(playing)
    assert ((await terms(driver)).counters["omens"], (await stored(driver)).document["counters"]) == (4, {"visits": 2})
