"""Keeping pictures off the event loop, and within bounds."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from bot.service.common.notices import DrawingTooFast
from bot.service.common.services import Services
from bot.service.common.timed_semaphore import TimedSemaphore

T = TypeVar("T")

PICTURES_A_MINUTE = 30
"""For one person's own looking. A game's reports are not counted."""
_AT_ONCE = 2
"""A board being drawn for the first time needs some tens of megabytes."""
_LONGEST_TURN = 2.0
"""Then the next picture starts, so that one which will be abandoned holds up no other."""
_LONGEST_QUEUE = 12
"""About two seconds of drawing."""


class RenderQueue:
    def __init__(self, services: Services) -> None:
        self._clock = services.clock
        self._places = TimedSemaphore(_AT_ONCE, _LONGEST_TURN)
        self._in_hand = 0
        self._minute = 0
        self._drawn = Counter[int]()

    async def draw(self, work: Callable[[], T], for_user: int | None = None) -> T:
        if for_user is not None:
            self.count(for_user)
        self._in_hand += 1
        try:
            async with self._places.turn():
                return await asyncio.to_thread(work)
        finally:
            self._in_hand -= 1

    @property
    def busy(self) -> bool:
        """Work that can wait should."""
        return self._in_hand >= _AT_ONCE

    @property
    def swamped(self) -> bool:
        """Pictures are being asked for faster than they can be drawn, so one that can be done without should be."""
        return self._in_hand >= _LONGEST_QUEUE

    def count(self, user_id: int) -> None:
        minute = int(self._clock().timestamp() // 60)
        if minute != self._minute:
            self._minute, self._drawn = minute, Counter()
        self._drawn[user_id] += 1
        if self._drawn[user_id] > PICTURES_A_MINUTE:
            raise DrawingTooFast(PICTURES_A_MINUTE)
