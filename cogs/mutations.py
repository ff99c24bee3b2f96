"""`/mutation`: rolling and looking up anywhere, and giving or removing in a game or on one's own roster."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from discord import app_commands

from bot.registry import TITLES, family
from bot.service import mutations
from bot.service.channel_games import ChannelGames
from bot.service.mutations import GAME, KIND, NoMutationsHere
from bot.service.rosters.reading import roster_of, roster_rules
from bot.tables import roll_named
from cogs.gm.group import Name, a_piece, apply, refereeing
from cogs.listings import named
from cogs.replies import MAX_CHOICES, Interaction, choices, reply, think
from cogs.roster.scope import own_roster, shelf_of
from cogs.seating import acknowledge
from cogs.suggesting import Choices, quietly
from cogs.tables.commands import reply_with_rolls
from cogs.tables.scope import exact_name, owner_of
from cogs.verbs import anywhere
from data.loader import load_content
from renderers.text import wording
from rules.core.content import Content, Entry
from rules.core.dice.faces import parse_faces
from rules.core.dice.source import RandomDice
from rules.core.model import GM
from rules.core.names import find
from rules.core.offers.naming import find_piece

if TYPE_CHECKING:
    from bot.client import Veilpost

_WHICH = "Its number or name"
_WHOSE = "A figure in this game, or a member of your roster"
_ROSTER = "Change this roster of yours, rather than the game here"

mutation = anywhere(app_commands.Group(name="mutation", description="Frostgrave's 1,000 mutations"))


async def _in_a_game(interaction: Interaction, roster: str) -> bool:
    session = None if roster else await interaction.client.service(ChannelGames).session(interaction.channel_id)
    return session is not None and not session.referee.state.outcome


async def _any_mutation(interaction: Interaction, typed: str) -> Choices:
    entries = (await asyncio.to_thread(load_content, GAME)).of_kind(KIND)
    return choices([(mutations.label(entry),) * 2 for entry in mutations.fitting(entries, typed)[:MAX_CHOICES]])


@quietly
async def _a_figure(interaction: Interaction, typed: str) -> Choices:
    roster = interaction.namespace.roster or ""
    if await _in_a_game(interaction, roster):
        return await a_piece(interaction, typed)
    kept = await shelf_of(interaction).find(roster, GAME)
    return named(typed, roster_rules(GAME).members(roster_of(kept)))


@mutation.command(description="Roll three d10 for a mutation")
@app_commands.describe(count="How many", faces="Your own dice, such as 0 8 7")
async def roll(interaction: Interaction, count: app_commands.Range[int, 1, 10] = 1, faces: str = "") -> None:
    bot, given, table = interaction.client, parse_faces(faces), exact_name("Mutation", GAME)
    rolls = await roll_named(
        bot.database, owner_of(interaction), table, RandomDice(bot.entropy), count=count, faces=given
    )
    await reply_with_rolls(interaction, rolls, given=bool(given), private=False)


@mutation.command(description="Look up a mutation")
@app_commands.describe(name=_WHICH, public="Everyone sees it")
@app_commands.autocomplete(name=_any_mutation)
async def show(interaction: Interaction, name: Name, public: bool = False) -> None:
    if not public:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    found = mutations.named(await asyncio.to_thread(load_content, GAME), name)
    await reply(interaction, wording().say("mutation_lines", found), private=not public)


@mutation.command(description="Mutate a figure for good. In a game, only the GM can")
@app_commands.describe(figure=_WHOSE, name=f"{_WHICH}. Left out, it is rolled", roster=_ROSTER)
@app_commands.autocomplete(figure=_a_figure, name=_any_mutation, roster=own_roster)
async def give(interaction: Interaction, figure: Name, name: Name = "", roster: Name = "") -> None:
    if await _in_a_game(interaction, roster):
        await _edit_game(interaction, "mutate", figure, name)
        return
    rng = Random(interaction.client.entropy.getrandbits(64))
    await _edit_roster(interaction, roster, figure, "roster_mutated", partial(mutations.give, text=name, rng=rng))


@mutation.command(description="Rid a figure of a mutation. In a game, only the GM can")
@app_commands.describe(figure=_WHOSE, name=_WHICH, roster=_ROSTER)
@app_commands.autocomplete(figure=_a_figure, name=_any_mutation, roster=own_roster)
async def remove(interaction: Interaction, figure: Name, name: Name, roster: Name = "") -> None:
    if await _in_a_game(interaction, roster):
        await _edit_game(interaction, "unmutate", figure, name)
    else:
        await _edit_roster(interaction, roster, figure, "roster_unmutated", partial(mutations.remove, text=name))


async def _edit_game(interaction: Interaction, verb: str, figure: str, name: str) -> None:
    async with refereeing(interaction) as session:
        if verb not in session.game.gm_verbs:
            raise NoMutationsHere(TITLES[family(session.table.game)])
        view = session.view(GM)
        borne = [effect.definition for effect in find_piece(figure, view.in_play()).effects]
        chosen = mutations.one_named(view.content, name, borne).id if name.strip() else ""
        await apply(session, session.game.gm_verbs[verb](figure, chosen))


async def _edit_roster(
    interaction: Interaction, roster: str, figure: str, news: str, change: Callable[[Content, list[str], str], Entry]
) -> None:
    await acknowledge(interaction)
    shelf, rules = shelf_of(interaction), roster_rules(GAME)
    kept = await shelf.find(roster, GAME)
    content = (await shelf.open(kept)).content
    async with shelf.altering(kept) as warband:
        member = find(figure, rules.members(warband), lambda name: (name,))
        entry = change(content, rules.lasting_effects(warband, member), member)
    await reply(interaction, wording().say(news, kept.name, member, entry))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(mutation)
