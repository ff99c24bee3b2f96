"""The timer that finishes deletions: expired copies, unused pictures and rebuilds that were put off."""

import logging

from discord.ext import commands, tasks

from bot.client import Veilpost
from bot.hosting.housekeeping import Housekeeping

log = logging.getLogger(__name__)


class Expiry(commands.Cog):
    """Finishes deletions on a timer.

    Unlike the rest of the upkeep it runs under `veilpost local` too, whose database is upgraded in the same way.
    """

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
