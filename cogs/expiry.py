"""Finishing deletions: expiring the copies set aside, freeing unused pictures and doing rebuilds that were put off."""

import logging

from discord.ext import commands, tasks

from bot.client import Veilpost
from bot.hosting.housekeeping import Housekeeping

log = logging.getLogger(__name__)


class Expiry(commands.Cog):
    """Unlike the rest of the upkeep it runs at the local table too, whose database is upgraded in the same way."""

    def __init__(self, bot: Veilpost) -> None:
        self._chores = Housekeeping(bot, bot.settings)

    async def cog_load(self) -> None:
        self.expire.start()

    async def cog_unload(self) -> None:
        self.expire.cancel()

    @tasks.loop(minutes=5)
    async def expire(self) -> None:
        try:
            await self._chores.finish_deletions()
        except Exception:
            log.exception("Expiry failed, and will be tried again")


async def setup(bot: Veilpost) -> None:
    await bot.add_cog(Expiry(bot))
