"""The life of the live bot, from logging in to a clean stop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from typing import Any

import discord

from bot.budget import Workers
from bot.client import Veilpost
from bot.discord_errors import NETWORK_FAULTS, one_line
from bot.hosting import restarts
from bot.hosting.command_sync import CommandsRefused, sync_commands
from bot.hosting.signals import until
from bot.hosting.token import BadToken, invite_link
from bot.hosting.warm_up import warm_up
from renderers.pictures.render_process import RENDER_PROCESS

_DRAIN_SECONDS, _SECONDS_TO_ABANDON = 6, 2
"""For commands to finish, and then for those still working to stop and say so. Docker allows 10 before it kills."""
_SECONDS_TO_WARM_UP = 15
_AUTHENTICATION_FAILED = 4004
_HANDLER_TASKS = ("CommandTree-invoker", "discord-ui-", "discord.py: on_")

log = logging.getLogger(__name__)


class DiscordUnavailable(Exception):
    """Discord could not be reached, or would not take the commands.

    Nothing is known to be wrong with the settings, so it is worth starting again later.
    """


async def serve(bot: Veilpost, token: str, stop: asyncio.Event) -> None:
    """Runs until `stop` is set, then lets the commands in hand finish."""

    async def announce() -> None:
        log.info(
            "Ready as %s in %d servers. Invite: %s", bot.user, len(bot.guilds), invite_link(bot.application_id or 0)
        )

    bot.add_listener(announce, "on_ready")
    async with bot:
        await until(stop, _connect(bot, token))
        if bot.shards and not bot.is_closed():
            await _drain(bot)
            await restarts.end_run(bot)
    log.info("Stopped")


async def _connect(bot: Veilpost, token: str) -> None:
    try:
        await bot.login(token)
        async with _in_background(warm_up(bot)) as warming:
            await restarts.begin_run(bot)
            await sync_commands(bot)
            # A command that shared the interpreter with it would take twice as long to acknowledge as a cold one.
            await asyncio.wait([warming], timeout=_SECONDS_TO_WARM_UP)
            await bot.connect()
    except CommandsRefused as error:
        raise DiscordUnavailable(f"it did not take the commands: {error}") from None
    except discord.LoginFailure:
        raise BadToken(rejected=True) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise BadToken(rejected=True) from None
        raise DiscordUnavailable(f"it closed the connection with code {error.code}") from None
    except (*NETWORK_FAULTS, discord.GatewayNotFound) as error:
        raise DiscordUnavailable(one_line(error)) from None


@asynccontextmanager
async def _in_background(work: Coroutine[Any, Any, None]) -> AsyncIterator[asyncio.Task[None]]:
    task = asyncio.create_task(work)
    try:
        yield task
    finally:
        task.cancel()


async def _drain(bot: Veilpost) -> None:
    await asyncio.gather(*(shard.disconnect() for shard in bot.shards.values()))
    # discord.py keeps no list of the handlers that it has started, but it does name their tasks.
    if handlers := [task for task in asyncio.all_tasks() if task.get_name().startswith(_HANDLER_TASKS)]:
        _, unfinished = await asyncio.wait(handlers, timeout=_DRAIN_SECONDS)
        if unfinished:
            bot.service(Workers).stopping = True
            RENDER_PROCESS.interrupt()
            _, unfinished = await asyncio.wait(unfinished, timeout=_SECONDS_TO_ABANDON)
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
