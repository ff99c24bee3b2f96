"""The simulated places and their recent messages, kept from one run to the next so that games and buttons go on."""

import base64
from collections.abc import Container

from pydantic import BaseModel
from simcord.backend import Backend
from simcord.backend.models import Message

from bot.local.world import Place, World
from bot.store.database import Database

HISTORY_KEY = "local_history"

_MESSAGES_KEPT = 30
_PICTURES_KEPT = 3


class History(BaseModel):
    places: list[Place] = []
    messages: list[Message] = []
    files: dict[str, str] = {}
    """Each attachment in base 64, by its id."""

    @classmethod
    def of(cls, world: World, backend: Backend, *, without: Container[int]) -> "History":
        history = cls(places=world.places())
        for channel_id, messages in backend.messages.items():
            drop_old_pictures(backend, channel_id)
            recent = [each for each in messages.values() if each.id not in without][-_MESSAGES_KEPT:]
            history.messages += filter(_can_be_stored, recent)
        for message in history.messages:
            for file in message.attachments:
                history.files[file["id"]] = base64.b64encode(backend.cdn.get(file["url"]) or b"").decode()
        return history

    def put_back(self, world: World, backend: Backend) -> None:
        """Restores the places and messages.

        Call it before the bot starts, since a timer that finds its channel missing takes it to have been deleted.
        """
        for place in self.places:
            world.make(place)
        for message in self.messages:
            backend.messages[message.channel_id][message.id] = message
            for file in message.attachments:
                data = base64.b64decode(self.files[file["id"]])
                backend.cdn.store_attachment(int(file["id"]), message.channel_id, file["filename"], data, None)


async def delete_stored_messages(database: Database) -> None:
    async with database.transaction() as transaction:
        sql = "UPDATE meta SET value = json_remove(value, '$.messages', '$.files') WHERE key = ?"
        await transaction.run(sql, (HISTORY_KEY,))
        transaction.scrub_on_commit()


def _can_be_stored(message: Message) -> bool:
    """Whether a message can be written to the history. A browser can send half an emoji, which is not text."""
    try:
        History(messages=[message]).model_dump_json()
    except ValueError:
        return False
    return True


def drop_old_pictures(backend: Backend, channel_id: int) -> None:
    """Removes a channel's older pictures.

    The page takes most of a second to load each one. Private pictures never crowd out the public board.
    """
    messages = backend.messages.get(channel_id, {}).values()
    for private in (False, True):
        illustrated = [
            each for each in messages if each.is_ephemeral == private and any(map(_is_picture, each.attachments))
        ]
        for message in illustrated[:-_PICTURES_KEPT]:
            message.attachments = [file for file in message.attachments if not _is_picture(file)]


def _is_picture(file: dict[str, object]) -> bool:
    return str(file["filename"]).lower().endswith((".webp", ".png", ".jpg", ".jpeg", ".gif"))
