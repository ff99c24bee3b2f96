"""The chores that run on a timer: backups, finishing deletions, and purging servers that the bot has left."""

import asyncio
import logging
from collections.abc import Collection
from datetime import timedelta
from functools import partial

from bot import budget
from bot.hosting import backups, purge
from bot.service.common.services import Services
from bot.settings import Settings
from bot.store.personal import delete_unused_content
from bot.store.uploads import free_all_unused

_BETWEEN_REBUILDS = timedelta(days=1)

log = logging.getLogger(__name__)


class Housekeeping:
    def __init__(self, services: Services, settings: Settings) -> None:
        self._services = services
        self._settings = settings
        # Opening the database has just done any rebuild that was owed.
        self._rebuilt_at = services.clock()

    async def back_up_if_due(self) -> None:
        back_up = partial(backups.back_up_if_due, self._settings, self._services.clock())
        if made := await asyncio.to_thread(budget.within, budget.UNLIMITED, back_up):
            log.info("Backed up to %s", made)

    async def finish_deletions(self) -> None:
        """Frees unused pictures and content, does any rebuild that was put off, and expires the copies set aside."""
        now, database = self._services.clock(), self._services.database
        if daily := now - self._rebuilt_at >= _BETWEEN_REBUILDS:
            self._rebuilt_at = now
            await free_all_unused(database)
            async with database.transaction() as transaction:
                await delete_unused_content(transaction)
        await database.finish_scrubbing(at_any_size=daily)
        for path in backups.expire_copies(database.path, now):
            log.info("Deleted %s, which had expired", path)
        for folder in {self._settings.backup_folder, database.path.resolve().parent}:
            for path in backups.delete_unfinished(folder):
                log.info("Deleted %s, which a backup had left unfinished", path)

    async def left_server(self, guild_id: int) -> None:
        await purge.note_departure(self._services.database, guild_id, self._services.clock())

    async def joined_server(self, guild_id: int) -> None:
        await purge.note_return(self._services.database, guild_id)

    async def purge_servers(self, present: Collection[int]) -> None:
        """Deletes the data of servers that were left long enough ago. `present` is those that the bot is in."""
        grace = timedelta(days=self._settings.purge_days)
        for guild_id in await purge.purge_departed(self._services.database, present, self._services.clock(), grace):
            log.info("Purged server %d", guild_id)
