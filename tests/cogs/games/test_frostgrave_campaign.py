"""A Frostgrave campaign through the commands and buttons."""

import re

import pytest

from bot.store import ledger, rosters
from rules.frostgrave.rosters.warband import Warband

PLAYERS = ("player1", "player2", "player3")


@pytest.fixture(autouse=True)
async def _founded(driver):
    await driver.play("player4: /campaign new name:Thaw game:frostgrave")
    await driver.play("\n".join(f"{player}: click Join the campaign" for player in PLAYERS))
    await driver.play("player4: /campaign options change:table=24, round-limit=1, pace=post, captains, encounters=off")


async def battle(driver, players=PLAYERS, orders="rest: auto", *, staged=False):
    """In a `staged` one, the first player takes a token and sees an apprentice fall."""
    await driver.play("player1: /game new game:frostgrave campaign:Thaw")
    await driver.play("\n".join(f"{player}: click Join" for player in players))
    await driver.play("player1: click Start")
    if staged:
        await driver.play("player4: /gm move figure:Wz to:T2\nplayer4: /gm set figure:Ap what:health to:0")
    for player in players:
        taking = "Wz: take; " * (staged and player == players[0])
        seen = await driver.play(f"{player}: /orders preview:False text:{taking}{orders}")
    assert "After the game" in seen.text


async def tap_through(driver, player):
    seen = await driver.play(f"{player}: /roster workshop")
    for _ in range(40):
        if "Your roster is saved" in seen.text:
            return
        seen = await driver.play(f"{player}: click {[post for post in seen.posts if post.buttons][-1].buttons[0]}")
    pytest.fail(seen.text)


async def warbands(driver):
    """Each one, once its purses are seen to agree with its ledger."""
    found = []
    for kept in await rosters.rosters_in(driver.bot.database, 1):
        warband, lines = Warband.model_validate(kept.document), await ledger.of_roster(driver.bot.database, kept.id)
        for purse in ("gold", "experience"):
            assert getattr(warband, purse) == sum(line.amount for line in lines if line.currency == purse)
        spent = -sum(line.amount for line in lines if re.match("Improve|Hone|Study", line.reason))
        assert spent == 100 * warband.level
        found.append(warband)
    return found


async def test_three_players_get_through_five_games(driver):
    for game in range(1, 6):
        await battle(driver, orders="rest: auto" if game == 1 else "rest: hold", staged=game > 2)
        await tap_through(driver, "player1")
        await driver.play("player2: /roster workshop\nplayer2: click Finish it for me")
        assert "is settled" in (await driver.play("player4: /campaign settle player:@player3")).text
        assert [(each.games, each.unsettled) for each in await warbands(driver)] == [(game, [])] * 3
        if game == 2:
            await driver.play("player4: /campaign correct player:@player1 amount:600 currency:gold reason:A patron")
    first = (await rosters.rosters_in(driver.bot.database, 1))[0]
    lines = await ledger.of_roster(driver.bot.database, first.id)
    assert {f"Game {game}: treasure" for game in (3, 4, 5)} <= {line.reason for line in lines}
    # 40 a game for playing, and 20 more from the second on, since the first button picks a Laboratory.
    assert all(100 * each.level + each.experience >= 5 * 40 + 4 * 20 for each in await warbands(driver))


async def test_an_unsettled_warband_waits_for_its_sitting_or_the_deadline(driver):
    await battle(driver, PLAYERS[:2], "rest: hold")
    await driver.play("in thread rematch\nplayer1: /game new game:frostgrave campaign:Thaw")
    assert "not settled yet" in (await driver.play("player1: click Join")).text
    assert "is settled" not in (await driver.play("player1: /campaign settle")).text
    await driver.play("player4: /campaign options sitting_hours:48\nplayer2: /roster workshop")
    assert "Time was up" not in (await driver.play("wait 47h")).text
    assert (await driver.play("wait 2h")).text.count("Time was up") == 2
    assert [(each.experience, each.unsettled, each.base) for each in await warbands(driver)] == [
        (40, [], "laboratory")
    ] * 2
    assert "not settled" not in (await driver.play("player1: click Join")).text
