"""Finishing deletions: expiring the copies set aside, freeing unused pictures and doing rebuilds that were put off."""

import logging
from datetime import timedelta

from discord.ext import commands, tasks

from bot.client import Veilpost
from bot.hosting.backups import delete_unfinished, expire_copies
from bot.store.personal import delete_unused_content
from bot.store.uploads import free_all_unused

_BETWEEN_REBUILDS = timedelta(days=1)

log = logging.getLogger(__name__)


class Expiry(commands.Cog):
    """Unlike the rest of the upkeep it runs at the local table too, whose database is upgraded in the same way."""

    def __init__(self, bot: Veilpost) -> None:
        self.bot = bot
        # Opening the database has just done any rebuild that was owed.
        self._rebuilt_at = bot.clock()

    async def cog_load(self) -> None:
        self.expire.start()

    async def cog_unload(self) -> None:
        self.expire.cancel()

    @tasks.loop(minutes=5)
    async def expire(self) -> None:
        now, database = self.bot.clock(), self.bot.database
        try:
            if daily := now - self._rebuilt_at >= _BETWEEN_REBUILDS:
                self._rebuilt_at = now
                await free_all_unused(database)
                async with database.transaction() as transaction:
                    await delete_unused_content(transaction)
            await database.finish_scrubbing(at_any_size=daily)
            for path in expire_copies(database.path, now):
                log.info("Deleted %s, which had expired", path)
            for folder in {self.bot.settings.backup_folder, database.path.resolve().parent}:
                for path in delete_unfinished(folder):
                    log.info("Deleted %s, which a backup had left unfinished", path)
        except Exception:
            log.exception("Expiry failed, and will be tried again")


async def setup(bot: Veilpost) -> None:
    await bot.add_cog(Expiry(bot))
