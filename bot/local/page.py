"""simcord's preview page, adapted from looking at one message to playing a long game."""

import asyncio
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.local.driver import Driver
from bot.local.history import drop_old_pictures
from bot.local.world import SEATS

_PLAYERS_FIRST = (*SEATS[1:], SEATS[0])

# Opening a menu redraws every picture. Without a fixed height they collapse, the channel jumps and the menu shuts.
_STYLE = """
.attachment-image { height: calc(var(--preview-height) * .6); object-position: left top; }
#capture-open, #inspector-toggle, #view-action-output { display: none; }
"""


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}{_STYLE}"
        return response


class TablePage(Preview):
    def __init__(self, driver: Driver, port: int) -> None:
        world = driver.world
        super().__init__(
            driver.simulator,
            world.table,
            tuple(world.member(seat, world.server()) for seat in _PLAYERS_FIRST),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-GB",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self.turn = asyncio.Lock()
        """The simulator fails a call that overlaps another, so clicks and the clock take turns."""
        self._changes = 0
        self._published: dict[str, tuple[int, int | None]] = {}
        self.env.backend.subscribers.append(self._count_change)

    @property
    def ended(self) -> bool:
        return self._closed

    def catch_up(self) -> None:
        """Updates only the tabs that are behind, since updating a tab loses a click made at that moment."""
        self._advance_presentation_time()
        for tab in list(self._pages.values()):
            if tab.id in self._pages and self._published.get(tab.id) != self._contents(tab):
                self._publish(tab, reason="refresh")

    def _count_change(self, event: str, _: Mapping[str, Any]) -> None:
        self._changes += event.startswith("MESSAGE_")

    def _contents(self, tab: _Page) -> tuple[int, int | None]:
        return self._changes, self._initial_target(tab.viewer, tab.channel_id)

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:  # noqa: ANN401
        drop_old_pictures(self.env.backend, page.channel_id)
        before, now = self._published.get(page.id), self._contents(page)
        if before is None or before[1] != now[1]:
            page.target_id, page.window_end_id = now[1], None
        self._published[page.id] = now
        super()._publish(page, reason=reason)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            return await super()._action(context_id, body)
