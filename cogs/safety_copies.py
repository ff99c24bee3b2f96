"""Giving people a file of what they would otherwise lose."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.discord_codes import Failure
from bot.discord_errors import failure_of
from cogs.outgoing import Outgoing
from cogs.replies import Interaction, edit_in_place, reply
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.refusals import Refusal


class CopyRefused(Refusal):
    pass


def typed_file(text: str) -> Picture:
    return Picture("typed.txt", text.encode(errors="replace"), "What you typed")


@asynccontextmanager
async def returning_typed_text(
    interaction: Interaction, typed: str, after: type[Refusal] = Refusal
) -> AsyncIterator[None]:
    """Answers a refusal with the typed text as a file, since a form cannot be reopened with its text."""
    try:
        yield
    except after as refusal:
        await reply(interaction, wording().refusal(refusal), pictures=[typed_file(typed)])


async def give_copy_first(interaction: Interaction, copy: Picture) -> None:
    """Sends a copy before a deletion, which stops here unless the file arrives.

    It shows in the private message that is in hand.
    """
    try:
        await edit_in_place(interaction, Outgoing(wording().say("copy_first"), [copy]))
    except discord.HTTPException as error:
        if failure_of(error) is Failure.PASSING:
            raise
        raise CopyRefused from None
