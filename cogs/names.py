"""Printing people's names.

Wording names everybody by mention, but a phone shows one that does not ping as @unknown-user. So as a message is sent,
only those whom it calls stay mentioned.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from cachetools import LRUCache

from bot.discord_errors import NETWORK_FAULTS
from bot.model.game_record import GameRecord
from bot.service.common.authority import UNNAMED
from cogs.outgoing import MAX_MESSAGE
from renderers.markdown import mentioned_in, name_people
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

_MOST_KEPT = 10_000


class DisplayNames:
    """Each person's name in each server, as last seen. It is kept only in memory."""

    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._names = LRUCache[tuple[int | None, int], str](_MOST_KEPT)

    def note(self, interaction: "discord.Interaction[Veilpost]") -> None:
        """Notes the names of an interaction's author, and of anybody that its options name."""
        for each in (interaction.user, *(value for _, value in interaction.namespace)):
            if isinstance(each, discord.User | discord.Member):
                self._names[interaction.guild_id, each.id] = each.display_name

    def suggest(self, record: GameRecord) -> None:
        """Notes the names that a game has stored, which may be older than those seen since."""
        for person in (tenure.person for tenure in reversed(record.tenures)):
            if person.name != UNNAMED and (record.guild_id, person.id) not in self._names:
                self._names[record.guild_id, person.id] = person.name

    def forget(self, user_id: int) -> None:
        for key in [key for key in self._names if key[1] == user_id]:
            del self._names[key]

    def unknown_in(self, guild_id: int | None, text: str, called: Collection[int]) -> list[int]:
        """The people mentioned whom Discord would have to be asked about."""
        return [each for each in mentioned_in(text) if each not in called and (guild_id, each) not in self._names]

    async def named(self, guild_id: int | None, text: str, called: Collection[int] = ()) -> str:
        await asyncio.gather(*(self._fetch(guild_id, each) for each in self.unknown_in(guild_id, text, called)))
        names = {
            each: self._names.get((guild_id, each)) or wording().say("unknown_person")
            for each in mentioned_in(text)
            if each not in called
        }
        return name_people(text, names, MAX_MESSAGE)

    async def _fetch(self, guild_id: int | None, user_id: int) -> None:
        """Asks Discord for a name.

        Somebody who has left the server has only their own name. One who has none is not asked about again.
        """
        with suppress(*NETWORK_FAULTS):
            person: discord.User | discord.Member | None = None
            with suppress(discord.NotFound):
                guild = self._bot.get_guild(guild_id or 0)
                person = await guild.fetch_member(user_id) if guild else None
            with suppress(discord.NotFound):
                person = person or await self._bot.fetch_user(user_id)
            self._names[guild_id, user_id] = person.display_name if person else ""
