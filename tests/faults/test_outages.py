"""Nobody's time runs while they could not have posted. The simulated clock starts at midnight UTC."""

from datetime import timedelta

import pytest

from bot.store import outages
from bot.store.outages import Scope
from tests.support.inspection import session_of
from tests.support.messages import fail, hide_boards, mend, said


@pytest.fixture
async def game(driver, monkeypatch):
    """player1 has four hours for their turn."""
    hide_boards(monkeypatch)
    await driver.play("in thread den\ngm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join")
    await driver.play("player1: /me pings remind:0\ngm: /game start\ngm: /game deadline hours:4 then:pass")
    return driver


async def awaited(driver):
    return list((await session_of(driver)).record.waiting)


async def tell(driver, event, *arguments):
    with driver.simulator._bot_scope():
        driver.bot.dispatch(event, *arguments)
    await driver.simulator.settle()


async def gateway_down(driver, span):
    await tell(driver, "shard_disconnect", 0)
    assert (await driver.wait(span)).pinged == []
    await tell(driver, "shard_resumed", 0)


async def server_away(driver, span):
    guild = driver.bot.guilds[0]
    await tell(driver, "guild_unavailable", guild)
    assert (await driver.wait(span)).pinged == []
    await tell(driver, "guild_available", guild)


async def thread_locked(driver, span):
    driver.world.archive(driver.channel, locked=True)
    assert (await driver.wait(span)).pinged == []
    driver.world.archive(driver.channel)
    await driver.simulator.settle()


async def asleep(driver, span):
    driver.simulator.set_clock(driver.now() + timedelta(hours=int(span.removesuffix("h"))))


async def switched_off(driver, span):
    await asleep(driver, span)
    await driver.restart()


@pytest.mark.parametrize("outage", [gateway_down, server_away, thread_locked, asleep, switched_off])
async def test_an_hour_before_an_outage_leaves_three_after_it(game, outage):
    await game.wait("1h")
    await outage(game, "30h")
    await game.wait("2h50m")
    assert await awaited(game) == ["p1"]
    await game.wait("15m")
    assert await awaited(game) == ["p2"]


async def test_an_outage_in_quiet_hours_is_not_given_back_twice(game):
    await game.play("player1: /me hours zone:UTC quiet:1-6\nwait 5h")
    await gateway_down(game, "3h")
    # An hour before 01:00, and three from 08:00.
    assert "due 01 Jan 2026 11:00" in await said(game, "player1: /me turns")


async def test_no_deadline_falls_just_after_an_outage_but_a_blip_delays_nothing(game):
    await game.wait("3h55m")
    await gateway_down(game, "2h")
    await game.wait("20m")
    await gateway_down(game, "5s")
    assert await awaited(game) == ["p1"]
    await game.wait("12m")
    assert await awaited(game) == ["p2"]


@pytest.mark.parametrize("cogs", [[]])
async def test_an_outage_touches_only_its_own_shard_server_or_thread(driver):
    async with driver.bot.database.transaction() as transaction:
        await outages.begin(transaction, Scope(shard=1, shards=2), 0)
        await outages.begin(transaction, Scope(guild_id=4 << 22), 0)
        await outages.begin(transaction, Scope(guild_id=6 << 22, channel_id=9), 0)
    places = [(None, 1), (2 << 22, 1), (3 << 22, 1), (4 << 22, 1), (6 << 22, 1), (6 << 22, 9)]
    down = [bool(await outages.touching(driver.bot.database, *place, 0, 1)) for place in places]
    assert down == [False, False, True, True, False, True]


async def test_a_lock_outlasts_a_restart(game):
    await game.wait("3h10m")
    game.world.archive(game.channel, locked=True)
    await game.play("wait 1m\nrestart\nwait 9h")
    assert await awaited(game) == ["p1"]


@pytest.mark.parametrize("line", ["player2: /game status", "restart"])
async def test_an_unlock_that_was_missed_is_found_out(game, line):
    game.world.archive(game.channel, locked=True)
    await game.wait("1h")
    unheard = game.simulator.backend.get_thread(game.channel.id).thread_metadata
    unheard.locked = unheard.archived = False
    await game.play(f"{line}\nwait 4h30m")
    assert await awaited(game) == ["p2"]


async def test_a_deadline_waits_while_the_channel_takes_only_replies(game):
    await game.wait("3h10m")
    fail(game, "POST", "/channels/*/messages", 403, 50013)
    assert "deadlines wait" in await said(game, "player2: /say text:Hurry")
    await game.wait("9h")
    mend(game)
    await game.play("player2: /say text:Now then\nwait 40m")
    assert await awaited(game) == ["p1"]
    await game.wait("15m")
    assert await awaited(game) == ["p2"]
