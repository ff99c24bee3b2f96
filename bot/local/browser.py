"""Playing locally in a browser."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime, timedelta

from simcord import SetupError

from bot.hosting.signals import stop_signal, until
from bot.local.driver import Driver
from bot.local.page import BrowserPage
from bot.local.resuming import resume_driver, save_history
from bot.settings import Settings

_TICK_SECONDS = 1
_TOPIC = "Type /help to begin. Change seats with Viewing as."


async def play_in_browser(
    settings: Settings, say: Callable[[str], None], *, seed: int | None, port: int, launch: bool
) -> None:
    """Serves the page until it is ended there, or by Ctrl-C or SIGTERM."""
    with stop_signal() as stop:
        async with resume_driver(settings, datetime.now(UTC), seed) as driver:
            driver.simulator.backend.get_channel(driver.world.main_channel.id).topic = _TOPIC
            page = BrowserPage(driver, port)
            async with _serving(page):
                say(f"The table is at {page.url}\nGames are kept in {settings.db}. Press Ctrl-C to stop.")
                if launch:
                    # A browser that runs in the terminal would block the call until it was closed.
                    threading.Thread(target=webbrowser.open, args=(page.url,), daemon=True).start()
                await until(stop, _keep_time(driver, page, say))


@asynccontextmanager
async def _serving(page: BrowserPage) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(page)
        except SetupError as error:
            raise OSError(f"The page could not be served: {error}") from None
        yield


async def _keep_time(driver: Driver, page: BrowserPage, say: Callable[[str], None]) -> None:
    """Keeps the simulated clock moving. Unless it is moved it stands still, and timers with it."""
    last = datetime.now(UTC)
    while not page.ended:
        await asyncio.sleep(_TICK_SECONDS)
        async with page.turn:
            now = datetime.now(UTC)
            await driver.simulator.pass_time(max(now - last, timedelta()))
            last = now
            page.catch_up()
            seen = driver.collect()
        for problem in seen.problems:
            say(f"The bot went wrong: {problem}")
        for post in seen.posts:
            if post.place == "dm":
                say(f"Direct message to {post.only_for}: {post.text}")
        if seen.posts:
            await save_history(driver)
