"""The live bot in this process, against the loopback."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime

from bot.client import Veilpost
from bot.hosting.serve import serve
from tests.support import probe
from tests.support.loopback import PATIENCE, TOKEN

NOW = datetime(2026, 3, 1, tzinfo=UTC)


@asynccontextmanager
async def running(discord, settings, cogs=(probe.setup,), clock=lambda: NOW):
    bot, stop = Veilpost(settings, cogs=cogs, clock=clock), asyncio.Event()
    bot._connection.guild_ready_timeout = 0.05
    serving = asyncio.create_task(serve(bot, TOKEN, stop))
    try:
        await discord.connected()
        await asyncio.wait_for(bot.wait_until_ready(), PATIENCE)
        yield bot
    finally:
        stop.set()
        await serving


async def eventually(check):
    async with asyncio.timeout(PATIENCE):
        while not await check():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
