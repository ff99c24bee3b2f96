"""simcord's preview page, adapted from looking at one message to playing a long game."""

import asyncio
import logging
from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from typing import Any

from aiohttp import web
from discord import MessageType
from simcord import MemberActor, SetupError
from simcord.backend.models import Message
from simcord.backend.models.message import EPHEMERAL_FLAG
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._messages import _message_projection
from simcord.preview._pages import _Page
from simcord.preview._queries import _message_summary_parts
from simcord.preview._server import PreviewServer

from bot.local.driver import Driver
from bot.local.history import drop_old_pictures
from bot.local.lines import ScriptError
from bot.local.typed import NameResolver
from bot.local.unshowable import StandIns
from bot.local.world import SEATS
from renderers.markdown import clip, escape

_PLAYERS_FIRST = (*SEATS[1:], SEATS[0])
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_LONGEST_COMPLAINT = 900

log = logging.getLogger(__name__)


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{(files('bot.local') / 'static' / name).read_text(encoding='utf-8')}"
        return response


class BrowserPage(Preview):
    def __init__(self, driver: Driver, port: int) -> None:
        world = driver.world
        super().__init__(
            driver.simulator,
            world.main_channel,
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
        self._driver = driver
        self._stand_ins = StandIns()
        self.turn = asyncio.Lock()
        """The simulator fails a call that overlaps another, so clicks and the clock take turns."""
        self._changes = 0
        self._published: dict[str, tuple[int, int | None]] = {}
        self.env.backend.subscribers.append(self._count_change)

    @property
    def ended(self) -> bool:
        return self._closed

    def catch_up(self) -> None:
        """Updates only the tabs that are behind, since updating a tab can lose a click made at that moment."""
        self._advance_presentation_time()
        for tab in list(self._pages.values()):
            if tab.id in self._pages and self._published.get(tab.id) != self._contents(tab):
                self._publish(tab, reason="refresh")

    def _count_change(self, event: str, _: Mapping[str, Any]) -> None:
        self._changes += event.startswith("MESSAGE_")

    def _contents(self, tab: _Page) -> tuple[int, int | None]:
        return self._changes, self._initial_target(tab.viewer, tab.channel_id)

    def _initial_target(self, viewer: MemberActor, channel_id: int) -> int | None:
        """What a tab scrolls to: the bot's newest message, but not a notice of a pin, which would hide the buttons."""
        messages = self.env.backend.messages[channel_id].values()
        posts = (each for each in messages if each.type != MessageType.pins_add.value and each.visible_to(viewer.id))
        return max((each.id for each in posts if each.author_id == self.env.backend.bot_user.id), default=None)

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:  # noqa: ANN401
        drop_old_pictures(self.env.backend, page.channel_id)
        before, now = self._published.get(page.id), self._contents(page)
        if before is None or before[1] != now[1]:
            page.target_id, page.window_end_id = now[1], None
        self._published[page.id] = now
        try:
            super()._publish(page, reason=reason)
        except Exception:
            self._publish_what_can_be_shown(page, reason)

    def _publish_what_can_be_shown(self, page: _Page, reason: Any) -> None:  # noqa: ANN401
        with self._stand_ins.swapped_into(self.env.backend.messages[page.channel_id], partial(self._project, page)):
            try:
                super()._publish(page, reason=reason)
            except Exception:
                log.exception("The page could not be updated, so any open form was closed")
                page.modal = page.modal_handle = None
                super()._publish(page, reason=reason)

    def _project(self, page: _Page, message: Message) -> None:
        if message.visible_to(page.viewer.id):
            channel = self.env.backend.get_channel(page.channel_id)
            _message_projection(self, page, message, compact=False, channel=channel)
            _message_summary_parts(self, page, message, channel)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:  # noqa: ANN401
        plan = super()._prepare_action(page, kind, body)
        if kind == "send_message" and (text := body["content"].strip()).startswith("/"):
            return partial(self._run_typed, page, text)
        return plan

    async def _run_typed(self, page: _Page, text: str, action: _Action, cursor: int) -> dict[str, Any]:
        """Runs a command that was typed or pasted whole, which simcord would post as chat.

        A failed one stays in the box.
        """
        driver = self._driver
        around = NameResolver(driver.person, self._existing_channel, folder=None)
        try:
            running = driver.slash(driver.world.seat_of(page.viewer.id), text, around)
            return await self._run_interaction_action(page, action, cursor, running, republish_all=True)
        except (ScriptError, SetupError) as error:
            self._tell(page, str(error))
        result = self._finish_action(page, action, "failed", cursor)
        self._publish(page)
        return result

    def _existing_channel(self, name: str) -> object:
        if channel := self._driver.world.server().channels.get(name.lstrip("#")):
            return channel
        raise ScriptError(f"There is no channel named {name!r}.")

    def _tell(self, page: _Page, complaint: str) -> None:
        backend = self.env.backend
        backend.create_message(
            page.channel_id,
            backend.bot_user.id,
            escape(clip(complaint, _LONGEST_COMPLAINT)),
            flags=EPHEMERAL_FLAG,
            interaction_metadata={"user": {"id": str(page.viewer.id)}},
            broadcast=False,
        )

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self.turn:
            if isinstance(body, Mapping) and self._means_the_same(tab := self._get_page(context_id), body):
                body = {**body, "published_revision": tab.revision}
            return await super()._action(context_id, body)

    def _means_the_same(self, tab: _Page, body: Mapping[str, Any]) -> bool:
        """Whether an action from a tab that is behind still means what it did.

        simcord drops whatever a tab sends just after an update, but only an edited message can have changed.
        """
        if body.get("kind") not in ("click", "select"):
            return True
        messages = self.env.backend.messages[tab.channel_id].values()
        return any(str(each.id) == body.get("target_id") and not each.edited_timestamp for each in messages)
