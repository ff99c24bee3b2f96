"""The work that falls due while nobody posts: retries, reminders, deadlines, automatic play and pinned boards."""

import asyncio
from collections import defaultdict
from functools import partial

from bot.service.campaigns import overdue_sittings
from bot.service.common.backlog import Backlog, Chore
from bot.service.common.services import Services
from bot.service.delivery.messenger import Messenger
from bot.service.delivery.outbox import OutboxSender
from bot.service.delivery.pinned_boards import PinnedBoards
from bot.service.pacing.timers import Timers
from bot.store import outbox, pins, timers
from bot.store.timers import Wait

_GAMES_PER_TICK = 1000
_RUNNING_PER_TICK = 5
_GAMES_AT_ONCE, _LONGEST_TURN = 2, 1.0
_PINS_AT_ONCE, _LONGEST_PIN = 2, 5.0


class Scheduler:
    """Starts the work that has fallen due.

    Each game's work is a task of its own, so that a call which Discord holds up delays no other game.
    """

    def __init__(self, services: Services, messenger: Messenger) -> None:
        self._services = services
        self._messenger = messenger
        self._timers = services.service(Timers)
        self._outbox = services.service(OutboxSender)
        self._games, self._pins = Backlog(_GAMES_AT_ONCE, _LONGEST_TURN), Backlog(_PINS_AT_ONCE, _LONGEST_PIN)

    async def start(self) -> None:
        async with self._services.database.transaction() as transaction:
            await outbox.hasten_untried(transaction, self._services.now())

    async def stop(self) -> None:
        await asyncio.gather(self._games.cancel(), self._pins.cancel())

    async def tick(self) -> None:
        """Starts whatever is due, and does not wait for it."""
        database, now = self._services.database, self._services.now()
        chores: defaultdict[int, list[Chore]] = defaultdict(list)
        for record_id in await outbox.games_overdue(database, now, _GAMES_PER_TICK):
            chores[record_id].append(partial(self._deliver, record_id))
        for wait in await timers.waits_due(database, now, _GAMES_PER_TICK):
            chores[wait.record_id].append(partial(self._attend, wait))
        for record_id in await timers.games_running(database, _RUNNING_PER_TICK):
            chores[record_id].append(partial(self._carry_on, record_id))
        for sitting in await self._timers.late_sittings(_RUNNING_PER_TICK):
            chores[sitting.record_id or 0].append(partial(self._lapse_sitting, sitting.roster_id, sitting.record_id))
        for record_id, own in chores.items():
            self._games.start(record_id, *own, partial(self._start_pin_if_due, record_id))
        for record_id in await pins.games_due(database, now, _GAMES_PER_TICK):
            if record_id not in chores:
                self._start_pin(record_id)

    async def _start_pin_if_due(self, record_id: int) -> None:
        if await pins.is_due(self._services.database, record_id, self._services.now()):
            self._start_pin(record_id)

    def _start_pin(self, record_id: int) -> None:
        self._pins.start(record_id, partial(self._services.service(PinnedBoards).refresh, record_id, self._messenger))

    async def _carry_on(self, record_id: int) -> None:
        await self._timers.carry_on(record_id)
        await self._deliver_news(record_id)

    async def _attend(self, wait: Wait) -> None:
        try:
            await self._timers.attend(wait)
        except Exception:
            await self._timers.put_off(wait)
            raise
        await self._deliver_news(wait.record_id)

    async def _lapse_sitting(self, roster_id: int, record_id: int | None) -> None:
        await overdue_sittings.lapse(self._services, roster_id, record_id)
        if record_id:
            await self._deliver_news(record_id)

    async def _deliver_news(self, record_id: int) -> None:
        """Sends what a game owes. A channel that has refused a message is left to its retries, which slow down."""
        if not await outbox.is_blocked(self._services.database, record_id):
            await self._deliver(record_id)

    async def _deliver(self, record_id: int) -> None:
        try:
            await self._outbox.deliver(record_id, self._messenger)
        except Exception:
            await self._outbox.postpone(record_id)
            raise
