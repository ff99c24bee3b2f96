"""Reports, rewards and a team's roster, once a player has left, taken their roster back or deleted their data."""

import re

import pytest

from bot.store import ledger, rosters
from tests.support.messages import said
from tests.support.openings import LEGIONS

LEFT_LEGIONS = f"{LEGIONS}player2: /game leave\nplayer3: /game join\n"
MISSION = "gm: /game new game:Ghost Front campaign:War options:tutorial, round-limit=1"


async def hold(driver, *players):
    for player in players:
        await driver.play(f"{player}: /orders text:rest: hold preview:False")


async def delete(driver, player):
    (confirm,) = (await driver.play(f"{player}: /me delete")).buttons
    await driver.play(f"{player}: click {confirm}")


async def test_earlier_events_name_whoever_held_the_seat_then(driver, tmp_path):
    await driver.play(LEFT_LEGIONS)
    status = await said(driver, "player1: /game status")
    assert "player2 is ready" in status
    assert "Bot 2 takes over" in status
    ended = await said(driver, "gm: /gm set figure:game what:score 2 to:9")
    assert "the result of player3 counts for player2" in ended
    files = {file.name.rpartition(".")[2]: file.data for file in (await driver.play("gm: /game export")).files}
    report = re.sub("<.*?>", "", files["html"].decode())
    assert "player2 is ready" in report
    assert "counts for player2" in report
    (tmp_path / "game.json").write_bytes(files["json"])
    await driver.play(f"in channel Copy\ngm: /game import file:{tmp_path / 'game.json'}")
    assert "player1 is ready" in await said(driver, "gm: /game log step:1")


async def test_a_roster_that_was_taken_back_is_promised_nothing(driver):
    await driver.play("""
        player1: /roster create game:Frostgrave start:The Open Eye
        gm: /scenario new name:Wages game:Frostgrave options:tutorial
        gm: /scenario trigger when:every round reward:5 gold
        gm: /game new game:Frostgrave
        player1: /game join roster:The Open Eye""")
    assert "To be paid at the end" in await said(driver, "gm: /scenario load")
    await driver.play("player1: /roster release roster:The Open Eye\nplayer1: click Yes")
    later = await said(driver, "player1: /orders text:rest: hold preview:False")
    assert "Only a note" in later
    assert "To be paid" not in later


@pytest.fixture
async def veterans(driver):
    """Alpha, which is player1's, has played a mission for the campaign with player2."""
    await driver.play("gm: /campaign new name:War game:Ghost Front")
    await driver.play(f"player1: /roster create game:Ghost Front start:random name:Alpha\n{MISSION}")
    await driver.play("player1: /game join roster:Alpha\nplayer2: /game join\ngm: /game start")
    await hold(driver, "player1", "player2")
    await driver.play("gm: /campaign correct player:player1 amount:7 currency:AP reason:Grant")
    return driver


async def alpha(driver):
    return await rosters.load_roster(driver.bot.database, 1)


async def test_a_teams_roster_passes_to_a_teammate_with_its_ledger(veterans):
    before = await alpha(veterans)
    await delete(veterans, "player1")
    kept = await alpha(veterans)
    assert (kept.owner.user_id, kept.document) == (veterans.user_id("player2"), before.document)
    assert (
        sum(line.amount for line in await ledger.of_roster(veterans.bot.database, 1))
        == before.document["analysis_points"]
    )
    await veterans.play(f"gm: /campaign settle\n{MISSION}")
    assert "the campaign's roster, Alpha" in await said(veterans, "player3: /game join")


@pytest.mark.parametrize(("going", "staying"), [("player1", "player2"), ("player2", "player1")])
async def test_a_game_still_reaches_the_teams_roster_when_whoever_brought_it_has_gone(veterans, going, staying):
    await veterans.play(f"gm: /campaign settle\n{MISSION}\n{going}: /game join\n{staying}: /game join\ngm: /game start")
    await delete(veterans, going)
    await hold(veterans, staying)
    kept = await alpha(veterans)
    assert (kept.document["missions"], kept.held_by) == (2, None)


async def test_an_ending_can_still_be_undone_after_the_rosters_owner_has_gone(driver):
    await driver.play("gm: /campaign new name:War game:Ghost Front")
    await driver.play(f"{MISSION}\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await hold(driver, "player1", "player2")
    await driver.play(f"gm: /campaign settle\n{MISSION}\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await hold(driver, "player1", "player2")
    await delete(driver, "player1")
    (confirm,) = (await driver.play("gm: /game undo")).buttons
    await driver.play(f"gm: click {confirm}")
    assert (await alpha(driver)).document["missions"] == 1
