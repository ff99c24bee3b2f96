"""`/mutation`: rolling and looking up anywhere, and giving or removing in a game or on a roster."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.registry import TITLES, family, wording_for
from bot.service.common.notices import Worded
from bot.service.common.wording import in_words_of
from bot.service.games.session import Session
from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.tables import exact_name
from bot.service.rosters import lasting_effects
from bot.service.rosters.reading import OpenedRoster
from bot.service.rosters.roster_service import RosterService
from cogs.autocomplete import Choices, quietly
from cogs.campaign.group import campaign_service
from cogs.game_sessions import acknowledge
from cogs.gm.group import Name, a_piece, apply, refereeing
from cogs.labels import MAX_CHOICES, choices
from cogs.listings import named
from cogs.own_rosters import member_choices, visible_rosters
from cogs.owners import contents_of
from cogs.replies import Interaction, reply, think
from cogs.tables.commands import reply_with_rolls
from cogs.tables.scope import roll_table_service
from cogs.verbs import anywhere
from data.loader import load_content
from rules.core.content.entries import Content, Entry
from rules.core.dice.faces import parse_faces
from rules.core.model.base import GM
from rules.core.offers.naming import find_piece
from rules.frostgrave.mutations import lookup
from rules.frostgrave.mutations.lookup import KIND
from rules.frostgrave.rosters.warband import Warband

if TYPE_CHECKING:
    from bot.client import Veilpost

GAME = "frostgrave"

_WHICH = "Its number or name"
_WHOSE = "A figure in this game, or a member of a roster"
_ROSTER = "Change this roster, rather than the game here"
_PLAYER = "For a campaign's GM: whose roster"

mutation = anywhere(app_commands.Group(name="mutation", description="Frostgrave's 1,000 mutations"))


async def _live_game(interaction: Interaction) -> Session | None:
    """The game that the command is about, unless its options point at a roster."""
    if interaction.namespace.roster or interaction.namespace.player:
        return None
    session = await interaction.client.service(ChannelGames).session(interaction.channel_id)
    return session if session and not session.referee.state.outcome else None


def _rosters_meant(interaction: Interaction) -> RosterService:
    return visible_rosters(interaction, interaction.namespace.player)


async def _roster_meant(interaction: Interaction) -> OpenedRoster:
    rosters = _rosters_meant(interaction)
    return await rosters.open(await rosters.find(interaction.namespace.roster or "", GAME))


async def _content(interaction: Interaction) -> Content:
    return (await contents_of(interaction)).get(GAME) or await asyncio.to_thread(load_content, GAME)


def _listed(entries: Sequence[Entry], typed: str) -> Choices:
    return choices([(lookup.label(entry),) * 2 for entry in lookup.fitting(entries, typed)[:MAX_CHOICES]])


async def _any_mutation(interaction: Interaction, typed: str) -> Choices:
    return _listed((await _content(interaction)).of_kind(KIND), typed)


@quietly
async def _borne_mutation(interaction: Interaction, typed: str) -> Choices:
    figure = interaction.namespace.figure or ""
    if session := await _live_game(interaction):
        borne = [effect.definition for effect in find_piece(figure, session.view(None).in_play()).effects]
    else:
        borne = lasting_effects.of_member(await _roster_meant(interaction), figure)
    known = (await _content(interaction)).of_kind(KIND)
    return _listed([entry for entry in known if entry.id in borne], typed)


@quietly
async def _a_figure(interaction: Interaction, typed: str) -> Choices:
    if await _live_game(interaction):
        return await a_piece(interaction, typed)
    return member_choices(await _roster_meant(interaction), typed)


@quietly
async def _a_roster(interaction: Interaction, typed: str) -> Choices:
    return named(typed, [stored.name for stored in await _rosters_meant(interaction).all(GAME)])


@mutation.command(description="Roll three d10 for a mutation")
@app_commands.describe(count="How many", faces="Your own dice, such as 0 8 7")
async def roll(interaction: Interaction, count: app_commands.Range[int, 1, 10] = 1, faces: str = "") -> None:
    given = parse_faces(faces)
    rolls = await roll_table_service(interaction).roll(exact_name("Mutation", GAME), count=count, faces=given)
    await reply_with_rolls(interaction, rolls, given=bool(given), private=False)


@mutation.command(description="Look up a mutation")
@app_commands.describe(name=_WHICH, public="Everyone sees it")
@app_commands.autocomplete(name=_any_mutation)
async def show(interaction: Interaction, name: Name, public: bool = False) -> None:
    if not public:  # Thinking in public would show the channel a mistyped name.
        await think(interaction, private=True)
    content = await _content(interaction)
    with in_words_of(GAME):
        found = lookup.named(content, name)
    words, packs = wording_for(GAME), sorted({entry.pack for entry in found if entry.pack})
    text = f"{words.say('mutation_lines', found)}\n{words.say('pack_credit', packs)}"
    await reply(interaction, text.strip(), private=not public)


@mutation.command(description="Mutate a figure for good. In a game or campaign, only the GM can")
@app_commands.describe(figure=_WHOSE, name=f"{_WHICH}. Left out, it is rolled", roster=_ROSTER, player=_PLAYER)
@app_commands.autocomplete(figure=_a_figure, name=_any_mutation, roster=_a_roster)
async def give(
    interaction: Interaction, figure: Name, name: Name = "", roster: Name = "", player: discord.User | None = None
) -> None:
    if await _live_game(interaction):
        await _edit_game(interaction, "mutate", figure, name)
        return
    rng = Random(interaction.client.entropy.getrandbits(64))
    await _edit_roster(
        interaction,
        visible_rosters(interaction, player),
        roster,
        figure,
        "roster_mutated",
        partial(lookup.give, text=name, rng=rng),
    )


@mutation.command(description="Rid a figure of a mutation. In a game or campaign, only the GM can")
@app_commands.describe(figure=_WHOSE, name=_WHICH, roster=_ROSTER, player=_PLAYER)
@app_commands.autocomplete(figure=_a_figure, name=_borne_mutation, roster=_a_roster)
async def remove(
    interaction: Interaction, figure: Name, name: Name, roster: Name = "", player: discord.User | None = None
) -> None:
    if await _live_game(interaction):
        await _edit_game(interaction, "unmutate", figure, name)
    else:
        await _edit_roster(
            interaction,
            visible_rosters(interaction, player),
            roster,
            figure,
            "roster_unmutated",
            partial(lookup.remove, text=name),
        )


async def _edit_game(interaction: Interaction, verb: str, figure: str, name: str) -> None:
    async with refereeing(interaction) as session:
        if verb not in session.game.gm_verbs:
            raise Worded(wording_for(GAME).say("no_mutations_here", TITLES[family(session.record.game)]))
        with in_words_of(GAME):
            edit = lookup.edit_for(session.game, session.view(GM), verb, figure, name)
        await apply(session, edit)


async def _edit_roster(
    interaction: Interaction,
    rosters: RosterService,
    roster: str,
    figure: str,
    news: str,
    change: Callable[[Content, Warband, str], Entry],
) -> None:
    """Gives or removes a mutation on a roster. A campaign's roster is changed by its GM, in public."""
    await acknowledge(interaction)
    stored = await rosters.find(roster, GAME)
    if stored.campaign_id:
        service = campaign_service(interaction)
        service.require_gm(await service.get(stored.campaign_id))
    member, entry = await lasting_effects.change_member(rosters, stored, figure, change)
    await reply(interaction, wording_for(GAME).say(news, stored.name, member, entry), private=not stored.campaign_id)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(mutation)
