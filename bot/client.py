"""The Discord client: it opens the store and loads the cogs."""

import asyncio
import importlib
import pkgutil
import random
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.budget import Workers
from bot.service.common.services import Services
from bot.settings import Settings
from bot.store.database import Database

Setup = Callable[["Veilpost"], Awaitable[None]]

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    pin_messages=True,
)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # There is no voice to warn about.


def discover_cogs(package: str = "cogs") -> list[Setup]:
    """The `setup` of every module under the package that has one.

    Modules are imported once. `load_extension` would run each afresh, leaving two copies of every class in it.
    """
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(module.name) for module in found]
    return [module.setup for module in modules if hasattr(module, "setup")]


class _Tree(app_commands.CommandTree["Veilpost"]):
    async def interaction_check(self, interaction: "discord.Interaction[Veilpost]", /) -> bool:
        for step in self.client.before_commands:
            await step(interaction)
        return True


class Veilpost(commands.AutoShardedBot, Services):
    """The bot: Discord's client, and the `Services` that the cogs call."""

    def __init__(
        self,
        settings: Settings,
        *,
        clock: Callable[[], datetime] | None = None,
        entropy: random.Random | None = None,
        cogs: Iterable[Setup] | None = None,
        simulated: bool = False,
    ) -> None:
        Services.__init__(self, clock or discord.utils.utcnow, entropy or random.SystemRandom())
        commands.AutoShardedBot.__init__(
            self,
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1 if simulated else settings.shards,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
        )
        self.settings = settings
        self.simulated = simulated
        self.before_commands: list[Callable[[discord.Interaction[Veilpost]], Awaitable[None]]] = []
        """Each runs ahead of every command and autocomplete."""
        self._cog_setups = cogs

    @property
    def display_name(self) -> str:
        return self.user.display_name if self.user else "Veilpost"

    def command_payloads(self) -> list[dict[str, Any]]:
        """The command tree as it is sent to Discord."""
        return [command.to_dict(self.tree) for command in self.tree.get_commands()]

    async def load(self) -> None:
        """All of starting up that needs no Discord."""
        self.database = await Database.open(self.settings.db)
        # After any migration, which may take as long as it needs.
        asyncio.get_running_loop().set_default_executor(self.service(Workers))
        for setup in discover_cogs() if self._cog_setups is None else self._cog_setups:
            await setup(self)

    async def setup_hook(self) -> None:
        await self.load()
        if self.simulated:
            await self.tree.sync()

    async def on_message(self, message: discord.Message, /) -> None:
        """Ignores messages, since there are no prefix commands."""

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            if hasattr(self, "database"):
                await self.database.close()
