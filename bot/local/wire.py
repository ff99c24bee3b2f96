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
from simcord.http.client import _raise_for
from simcord.http.router import parse_form

from bot.local import limits
from bot.local.limits import Payload

Request = Callable[..., Awaitable[Payload]]
Send = Callable[[], Awaitable[Payload]]

_CALLBACK = re.compile(r"/interactions/(\d+)/[^/]+/callback$")
_CHANNEL_MESSAGE = re.compile(r"/channels/(\d+)/messages(/\d+)?$")
_WEBHOOK_MESSAGE = re.compile(r"/webhooks/\d+/[^/]+(/messages/[^/]+)?$")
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
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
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
        response = await send()
        record = self._backend.interactions[interaction_id]
        if body["type"] in _CALLBACKS_WITH_A_MESSAGE and record.message_id:
            self._note({"id": record.message_id, "channel_id": record.channel_id})
        return response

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
        if nonce and body.get("enforce_nonce"):
            self._nonces[channel_id, nonce] = now, response
        return response

    def _require_permissions(self, channel_id: int, body: Payload) -> None:
        needed = [name for key, name in (("attachments", "attach_files"), ("embeds", "embed_links")) if body.get(key)]
        backend = self._backend
        try:
            backend.require_permissions(backend.channels[channel_id].guild_id, backend.bot_user.id, channel_id, *needed)
        except BackendError as error:
            _raise_for(error)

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
        self._traffic.messages.setdefault(message.id, Touched(message, edited, pinged))
        return response


def _unfinished(interaction: Interaction, backend: Backend) -> list[str]:
    name = f"/{interaction.command_name}" if interaction.command_name else "An interaction"
    if not interaction.responded:
        return [f"{name} was never acknowledged."]
    still_shown = interaction.message_id in backend.messages.get(interaction.channel_id, {})
    return [f"{name} was left thinking."] if interaction.loading and still_shown else []
