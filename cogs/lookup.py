"""`/rule`: look up anything in any game."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from discord import app_commands

from bot.model.rulings import Court
from bot.service.gm.disputes import RULING_KIND, ruling_entry, rulings_in_force
from bot.service.rolls.channel_games import ChannelGames
from bot.store import games
from cogs.labels import MAX_CHOICES, choices
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from cogs.tables.scope import owner_of
from data.catalogue import Found, Index, index_of, look_up, search
from renderers.lookup import entry_label, entry_page
from renderers.markdown import plain
from renderers.pictures.picture import Picture
from rules.core.content.entries import Content, Entry
from rules.core.model.names import fold

if TYPE_CHECKING:
    from bot.client import Veilpost

_ALSO_SHOWN = 4


async def _find(interaction: Interaction, finder: Callable[..., list[Found]], text: str) -> list[Found]:
    """The channel's game comes first, with the content that it pinned, or else its last game."""
    pinned = await interaction.client.service(ChannelGames).game(interaction.channel_id)
    database = interaction.client.database
    record_id = await games.open_game_in(database, interaction.channel_id or 0, ended_too=True)
    table = await games.load_record(database, record_id) if record_id else None
    rulings = await _rulings(interaction, table.campaign_id if table else None)

    def find() -> list[Found]:
        extra = [Index(game, Content(entries), addition=True) for game, entries in rulings.items()]
        return finder(text, table.game if table else None, [index_of(*pinned), *extra] if pinned else extra)

    return await asyncio.to_thread(find)


async def _rulings(interaction: Interaction, campaign_id: int | None) -> dict[str, list[Entry]]:
    """The GMs' own, by game: the server's, and those of the campaign that was last played in this channel."""
    entries = defaultdict(list)
    user_id, guild_id = owner_of(interaction)
    for ruling in await rulings_in_force(interaction.client.database, Court(guild_id, user_id, campaign_id)):
        entries[ruling.game].append(ruling_entry(ruling))
    return entries


def _with_own_ruling(best: Found, others: list[Found]) -> Found:
    """A GM's ruling that has a rule's name is shown under that rule."""
    same = (other for other in others if other.game == best.game and fold(other.entry.name) == fold(best.entry.name))
    own = next((other.entry for other in same if other.entry.kind == RULING_KIND), None)
    return best._replace(ruling=own) if own else best


async def complete_rule(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    found = await _find(interaction, search, text)
    return choices([(entry_label(one), one.key) for one in found[:MAX_CHOICES]])


@app_commands.command(description="Look up an ability, trait, spell, item, creature, procedure or ruling")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(name="Its name. Near spelling will do", public="Everyone sees it")
@app_commands.autocomplete(name=complete_rule)
async def rule(interaction: Interaction, name: app_commands.Range[str, 1, 100], public: bool = False) -> None:
    if not public:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    best, *others = await _find(interaction, look_up, name)
    page = entry_page(_with_own_ruling(best, others), others[:_ALSO_SHOWN])
    in_full = [Picture("rule.txt", plain(page).encode(), best.entry.name)] if len(page) > MAX_MESSAGE else []
    await reply(interaction, page, private=not public, pictures=in_full)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(rule)
