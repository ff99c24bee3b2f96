"""Resuming local play from a database that outlives the process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from bot.hosting.command_sync import SYNCED_TREE
from bot.hosting.inspection import stored_facts
from bot.hosting.lock import claim
from bot.local.driver import Driver, open_driver
from bot.local.history import HISTORY_KEY, History
from bot.settings import Settings
from rules.core.model.refusals import Refusal

_CLOCK = "local_clock"


class LiveDatabase(Refusal):
    path: str


@asynccontextmanager
async def resume_driver(settings: Settings, now: datetime, seed: int | None) -> AsyncIterator[Driver]:
    """Starts the driver on a database from an earlier run.

    Time carries on from the last run if that waited past `now`: ids come from the clock and must not repeat.
    """
    with claim(settings.db):
        facts = stored_facts(settings.db)
        if SYNCED_TREE in facts:
            raise LiveDatabase(str(settings.db))
        if _CLOCK in facts:
            now = max(now, datetime.fromisoformat(facts[_CLOCK]) + timedelta(seconds=1))
        history = History.model_validate_json(facts.get(HISTORY_KEY, "{}"))
        async with open_driver(settings, seed=seed, start=now, history=history) as driver:
            try:
                yield driver
            finally:
                await save_history(driver)


async def save_history(driver: Driver) -> None:
    await driver.bot.remember(_CLOCK, driver.now().isoformat())
    history = History.of(driver.world, driver.simulator.backend, without=driver.unsaved)
    await driver.bot.remember(HISTORY_KEY, history.model_dump_json())
