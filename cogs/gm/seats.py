"""`/gm seat`, `/gm team` and `/game rescue`: who plays, and who runs the game."""

import discord
from discord import app_commands

from bot.model.game_record import Person
from bot.service.common import authority
from bot.service.gm import seats
from bot.service.gm.notices import BotChosen
from cogs.game_sessions import person_of, playing
from cogs.gm.group import Name, a_seat, gm_group, refereeing
from cogs.groups import game_group
from cogs.replies import Interaction

team_group = app_commands.Group(name="team", description="Who the GMs are", parent=gm_group)


def _person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise BotChosen
    return person_of(user)


@gm_group.command(description="Hand a seat to another player, or to the automatic player")
@app_commands.describe(player="Whose seat", to="Who takes it. Leave it out for the automatic player")
@app_commands.autocomplete(player=a_seat)
async def seat(interaction: Interaction, player: Name, to: discord.Member | None = None) -> None:
    async with refereeing(interaction, lobby_too=True) as session:
        seats.hand_seat(session, seats.find_seat(session, player), _person(to) if to else None)


@team_group.command(description="Add a GM beside you")
@app_commands.describe(person="Who")
async def add(interaction: Interaction, person: discord.Member) -> None:
    async with refereeing(interaction, lobby_too=True) as session:
        seats.add_gm(session, _person(person), "add")


@team_group.command(name="hand-over", description="Make somebody else GM in your place")
@app_commands.describe(person="Who")
async def hand_over(interaction: Interaction, person: discord.Member) -> None:
    async with refereeing(interaction, lobby_too=True) as session:
        seats.add_gm(session, _person(person), "hand-over")


@team_group.command(description="Remove a GM, or step down")
@app_commands.describe(person="Who")
async def remove(interaction: Interaction, person: discord.User) -> None:
    async with refereeing(interaction, lobby_too=True) as session:
        seats.remove_gm(session, person.id)


@game_group.command(description="For a server manager: replace a GM who has gone")
@app_commands.describe(person="The new GM. Leave it out for yourself")
async def rescue(interaction: Interaction, person: discord.Member | None = None) -> None:
    async with playing(interaction) as session:
        authority.require_manager(manages=interaction.permissions.manage_guild)
        seats.add_gm(session, _person(person or interaction.user), "rescue")
