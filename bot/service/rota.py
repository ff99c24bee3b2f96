"""The order in which a busy bot does its work."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, TypeVar

from bot.service.turnstile import Turnstile

if TYPE_CHECKING:
    from bot.client import Veilpost

T = TypeVar("T")

_POSTS_AT_ONCE, _LONGEST_POST = 10, 2.0
_LONGEST_THOUGHT = 0.08
_REPORTS_PATIENCE = 2.0
_NOTICEABLE_WAIT = 0.03


class Rota:
    """Threads share one interpreter, so several at once all finish late, and keep the event loop waiting too."""

    def __init__(self, _: "Veilpost") -> None:
        self._posts = Turnstile(_POSTS_AT_ONCE, _LONGEST_POST)
        self._thinking = Turnstile(1, _LONGEST_THOUGHT)

    def post(self) -> AbstractAsyncContextManager[None]:
        """Held from loading a game to reporting it, so that a backlog waits without its games in memory."""
        return self._posts.turn()

    async def think(self, work: Callable[[], T], *, urgent: bool = False) -> T:
        """Work is `urgent` if somebody is typing while it runs."""
        async with self._thinking.turn(0 if urgent else _REPORTS_PATIENCE):
            return await asyncio.to_thread(work)

    @property
    def pressed(self) -> bool:
        """Work that is merely nice to have should stop."""
        return self._thinking.longest_wait > _NOTICEABLE_WAIT
