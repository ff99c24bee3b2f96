"""Keeping pictures off the event loop, and within bounds."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from bot.service.common.notices import DrawingTooFast, TooBusy
from bot.service.common.services import Services
from bot.service.common.timed_semaphore import TimedSemaphore

T = TypeVar("T")

PICTURES_A_MINUTE = 30
"""For one person's own looking. A game's reports are not counted."""
_AT_ONCE = 2
"""A board being drawn for the first time needs some tens of megabytes."""
_LONGEST_TURN = 2.0
"""Then the next picture starts, so that one which will be abandoned holds up no other."""
_MOST_WAITING = 100
"""Past this, nobody may ask for a picture. Reports and pinned boards are bounded by queues of their own."""
_PINS_PATIENCE = 4.0


class RenderQueue:
    """Draws pictures in threads, and limits how many each person may ask for."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._places = TimedSemaphore(_AT_ONCE, _LONGEST_TURN)
        self._in_hand = 0
        self._minute = 0
        self._drawn = Counter[int]()

    async def draw(self, work: Callable[[], T], for_user: int | None = None, *, can_wait: bool = False) -> T:
        """Draws in a thread. A picture that `can_wait` lets later ones go first for a while."""
        if for_user is not None:
            self.count(for_user)
        self._in_hand += 1
        try:
            async with self._places.turn(_PINS_PATIENCE if can_wait else 0):
                return await asyncio.to_thread(work)
        finally:
            self._in_hand -= 1

    def count(self, user_id: int) -> None:
        """Counts a picture that somebody has asked for, or refuses it."""
        if self._in_hand >= _MOST_WAITING and not self._services.changed_by_this_task:
            raise TooBusy
        minute = int(self._services.now() // 60)
        if minute != self._minute:
            self._minute, self._drawn = minute, Counter()
        self._drawn[user_id] += 1
        if self._drawn[user_id] > PICTURES_A_MINUTE:
            raise DrawingTooFast(PICTURES_A_MINUTE)

    def allows(self, user_id: int) -> bool:
        """Counts a picture, for a message that goes without one past the limit, as orders must."""
        try:
            self.count(user_id)
        except DrawingTooFast:
            return False
        return True
