"""Keeping Discord's copy of the commands current."""

import asyncio
import hashlib
import json
import logging
from typing import Any, cast

import discord

from bot.client import Veilpost
from bot.discord_errors import NETWORK_FAULTS, one_line

SYNCED_TREE = "synced_tree"
"""The key in `meta` for the commands that the real Discord holds. A database without it has never gone live."""

_SYNCED_FOR = "synced_for"
"""The application that holds them. A database can be moved to another."""
_USER_INSTALL, _OTHERS_CHATS = 1, 2
"""An integration type, and the context that only it can reach."""
_PATIENCE_SECONDS = 30
"""Past the daily limit, discord.py would wait for hours."""

log = logging.getLogger(__name__)


class CommandsRefused(Exception):
    """Discord refused our commands and has none of them, so there is no point in connecting."""


def user_install_is_off(application: discord.AppInfo) -> bool:
    return application.user_integration_config is None and application.guild_integration_config is not None


async def sync_commands(bot: Veilpost) -> None:
    """Sends the commands to Discord if they have changed.

    Discord allows 200 new commands a day, which a restart loop would soon use up.
    """
    commands = bot.command_payloads()
    if bot.application and user_install_is_off(bot.application):
        log.info("User Install is off for this application, so the quick rolls work only where the bot is")
        commands = list(map(_for_servers_only, commands))
    digest = hashlib.sha256(json.dumps([bot.application_id, commands], sort_keys=True).encode()).hexdigest()
    if (earlier := await bot.recall(SYNCED_TREE)) == digest:
        return
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await bot.http.bulk_upsert_global_commands(bot.application_id or 0, cast("Any", commands))
    except NETWORK_FAULTS as error:
        if earlier is None or await bot.recall(_SYNCED_FOR) not in (None, str(bot.application_id)):
            raise CommandsRefused(one_line(error)) from None
        log.warning(
            "Discord did not take the commands, so its earlier ones stand until the next start: %s", one_line(error)
        )
    else:
        log.info("Sent %d commands to Discord", len(commands))
        await bot.remember(_SYNCED_FOR, str(bot.application_id))
        await bot.remember(SYNCED_TREE, digest)


def _for_servers_only(command: dict[str, Any]) -> dict[str, Any]:
    return command | {
        "integration_types": [each for each in command["integration_types"] if each != _USER_INSTALL],
        "contexts": [each for each in command["contexts"] if each != _OTHERS_CHATS],
    }
