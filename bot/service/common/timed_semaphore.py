"""A semaphore with priorities, whose places pass on after a time, so that no holder can keep the others waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic


@dataclass(eq=False)
class _Ticket:
    taken: float
    patience: float
    called: asyncio.Event = field(default_factory=asyncio.Event)


class TimedSemaphore:
    """A semaphore whose places expire.

    A turn that outlasts `longest_turn` seconds goes on, but its place passes to the next in line.
    """

    def __init__(self, places: int, longest_turn: float) -> None:
        self._places, self._longest_turn = places, longest_turn
        self._waiting: list[_Ticket] = []
        self._inside: dict[_Ticket, float] = {}
        """Each with the time at which it loses its place."""
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self, patience: float = 0) -> AsyncIterator[None]:
        """Waits for a place, and holds it through the block.

        For `patience` seconds, those who come later with none may go ahead.
        """
        ticket = _Ticket(monotonic(), patience)
        self._waiting.append(ticket)
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            self._strike_off(ticket)
            self._inside.pop(ticket, None)
            self._call_next()

    def _call_next(self) -> None:
        now = monotonic()
        self._inside = {ticket: lapses for ticket, lapses in self._inside.items() if lapses > now}
        while self._waiting and len(self._inside) < self._places:
            ticket = min(self._waiting, key=lambda each: each.taken + each.patience)
            self._strike_off(ticket)
            self._inside[ticket] = now + self._longest_turn
            ticket.called.set()
        if self._alarm:
            self._alarm.cancel()
        # Set only while somebody waits, since a timer that fires moves the clock of `veilpost local`.
        if self._waiting:
            self._alarm = asyncio.get_running_loop().call_later(min(self._inside.values()) - now, self._call_next)

    def _strike_off(self, ticket: _Ticket) -> None:
        if ticket in self._waiting:
            self._waiting.remove(ticket)
