"""What a person sees when a command or button does not go through."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.discord_codes import Failure
from bot.discord_errors import NETWORK_FAULTS, failure_of, one_line
from bot.service.common.confirming import Undecided
from bot.service.common.notices import NoGameHere
from bot.service.rolls.channel_games import ChannelGames
from bot.storage_errors import is_storage_trouble
from cogs.outgoing import PlainButton, layout
from cogs.replies import Interaction, reply
from renderers.text import wording
from rules.core.model.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Veilpost


log = logging.getLogger(__name__)


async def explain(interaction: Interaction, error: Exception) -> None:
    """Tells a person why their command failed. A refusal gets its reason, in private. Anything else is logged."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, NoGameHere) and (above := await parent_game_hint(interaction)):
        text = above
    elif isinstance(cause, Refusal):
        text = wording().refusal(cause)
    elif isinstance(cause, app_commands.TransformerError | app_commands.CommandSignatureMismatch):
        text = wording().say("unreadable_command")
    else:
        text = _report_fault(interaction, cause)
    offered = [*map(PlainButton, cause.buttons)] if isinstance(cause, Undecided) else []
    with suppress(*NETWORK_FAULTS):
        await reply(interaction, text, view=layout(*offered))


async def parent_game_hint(interaction: Interaction) -> str:
    """In a thread under a game's channel, a line that points to that game."""
    channel, games = interaction.channel, interaction.client.service(ChannelGames)
    if isinstance(channel, discord.Thread) and await games.has_game(channel.parent_id):
        return wording().say("game_is_in", channel.parent_id)
    return ""


def _report_fault(interaction: Interaction, fault: BaseException) -> str:
    """Logs a fault, and returns what to say of it.

    Once something has been stored, advice to try again would apply it twice.
    """
    if isinstance(fault, NETWORK_FAULTS) and failure_of(fault) is not Failure.CONTENT:
        log.warning("Interaction %s lost touch with Discord: %s", interaction.id, one_line(fault))
        macro = "connection_lost"
    else:
        log.error("Interaction %s failed", interaction.id, exc_info=fault)
        macro = "cannot_save" if is_storage_trouble(fault) else "our_fault"
    return wording().say(macro, interaction.client.changed_by_this_task)


@asynccontextmanager
async def explained(interaction: Interaction) -> AsyncIterator[None]:
    """Explains any error in the block.

    It is for buttons, menus and forms, whose errors never reach the command tree.
    """
    try:
        yield
    except Exception as error:
        await explain(interaction, error)


async def setup(bot: "Veilpost") -> None:
    bot.tree.error(explain)
