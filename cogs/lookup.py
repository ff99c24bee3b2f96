"""`/rule`: look up anything in any game."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.lookup.rule_lookup import RuleLookup
from cogs.labels import MAX_CHOICES, choices
from cogs.outgoing import MAX_MESSAGE
from cogs.owners import library_owner
from cogs.replies import Interaction, reply, think
from renderers.lookup import entry_label, entry_page
from renderers.markdown import plain
from renderers.pictures.picture import Picture

if TYPE_CHECKING:
    from bot.client import Veilpost

_ALSO_SHOWN = 4


def _lookup(interaction: Interaction) -> RuleLookup:
    return RuleLookup(interaction.client, library_owner(interaction), interaction.channel_id)


async def complete_rule(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    found = await _lookup(interaction).suggest(text)
    return choices([(entry_label(one), one.key) for one in found[:MAX_CHOICES]])


@app_commands.command(description="Look up an ability, trait, spell, item, creature, procedure or ruling")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(name="Its name. Near spelling will do", public="Everyone sees it")
@app_commands.autocomplete(name=complete_rule)
async def rule(interaction: Interaction, name: app_commands.Range[str, 1, 100], public: bool = False) -> None:
    if not public:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    best, others = await _lookup(interaction).look_up(name)
    page = entry_page(best, others[:_ALSO_SHOWN])
    in_full = [Picture("rule.txt", plain(page).encode(), best.entry.name)] if len(page) > MAX_MESSAGE else []
    await reply(interaction, page, private=not public, pictures=in_full)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(rule)
