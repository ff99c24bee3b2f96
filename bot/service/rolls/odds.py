"""Working out the chances of a roll, with a chart."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import contextmanager

from bot.service.common.services import Services
from renderers.dice_odds import describe_odds
from renderers.odds_chart import draw_odds
from renderers.pictures.picture import Picture
from rules.core.dice.forecast import forecast
from rules.core.dice.request import Request
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import Refusal

MAX_WAITING = 8


class OddsAreBusy(Refusal):
    pass


class OddsQueue:
    """A queue that works out one forecast at a time.

    Each extra thread would take a further share of the interpreter from the event loop.
    """

    def __init__(self, services: Services) -> None:
        self._entropy = services.entropy
        self._working = asyncio.Lock()
        self._waiting: set[int] = set()

    @contextmanager
    def place_for(self, user_id: int) -> Iterator[None]:
        """Holds a place in the queue, or refuses. A person holds one place, so nobody can fill the queue alone."""
        if user_id in self._waiting or len(self._waiting) >= MAX_WAITING:
            raise OddsAreBusy
        self._waiting.add(user_id)
        try:
            yield
        finally:
            self._waiting.discard(user_id)

    async def work_out(self, request: Request) -> tuple[str, Picture]:
        async with self._working:
            return await asyncio.to_thread(_work_out, request, self._entropy.getrandbits(64))


def _work_out(request: Request, seed: int) -> tuple[str, Picture]:
    found = forecast(request, RandomDice(random.Random(seed)))
    return describe_odds(found), draw_odds(found)
