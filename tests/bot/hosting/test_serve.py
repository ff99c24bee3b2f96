"""The real client, with its own HTTP and gateway code, against a Discord on loopback."""

import asyncio
import json
import stat
import sys
from datetime import timedelta

import pytest

from bot.client import Veilpost
from bot.hosting import restarts
from bot.hosting.backups import scheduled_backups
from bot.hosting.inspection import stored_facts
from bot.hosting.lock import in_use
from bot.hosting.serve import DiscordUnavailable, serve
from bot.hosting.token import BadToken
from cogs import upkeep
from tests.support import payloads, probe
from tests.support.loopback import TOKEN
from tests.support.serving import NOW, eventually, running


async def test_every_cog_starts_with_only_the_guilds_intent(discord, settings):
    async with running(discord, settings, cogs=None) as bot:
        assert bot.get_cog("Upkeep")
        assert [each["name"] for each in discord.commands] == [each.name for each in bot.tree.get_commands()]
    assert [identify["intents"] for identify in discord.identifies] == [1]


async def test_commands_buttons_and_autocomplete_are_answered_without_mentions(discord, settings):
    async with running(discord, settings):
        reply = await discord.answer_to(await discord.slash("echo", text="@everyone"))
        assert (reply.message["content"], reply.message["allowed_mentions"]) == ("@everyone", {"parse": []})
        assert (await discord.answer_to(await discord.slash("picture", size=3))).files == {"board.png": b"xxx"}
        assert "pressed Go" in (await discord.answer_to(await discord.click("press:Go"))).message["content"]
        offered = await discord.answer_to(await discord.slash("echo", text="a", focused="text"))
        assert [choice["name"] for choice in offered.message["choices"]] == ["a0", "a1"]


async def test_the_tree_is_sent_only_when_it_changes(discord, settings):
    syncs = []
    for cogs in ([probe.setup], [probe.setup], []):
        async with running(discord, settings, cogs):
            syncs.append(len(discord.accepted("PUT", "/applications/*/commands")))
    assert syncs == [1, 1, 2]


async def test_rate_limits_server_errors_and_a_dropped_gateway_lose_nothing(discord, settings):
    async with running(discord, settings) as bot:
        discord.fail("POST", "/interactions/*", 429)
        await discord.drop_gateway()
        reply = await discord.answer_to(await discord.slash("echo", text="typed while it was down"))
        assert reply.message["content"] == "typed while it was down"
        discord.fail("POST", "/channels/*/messages", 502)
        await bot.get_partial_messageable(payloads.CHANNEL).send("your turn")
    assert [call.status for call in discord.calls if call.status != 200] == [429, 502]
    assert [send.message["content"] for send in discord.sends] == ["your turn"]
    assert (len(discord.identifies), discord.resumes) == (1, 1)


async def test_a_rejected_token_is_told_from_an_outage(discord, settings):
    with pytest.raises(BadToken):
        await serve(Veilpost(settings, cogs=()), "wrong", asyncio.Event())
    discord.fail("GET", "/users/@me", 503)
    with pytest.raises(DiscordUnavailable, match="503"):
        await serve(Veilpost(settings, cogs=()), TOKEN, asyncio.Event())
    serving = asyncio.create_task(serve(Veilpost(settings, cogs=()), TOKEN, asyncio.Event()))
    await discord.connected()
    await discord.drop_gateway(code=4004)
    with pytest.raises(BadToken):
        await serving
    assert len(json.loads(stored_facts(settings.db)["unfinished_runs"])) == 1


async def test_after_repeated_crashes_it_waits_before_connecting_and_can_still_be_stopped(discord, settings, caplog):
    async with running(discord, settings) as bot:
        pass
    assert stored_facts(settings.db)["unfinished_runs"] == "[]"

    async def three_crashes(bot):
        await bot.remember("unfinished_runs", json.dumps([NOW.timestamp() - ago for ago in (5000, 30, 20, 10)]))

    async def pausing():
        return "3 runs in the last hour did not stop cleanly. Connecting in 5 s" in caplog.text

    bot, stop = Veilpost(settings, cogs=[three_crashes], clock=lambda: NOW), asyncio.Event()
    serving = asyncio.create_task(serve(bot, TOKEN, stop))
    await eventually(pausing)
    stop.set()
    await serving
    assert len(discord.identifies) == 1


def test_a_day_of_instant_crashes_stays_far_below_the_thousand_logins_allowed():
    now, starts = 0, []
    while now < 86400:
        now += 1 + restarts.pause_after(len(restarts.recent(starts, now)))
        starts.append(now)
    assert len(starts) < 250


async def test_upkeep_backs_up_and_purges_a_server_a_month_after_leaving_it(discord, settings):
    async def departed():
        return [row["guild_id"] for row in await bot.database.all("SELECT guild_id FROM departures")]

    async def purged():
        return not await departed()

    async with running(discord, settings, [upkeep.setup]) as bot:
        await discord.dispatch("GUILD_DELETE", {"id": str(discord.guilds.pop())})
        await eventually(departed)
        assert await departed() == [payloads.GUILD]
        await eventually(lambda: asyncio.to_thread(scheduled_backups, settings))
    later = NOW + timedelta(days=30)
    async with running(discord, settings, [upkeep.setup], clock=lambda: later) as bot:
        await eventually(purged)
    assert list(scheduled_backups(settings)) == [NOW, later]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_sigterm_lets_the_command_in_hand_finish_and_the_log_holds_no_secret(discord, settings, monkeypatch):
    monkeypatch.setenv("VEILPOST_LOG_LEVEL", "debug")
    process = await discord.spawn(settings.db, probe=True)
    try:
        await discord.connected()
        assert in_use(settings.db)
        discord.fail("POST", "/interactions/*", 429)
        await discord.answer_to(await discord.slash("echo", text="for my eyes only", private=True))
        await discord.answer_to(await discord.slash("slow"))
    finally:
        process.terminate()
        log = (await process.communicate())[1].decode()
    assert process.returncode == 0, log
    assert [call.message["content"] for call in discord.follow_ups] == ["finished"]
    assert stored_facts(settings.db)["slow"] == "stored"
    assert not in_use(settings.db)
    assert stat.S_IMODE(settings.db.stat().st_mode) == 0o600
    assert log.endswith("Stopped\n")
    assert not [secret for secret in (TOKEN, "secret-", "my eyes", "Traceback") if secret in log]


async def test_run_gives_one_line_for_a_rejected_token(discord, settings):
    process = await discord.spawn(settings.db, token="a.wrong.token")
    (line,) = (await process.communicate())[1].decode().splitlines()
    assert process.returncode == 2
    assert line.startswith("Discord rejected DISCORD_TOKEN")
