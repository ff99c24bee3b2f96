"""What a person sees when a command or button does not go through."""

import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.service.confirming import Unconfirmed
from cogs.replies import Interaction, button_for, layout, reply
from renderers.text import wording
from rules.core.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Veilpost

_STORAGE_TROUBLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)

log = logging.getLogger(__name__)


async def explain(interaction: Interaction, error: Exception) -> None:
    """A refusal gets its reason, in private. Anything else is our fault, and is logged."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, Refusal):
        text = wording().refusal(cause)
    elif isinstance(cause, app_commands.TransformerError | app_commands.CommandSignatureMismatch):
        text = wording().say("unreadable_command")
    else:
        log.error("Interaction %s failed", interaction.id, exc_info=cause)
        text = wording().say("cannot_save" if _is_storage_trouble(cause) else "our_fault")
    offered = [button_for(cause.button)] if isinstance(cause, Unconfirmed) else []
    with suppress(discord.HTTPException):
        await reply(interaction, text, view=layout(*offered))


def _is_storage_trouble(error: BaseException) -> bool:
    # The low byte is the kind of failure; the rest is detail.
    return (
        isinstance(error, sqlite3.OperationalError) and getattr(error, "sqlite_errorcode", 0) & 0xFF in _STORAGE_TROUBLE
    )


@asynccontextmanager
async def explained(interaction: Interaction) -> AsyncIterator[None]:
    """For buttons, menus and forms, whose errors never reach the command tree."""
    try:
        yield
    except Exception as error:
        await explain(interaction, error)


async def setup(bot: "Veilpost") -> None:
    bot.tree.error(explain)
