"""Recording the times when players could not post, which count towards no deadline."""

from bot.service.common.services import Services
from bot.service.pacing.quiet_hours import DAY
from bot.store import games, outages
from bot.store.outages import Outage, Scope

_LAST_ALIVE = "last_alive"
_KEPT_SECONDS = 365 * DAY
"""Longer than any deadline."""


class OutageLog:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: set[Scope] = set()

    async def start(self) -> None:
        """Records the outage since the last run.

        However the last run ended, nobody has been able to post since it was last known to be alive.
        """
        services, now = self._services, self._services.now()
        last_alive = float(await services.recall(_LAST_ALIVE) or await games.last_played_at(services.database) or now)
        async with services.database.transaction() as transaction:
            await outages.end_those_of_the_gateway(transaction, now)
            await outages.forget_before(transaction, now - _KEPT_SECONDS)
            await outages.record(transaction, Outage(min(last_alive, now), now))
        self._open = await outages.locked_threads(services.database)
        await self.note_bot(down=True)

    async def note_alive(self, asleep_for: float = 0) -> None:
        now = self._services.now()
        if asleep_for:
            async with self._services.database.transaction() as transaction:
                await outages.record(transaction, Outage(now - asleep_for, now))
        await self._services.remember(_LAST_ALIVE, str(now))

    async def note_bot(self, *, down: bool) -> None:
        await self._note(Scope(), down=down)

    async def note_shard(self, shard: int, shards: int, *, down: bool) -> None:
        await self._note(Scope(shard, shards), down=down)

    async def note_server(self, guild_id: int, *, down: bool) -> None:
        await self._note(Scope(guild_id=guild_id), down=down)

    async def note_thread(self, guild_id: int, thread_id: int, *, locked: bool) -> None:
        if not locked or await games.open_game_in(self._services.database, thread_id):
            await self._note(Scope(guild_id=guild_id, channel_id=thread_id), down=locked)

    async def _note(self, scope: Scope, *, down: bool) -> None:
        if down != (scope in self._open):
            self._open ^= {scope}
            async with self._services.database.transaction() as transaction:
                await (outages.begin if down else outages.end)(transaction, scope, self._services.now())
