"""Slowing a crash loop. Discord resets the token of a bot that connects 1,000 times in a day."""

import asyncio
import json
import logging
from collections.abc import Sequence

from bot.client import Veilpost

_KEY = "unfinished_runs"
_REMEMBERED_SECONDS = 3600
_FREE_RESTARTS = 3
_FIRST_PAUSE = 5
_LONGEST_PAUSE = 600

log = logging.getLogger(__name__)


def recent(starts: Sequence[float], now: float) -> list[float]:
    return [start for start in starts if abs(now - start) < _REMEMBERED_SECONDS]


def pause_after(crashes: int) -> int:
    return 0 if crashes < _FREE_RESTARTS else min(_FIRST_PAUSE << (crashes - _FREE_RESTARTS), _LONGEST_PAUSE)


async def begin_run(bot: Veilpost) -> None:
    """Waits if the last few runs crashed. This one counts as a crash until `end_run`."""
    crashes = recent(json.loads(await bot.recall(_KEY) or "[]"), bot.now())
    if pause := pause_after(len(crashes)):
        log.warning("%d runs in the last hour did not stop cleanly. Connecting in %d s", len(crashes), pause)
        await asyncio.sleep(pause)
    await bot.remember(_KEY, json.dumps([*crashes, bot.now()]))


async def end_run(bot: Veilpost) -> None:
    await bot.remember(_KEY, "[]")
