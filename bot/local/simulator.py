"""simcord's environment, adapted. This module and `wire` use its private parts, which is why its version is pinned."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

import simcord
from discord.ext import tasks

from bot.client import Veilpost
from bot.local.wire import Wire

_POLL_SECONDS = 0.001
_SETTLE_SECONDS = 120
_TICKS_IN_A_WAIT = 48
_MARGIN = timedelta(seconds=0.5)


class Simulator(simcord.Env):
    bot: Veilpost

    def __init__(self, bot: Veilpost) -> None:
        super().__init__(bot, check_errors=False, settle_timeout=_SETTLE_SECONDS)
        self.backend.bot_user.name = "Veilpost"
        self.wire = Wire(self.backend, lambda: self.bot.database.changed_by_this_task)

    def set_clock(self, instant: datetime) -> None:
        """Moves the clock and fires no timers."""
        self.backend.advance_clock((instant - self.now()).total_seconds())

    async def close_bot(self) -> None:
        """Closes the bot. simcord only cancels a bot's tasks, which would leave its database open."""
        with self._bot_scope():
            await self.bot.close()

    async def pass_time(self, span: timedelta) -> None:
        """Lets time pass, with background loops slowed so that a month costs no more ticks than an hour."""
        end = self.now() + span
        usual = {loop: interval for loop, interval in self._loops() if interval * _TICKS_IN_A_WAIT < span}
        with self._bot_scope():
            for loop, interval in usual.items():
                last_tick = (loop.next_iteration or self.now()) - interval
                loop.change_interval(seconds=(end - _MARGIN - last_tick).total_seconds() / _TICKS_IN_A_WAIT)
        try:
            await self.advance_time(span.total_seconds())
        finally:
            with self._bot_scope():
                for loop, interval in usual.items():
                    loop.change_interval(seconds=interval.total_seconds())

    def _loops(self) -> Iterator[tuple[tasks.Loop[Any], timedelta]]:
        for cog in self.bot.cogs.values():
            for loop in vars(cog).values():
                if isinstance(loop, tasks.Loop) and loop.is_running() and loop.time is None:
                    yield loop, timedelta(hours=loop.hours or 0, minutes=loop.minutes or 0, seconds=loop.seconds or 0)

    def _capture_errors(self) -> None:
        # Called for each new bot, after its transports are faked and before it logs in.
        super()._capture_errors()
        transports: tuple[Any, ...] = (self.bot.http, self._webhook_adapter)
        for transport in transports:
            transport.request = self.wire.tap(transport.request)

    async def _settle_internal(
        self, *, dispatch: str | None = None, _deadline: float | None = None, **_: object
    ) -> None:
        # simcord has no setting for its 50 ms poll, nor for the 5 s that it gives a bot to start.
        await super()._settle_internal(
            timeout=_SETTLE_SECONDS, idle=_POLL_SECONDS, dispatch=dispatch, _deadline=_deadline
        )
