"""`/game relocate`."""

from discord import app_commands

from bot.channels import require_can_post
from bot.registry import TITLES, family
from bot.service.games.game_service import GameService
from bot.service.play.relocation import Movable, choose_movable, movable_games, relocate
from cogs.game_sessions import acknowledge, person_of, publish
from cogs.groups import game_group
from cogs.labels import choices
from cogs.owners import owner_here
from cogs.replies import Interaction
from renderers.markdown import plain
from renderers.text import wording


async def _movable(interaction: Interaction) -> list[Movable]:
    manager = interaction.permissions.manage_guild
    return await movable_games(interaction.client, owner_here(interaction), interaction.channel_id, manager=manager)


async def _complete_game(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    labelled = [(_label(interaction, each), str(each.record.id)) for each in await _movable(interaction)]
    return choices([pair for pair in labelled if typed.casefold() in pair[0].casefold()])


def _label(interaction: Interaction, movable: Movable) -> str:
    record = movable.record
    channel = interaction.guild and interaction.guild.get_channel_or_thread(record.channel_id or 0)
    players = [seat.person.name for seat in record.seats.values() if seat.person]
    title, place = TITLES[family(record.game)], channel.name if channel else ""
    return plain(wording().say("movable_game", record.id, title, place, movable.stranded, players))


@game_group.command(name="relocate", description="GM: carry on here a game whose channel was deleted, or any of yours")
@app_commands.describe(game="Which game. Leave it out for the one that lost its channel")
@app_commands.autocomplete(game=_complete_game)
async def relocate_here(interaction: Interaction, game: str = "") -> None:
    require_can_post(interaction.channel, interaction.app_permissions)
    await acknowledge(interaction)
    record = choose_movable(await _movable(interaction), game.strip())
    game_service = interaction.client.service(GameService)
    async with game_service.changing(record.id, person_of(interaction.user), interaction.id) as session:
        await relocate(session, interaction.channel_id or 0, manages=interaction.permissions.manage_guild)
    await publish(interaction, session)
