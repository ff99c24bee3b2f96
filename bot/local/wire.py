"""Stands between the bot and the simulator, to note what is sent and to behave as Discord does where it would not."""

import re
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

import discord
from discord.http import Route
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Interaction, Message
from simcord.components import walk_components
from simcord.http.client import _raise_for
from simcord.http.router import parse_form

from bot.local import limits
from bot.local.limits import Payload

Request = Callable[..., Awaitable[Payload]]
Send = Callable[[], Awaitable[Payload]]

HARMFUL_HOST = "harmful.example"
"""Discord refuses a message with a link to it."""

_CALLBACK = re.compile(r"/interactions/(\d+)/[^/]+/callback$")
_CHANNEL_MESSAGE = re.compile(r"/channels/(\d+)/messages(/\d+)?$")
_WEBHOOK_MESSAGE = re.compile(r"/webhooks/\d+/[^/]+(/messages/[^/]+)?$")
_PIN = re.compile(r"/channels/(\d+)/(?:messages/)?pins/\d+$")
_MENTION = re.compile(r"<@(\d+)>")
_NONCE_LIFE = timedelta(minutes=2)
_CALLBACKS_WITH_A_MESSAGE = {
    discord.InteractionResponseType.channel_message.value,
    discord.InteractionResponseType.deferred_channel_message.value,
    discord.InteractionResponseType.message_update.value,
}


@dataclass
class Touched:
    message: Message
    edited: bool
    pinged: tuple[int, ...]


@dataclass
class Traffic:
    """What has crossed the wire since it was last collected."""

    messages: dict[int, Touched] = field(default_factory=dict)
    interactions: dict[int, float] = field(default_factory=dict)
    """When each arrived, in processor time, which does not run on while a busy machine does other work."""
    breaches: list[str] = field(default_factory=list)


class Wire:
    def __init__(self, backend: Backend, has_stored: Callable[[], bool]) -> None:
        """`has_stored` says whether the task that asks has changed the database."""
        self._backend = backend
        self._has_stored = has_stored
        self._form_ids: set[str] = set()
        self._traffic = Traffic()
        self._nonces: dict[tuple[int, str], tuple[datetime, Payload]] = {}
        backend.subscribers.append(self._on_event)

    def collect(self) -> Traffic:
        traffic, self._traffic = self._traffic, Traffic()
        for interaction_id in traffic.interactions:
            traffic.breaches += _unfinished(self._backend.interactions[interaction_id], self._backend)
        return traffic

    def tap(self, request: Request) -> Request:
        async def tapped(route: Route, *args: object, **kwargs: Any) -> Payload:  # noqa: ANN401
            path = urlsplit(route.url).path
            form = parse_form(list(kwargs.get("form") or kwargs.get("multipart") or ()), [])[0]
            body = form or kwargs.get("json") or kwargs.get("payload") or {}
            writing = route.method in {"POST", "PATCH"}

            def send() -> Awaitable[Payload]:
                return request(route, *args, **kwargs)

            if writing:
                self._traffic.breaches += limits.component_breaches(body.get("data") or body)
                if HARMFUL_HOST in ((body.get("data") or body).get("content") or ""):
                    _raise_for(BackendError(400, 240000, "Message blocked by harmful links filter"))
            if route.method == "PUT" and (found := _PIN.search(path)):
                self._require_pins(int(found[1]))
            if writing and (found := _CALLBACK.search(path)):
                return await self._callback(int(found[1]), body, send)
            if writing and (found := _CHANNEL_MESSAGE.search(path)):
                return await self._to_channel(int(found[1]), body, send, editing=bool(found[2]))
            if writing and _WEBHOOK_MESSAGE.search(path):
                return self._note(await send())
            return await send()

        return tapped

    def _on_event(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            self._traffic.interactions[int(payload["id"])] = time.process_time()

    async def _callback(self, interaction_id: int, body: Payload, send: Send) -> Payload:
        now = time.process_time()
        if (taken := now - self._traffic.interactions.get(interaction_id, now)) > limits.SECONDS_TO_ACKNOWLEDGE:
            self._traffic.breaches.append(f"An interaction took {taken:.1f} s to acknowledge; Discord allows 3.")
        self._traffic.breaches += limits.choice_breaches((body.get("data") or {}).get("choices", ()), "Autocomplete")
        if self._has_stored():
            self._traffic.breaches.append("An interaction changed the database before it was acknowledged.")
        if body["type"] == discord.InteractionResponseType.modal.value:
            self._note_form(body["data"])
        response = await send()
        record = self._backend.interactions[interaction_id]
        if body["type"] in _CALLBACKS_WITH_A_MESSAGE and record.message_id:
            self._note({"id": record.message_id, "channel_id": record.channel_id})
        return response

    def _note_form(self, form: Payload) -> None:
        ids = {each["custom_id"] for each in walk_components(form) if "custom_id" in each}
        if ids & self._form_ids:
            self._traffic.breaches.append("A form has an earlier one's id, so a phone would show the earlier text.")
        self._form_ids |= ids

    def _require_pins(self, channel_id: int) -> None:
        channel = self._backend.channels.get(channel_id)
        if channel and channel.type == discord.ChannelType.voice.value:
            _raise_for(BackendError(400, 50024, "Cannot execute action on this channel type"))

    async def _to_channel(self, channel_id: int, body: Payload, send: Send, *, editing: bool) -> Payload:
        if channel_id in self._backend.channels:
            self._require_permissions(channel_id, body)
            self._wake_thread(channel_id, editing=editing)
        nonce = str(body.get("nonce", ""))
        if len(nonce) > limits.MAX_NONCE:
            self._traffic.breaches.append(f"A nonce has {len(nonce)} characters; Discord allows {limits.MAX_NONCE}.")
        now = self._backend.clock.now()
        self._nonces = {key: sent for key, sent in self._nonces.items() if now - sent[0] < _NONCE_LIFE}
        if (channel_id, nonce) in self._nonces:
            return self._nonces[channel_id, nonce][1]
        response = self._note(await send())
        self._drop_forbidden_embeds(channel_id, int(response["id"]))
        if nonce and body.get("enforce_nonce"):
            self._nonces[channel_id, nonce] = now, response
        return response

    def _require_permissions(self, channel_id: int, body: Payload) -> None:
        needed = ["attach_files"] if body.get("attachments") else []
        backend = self._backend
        try:
            backend.require_permissions(backend.channels[channel_id].guild_id, backend.bot_user.id, channel_id, *needed)
        except BackendError as error:
            _raise_for(error)

    def _drop_forbidden_embeds(self, channel_id: int, message_id: int) -> None:
        """Removes a message's embeds where the bot may not embed links, as Discord may do with no error."""
        backend = self._backend
        if guild_id := backend.channels[channel_id].guild_id:
            granted = discord.Permissions(backend.compute_permissions(guild_id, backend.bot_user.id, channel_id))
            if not granted.embed_links:
                backend.get_message(channel_id, message_id).embeds = []

    def _wake_thread(self, channel_id: int, *, editing: bool) -> None:
        channel = self._backend.channels[channel_id]
        thread = channel.thread_metadata
        if thread and thread.locked:
            _raise_for(BackendError(403, 160005, "Thread is locked"))
        if thread and thread.archived:
            if editing:
                _raise_for(BackendError(400, 50083, "Thread is archived"))
            thread.archived = False
            self._backend.emit("THREAD_UPDATE", serializers.channel_payload(self._backend, channel))

    def _note(self, response: Payload) -> Payload:
        message = self._backend.get_message(int(response["channel_id"]), int(response["id"]))
        self._traffic.breaches += limits.file_breaches(message.attachments)
        edited = message.edited_timestamp is not None
        if not edited and (message.mention_everyone or message.ping_role_ids):
            self._traffic.breaches.append("A message pinged everyone or a role.")
        # Only a message as first posted notifies anybody: not an edit, and so not the reply that follows a defer.
        pinged = () if edited or message.is_ephemeral else tuple(message.ping_user_ids)
        if {*map(int, _MENTION.findall(message.content))} - {*pinged}:
            self._traffic.breaches.append(f"A phone may show @unknown-user for a mention in: {message.content[:80]!r}")
        self._traffic.messages.setdefault(message.id, Touched(message, edited, pinged))
        return response


def _unfinished(interaction: Interaction, backend: Backend) -> list[str]:
    name = f"/{interaction.command_name}" if interaction.command_name else "An interaction"
    if not interaction.responded:
        return [f"{name} was never acknowledged."]
    still_shown = interaction.message_id in backend.messages.get(interaction.channel_id, {})
    return [f"{name} was left thinking."] if interaction.loading and still_shown else []
