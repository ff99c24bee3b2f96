"""The simulated channels' recent messages, kept from one run to the next so that their buttons still work."""

import base64
from collections.abc import Iterable

from pydantic import BaseModel
from simcord.backend import Backend
from simcord.backend.models import Message

_MESSAGES_KEPT = 30
_PICTURES_KEPT = 3


class History(BaseModel):
    messages: list[Message] = []
    files: dict[str, str] = {}
    """Each attachment in base 64, by its id."""

    @classmethod
    def of(cls, backend: Backend, channel_ids: Iterable[int]) -> "History":
        history = cls()
        for channel_id in channel_ids:
            drop_old_pictures(backend, channel_id)
            history.messages += list(backend.messages.get(channel_id, {}).values())[-_MESSAGES_KEPT:]
        for message in history.messages:
            for file in message.attachments:
                history.files[file["id"]] = base64.b64encode(backend.cdn.get(file["url"]) or b"").decode()
        return history

    def put_back(self, backend: Backend) -> None:
        for message in self.messages:
            backend.messages[message.channel_id][message.id] = message
            for file in message.attachments:
                data = base64.b64decode(self.files[file["id"]])
                backend.cdn.store_attachment(int(file["id"]), message.channel_id, file["filename"], data, None)


def drop_old_pictures(backend: Backend, channel_id: int) -> None:
    """The page takes most of a second to load each one. Private pictures never crowd out the public board."""
    messages = backend.messages.get(channel_id, {}).values()
    for private in (False, True):
        illustrated = [
            each for each in messages if each.is_ephemeral == private and any(map(_is_picture, each.attachments))
        ]
        for message in illustrated[:-_PICTURES_KEPT]:
            message.attachments = [file for file in message.attachments if not _is_picture(file)]


def _is_picture(file: dict[str, object]) -> bool:
    return str(file["filename"]).lower().endswith((".webp", ".png", ".jpg", ".jpeg", ".gif"))
