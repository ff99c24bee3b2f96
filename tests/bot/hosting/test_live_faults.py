"""What only the real client's network code can show: dropped connections, rate limits and the command sync."""

import asyncio
import json
from datetime import timedelta

import pytest

from bot.client import Veilpost
from bot.hosting.inspection import stored_facts
from bot.hosting.serve import DiscordUnavailable, serve
from bot.registry import TITLES
from bot.store import outages
from cogs import rolls
from data import catalogue
from data.tables.catalogue import builtin_listings
from tests.support import probe
from tests.support.loopback import TOKEN
from tests.support.payloads import CHANNEL, GUILD, USER
from tests.support.serving import NOW, eventually, running

RIVAL = USER + 1


class Live:
    """The whole bot, with a clock that moves when it is told to."""

    def __init__(self, discord):
        self.discord, self.now = discord, NOW

    async def command(self, name, /, **options):
        interaction = await self.discord.slash(name, **options)
        await self.discord.answer_to(interaction)
        await asyncio.gather(*(task for task in asyncio.all_tasks() if task.get_name() == "CommandTree-invoker"))

    async def open_game(self, channel):
        await self.command("game new", game="freeform", channel=channel)
        for user in (USER, RIVAL):
            await self.command("game join", channel=channel, user=user)
        await self.command("game start", channel=channel)
        await self.command("game deadline", hours=4, then="pass", channel=channel)

    async def tick(self, **span):
        self.now += timedelta(**span)
        await self.bot.get_cog("Scheduling").tick()

    def forfeits(self):
        return [call.path for call in self.discord.sends if "out of time" in call.message["content"]]

    def answers(self):
        return [call.body["content"] for call in self.discord.accepted("PATCH", "/webhooks/*")]


@pytest.fixture
async def live(discord, settings, painting):
    live = Live(discord)
    async with running(discord, settings, cogs=None, clock=lambda: live.now) as live.bot:
        await live.open_game(CHANNEL)
        yield live


async def test_no_turn_is_forfeited_while_the_gateway_is_down(live, discord):
    async def down():
        return await outages.down_since(live.bot.database, GUILD)

    async def up():
        return not await down()

    discord.gateway_open.clear()
    await discord.drop_gateway()
    await eventually(down)
    await live.tick(hours=9)
    discord.gateway_open.set()
    await eventually(up)
    await live.tick(hours=3, minutes=50)
    await discord.until(lambda: "began waiting" in discord.sends[-1].message["content"])
    assert live.forfeits() == []
    await asyncio.gather(*live.bot.get_cog("Scheduling").scheduler._games._in_hand.values())
    await live.tick(minutes=15)
    await discord.until(live.forfeits)


async def test_a_rate_limit_on_one_game_holds_up_no_other(live, discord):
    await live.open_game(CHANNEL + 100)
    await live.open_game(CHANNEL + 200)
    discord.fail("PUT", "*/pins/*", 429, times=3, retry_after=3600)
    await live.tick(minutes=1)
    await discord.until(lambda: [call for call in discord.calls if call.status == 429])
    discord.fail("POST", f"/channels/{CHANNEL}/messages", 429, retry_after=3600)
    await live.tick(hours=5)
    await discord.until(lambda: len(live.forfeits()) == 2)
    assert f"/channels/{CHANNEL}/messages" not in live.forfeits()


@pytest.mark.parametrize(
    ("command", "options", "method", "stored"),
    [
        ("act", {"action": "add Knight at C4"}, "DELETE", "SELECT 1 FROM steps WHERE is_action AND seat IS NOT NULL"),
        ("gm notes", {"add": "Knight"}, "PATCH", "SELECT 1 FROM gm_notes"),
        ("campaign new", {"name": "Club", "game": "freeform"}, "POST", "SELECT 1 FROM campaigns"),
    ],
)
async def test_a_connection_dropped_after_a_change_never_says_to_try_again(live, command, options, method, stored):
    # aiohttp repeats a DELETE once by itself.
    live.discord.hang_up(method, "/webhooks/*", times=2 if method == "DELETE" else 1)
    await live.command(command, **options)
    assert live.answers()[-1].startswith("That was saved")
    assert "try again" not in live.answers()[-1].lower()
    assert len(await live.bot.database.all(stored)) == 1


async def test_a_connection_dropped_before_any_change_says_to_try_again(live):
    live.discord.hang_up("PATCH", "/webhooks/*")
    await live.command("game log")
    assert live.answers()[-1].endswith("changed nothing. Try again.")


async def test_a_report_whose_connection_dropped_is_sent_again_under_the_same_nonce(live, discord):
    discord.hang_up("POST", "/channels/*/messages")
    await live.command("done")
    assert "played and saved" in live.answers()[-1]
    (lost,) = [call for call in discord.calls if call.status >= 400]
    await live.tick(minutes=1)
    await discord.until(lambda: discord.sends[-1].body["nonce"] == lost.body["nonce"])


async def test_user_install_is_left_out_while_it_is_off(discord, settings):
    offered = []
    for config in ({"0": {}}, {"0": {}, "1": {}}):
        discord.application["integration_types_config"] = config
        async with running(discord, settings, [rolls.setup]):
            offered += [(each["integration_types"], each["contexts"]) for each in discord.commands]
    assert offered == [([0], [0, 1]), ([0, 1], [0, 1, 2])]


async def test_a_refused_first_sync_counts_as_a_crash(discord, settings):
    discord.fail("PUT", "/applications/*/commands", 400, code=50035, times=2)
    for _ in range(2):
        with pytest.raises(DiscordUnavailable, match="did not take the commands"):
            await serve(Veilpost(settings, cogs=[probe.setup]), TOKEN, asyncio.Event())
    assert (len(json.loads(stored_facts(settings.db)["unfinished_runs"])), discord.identifies) == (2, [])


@pytest.mark.parametrize("status", [400, 403, 429])
async def test_with_an_earlier_sync_a_refused_one_is_logged_and_tried_at_the_next_start(
    discord, settings, caplog, monkeypatch, status
):
    async with running(discord, settings, [rolls.setup]):
        discord.fail("PUT", "/applications/*/commands", status, retry_after=3600)
    with monkeypatch.context() as hurried:
        hurried.setattr("bot.hosting.command_sync._PATIENCE_SECONDS", 0.5)
        async with running(discord, settings):
            assert ("earlier ones stand" in caplog.text, len(discord.commands)) == (True, 1)
    async with running(discord, settings):
        assert len(discord.commands) > 1


async def test_another_applications_sync_does_not_stand(discord, settings):
    async with running(discord, settings):
        discord.application["id"] = "7"
    discord.fail("PUT", "/applications/*/commands", 400)
    with pytest.raises(DiscordUnavailable):
        await serve(Veilpost(settings, cogs=[probe.setup]), TOKEN, asyncio.Event())


async def test_content_is_loaded_before_the_first_command_can_arrive(discord, settings):
    caches = (catalogue._shipped, builtin_listings)
    for cache in caches:
        cache.cache_clear()
    async with running(discord, settings):
        assert [cache.cache_info().currsize for cache in caches] == [len(TITLES), 1]
