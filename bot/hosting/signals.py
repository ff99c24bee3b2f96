"""The signals that ask the bot to stop."""

import asyncio
import signal
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager


@contextmanager
def stop_signal() -> Iterator[asyncio.Event]:
    """An event set by SIGTERM or Ctrl-C. It avoids `add_signal_handler`, which Windows lacks."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    previous = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield stop
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


async def until(stop: asyncio.Event, work: Awaitable[object]) -> None:
    """Does the work, and cancels it if `stop` is set first."""
    working, waiting = asyncio.ensure_future(work), asyncio.ensure_future(stop.wait())
    try:
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        waiting.cancel()
        await asyncio.wait((working, waiting))
    if not working.cancelled():
        working.result()
