"""The kinds of channel that a game can be played in, and what the bot needs in each."""

from enum import StrEnum

import discord

from rules.core.model.refusals import Refusal

PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
    "pin_messages": "Pin Messages",
}


class ChannelKind(StrEnum):
    TEXT = "text"
    THREAD = "thread"
    PRIVATE_THREAD = "private_thread"
    VOICE = "voice"
    DIRECT = "direct"

    @property
    def is_thread(self) -> bool:
        return self in (ChannelKind.THREAD, ChannelKind.PRIVATE_THREAD)


_KINDS = {
    discord.ChannelType.public_thread: ChannelKind.THREAD,
    discord.ChannelType.news_thread: ChannelKind.THREAD,
    discord.ChannelType.private_thread: ChannelKind.PRIVATE_THREAD,
    discord.ChannelType.voice: ChannelKind.VOICE,
    discord.ChannelType.stage_voice: ChannelKind.VOICE,
    discord.ChannelType.private: ChannelKind.DIRECT,
    discord.ChannelType.group: ChannelKind.DIRECT,
}


class CannotPostHere(Refusal):
    kind: ChannelKind
    missing: tuple[str, ...]
    locked: bool


def kind_of_channel(channel: object) -> ChannelKind:
    """A channel's kind. One that is not known is taken for an ordinary channel."""
    return _KINDS.get(getattr(channel, "type", discord.ChannelType.text), ChannelKind.TEXT)


def needed_to_post(kind: ChannelKind) -> list[str]:
    return ["view_channel", "send_messages_in_threads" if kind.is_thread else "send_messages"]


def missing_permissions(granted: discord.Permissions, needed: list[str]) -> tuple[str, ...]:
    """The needed permissions that are not granted, by the names that a server's settings give them."""
    return (
        () if granted.administrator else tuple(PERMISSION_NAMES[each] for each in needed if not getattr(granted, each))
    )


def require_can_post(channel: object, granted: discord.Permissions) -> None:
    """Refuses a channel in which the bot cannot post.

    Permissions cannot show whether the bot has been added to a private thread; only a message can.
    """
    kind = kind_of_channel(channel)
    missing = missing_permissions(granted, needed_to_post(kind))
    locked = isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads
    if kind is not ChannelKind.DIRECT and (missing or locked):
        raise CannotPostHere(kind, missing, locked)
