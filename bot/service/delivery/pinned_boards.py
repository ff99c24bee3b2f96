"""The pinned board: one message to a game, which the scheduler keeps current."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.discord_codes import Code, Failure
from bot.model.game_record import GameRecord, Status
from bot.service.common.locks import Locks
from bot.service.common.messages import Post
from bot.service.common.services import Services
from bot.service.delivery.messenger import Messenger, NotSent, Pinning
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.pacing.quiet_hours import HOUR
from bot.service.reports.pinned_board import pinned_board
from bot.store import pins
from bot.store.pins import Pin, PinState

_FIRST_RETRY = HOUR / 4
_TIMED_RETRIES = 6
"""Each waits twice as long as the last. After them, only a new post brings another try."""

log = logging.getLogger(__name__)


class PinnedBoards:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._locks = Locks()

    async def refresh(self, record_id: int, messenger: Messenger) -> None:
        async with self._locks[record_id]:
            # Cleared first, so that a post made meanwhile marks it again, and a fault is not tried again each minute.
            await self._refresh_at(record_id, None)
            session = await self._services.service(GameService).load(record_id)
            record, pin = session.record, await pins.load_pin(self._services.database, record_id)
            never_shown = record.status is Status.ENDED and pin.state is PinState.WANTED
            if pin.state is PinState.OFF or never_shown or not session.referee.state.seats:
                return
            try:
                if await self._is_worth_trying(pin, messenger.pinning(record)) and (
                    post := await pinned_board(session)
                ):
                    await self._show(record, pin, post, messenger)
            except NotSent as error:
                await self._give_way(session, error)

    async def switch(self, session: Session, messenger: Messenger, *, on: bool) -> Pin:
        """Turns a game's pinned board off, or on. On, it is posted afresh, since the last may have been deleted."""
        session.require_host()
        session.require_started()
        session.render_queue.count(session.person.id if session.person else 0)
        record = session.record
        async with self._locks[record.id]:
            pin = await pins.load_pin(self._services.database, record.id)
            if pin.message_id and pin.state is PinState.PINNED:
                with suppress(NotSent):
                    await messenger.unpin(record, pin.message_id)
            await self._save(Pin(record.id, None, PinState.WANTED if on else PinState.OFF))
        await self.refresh(record.id, messenger)
        return await pins.load_pin(self._services.database, record.id)

    async def _is_worth_trying(self, pin: Pin, pinning: Pinning) -> bool:
        if pinning is Pinning.IMPOSSIBLE:
            await self._save(replace(pin, state=PinState.OFF))
            return False
        return not (pinning is Pinning.FORBIDDEN and pin.refusals and pin.state is PinState.WANTED)

    async def _show(self, record: GameRecord, pin: Pin, post: Post, messenger: Messenger) -> None:
        fresh = pin.message_id is None
        message_id = pin.message_id or await messenger.send_quietly(record, post)
        if fresh:
            await self._save(pin := replace(pin, message_id=message_id))
        if pin.state is PinState.WANTED:
            if not await self._pin(record, pin, messenger, fresh=fresh):
                return
            await self._save(pin := replace(pin, state=PinState.PINNED))
        if not fresh:
            await messenger.edit(record, message_id, post)
        if record.status is Status.ENDED:
            await messenger.unpin(record, message_id)
            pin = replace(pin, state=PinState.WANTED)
        if pin.refusals or pin.state is PinState.WANTED:
            await self._save(replace(pin, refusals=0))

    async def _pin(self, record: GameRecord, pin: Pin, messenger: Messenger, *, fresh: bool) -> bool:
        """Pins the message, or returns False if it never can be. One posted only to be pinned is then taken away."""
        message_id = pin.message_id or 0
        try:
            await messenger.pin(record, message_id)
        except NotSent as error:
            if fresh and error.failure is not Failure.PASSING:
                await messenger.delete(record, message_id)
                await self._save(pin := replace(pin, message_id=None))
            if error.failure is not Failure.CONTENT:
                raise
            await self._save(replace(pin, state=PinState.OFF))
            return False
        return True

    async def _give_way(self, session: Session, error: NotSent) -> None:
        """Decides when to try again. The next post always brings a try, which is all that an archived thread needs."""
        record_id = session.record.id
        log.info("Game %d could not keep its pinned board: %s", record_id, error.detail)
        pin = await pins.load_pin(self._services.database, record_id)
        if error.missing:
            await self._save(replace(pin, state=PinState.OFF))
        elif error.code == Code.TOO_MANY_EDITS:
            await self._refresh_at(record_id, session.now + HOUR)
        elif error.code != Code.THREAD_ARCHIVED:
            await self._save(replace(pin, refusals=pin.refusals + 1))
            if error.failure is not Failure.CONTENT and pin.refusals < _TIMED_RETRIES:
                await self._refresh_at(record_id, session.now + _FIRST_RETRY * 2**pin.refusals)

    async def _refresh_at(self, record_id: int, due_at: float | None) -> None:
        async with self._services.database.transaction() as transaction:
            await pins.refresh_at(transaction, record_id, due_at)

    async def _save(self, pin: Pin) -> None:
        async with self._services.database.transaction() as transaction:
            await pins.save_pin(transaction, pin)
