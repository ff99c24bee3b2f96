"""`/game export` and `/game import`."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.channels import require_can_post
from bot.model.game_record import Person, Status
from bot.service.exports import importing
from bot.service.exports.archive import Archive
from bot.service.exports.export_queue import ExportQueue
from bot.service.exports.requests import check_import, export_jobs
from bot.service.games.game_service import GameService
from cogs.game_sessions import acknowledge, looking, person_of, publish
from cogs.groups import game_group
from cogs.replies import Interaction, reply, think
from rules.core.model.refusals import OverLimit


@game_group.command(description="Get the battle report, and a file that restores this game and checks its dice")
async def export(interaction: Interaction) -> None:
    await think(interaction, private=True)
    service = interaction.client.service(ExportQueue)
    with service.admitted(interaction.user.id):
        async with looking(interaction) as session:
            jobs = await export_jobs(session)
            # A message each, since Discord's limit on size may be counted by the message.
            finished = session.record.status is Status.ENDED
            for macro, make in (("report_exported", jobs.report), ("game_exported", jobs.game_file)):
                try:
                    await reply(interaction, session.say(macro, finished), pictures=[await service.do(make)])
                except OverLimit as refusal:
                    await reply(interaction, session.words.refusal(refusal))


@game_group.command(name="import", description="Restore an exported game in this channel. You become its GM")
@app_commands.describe(file="The .json or .json.gz file from /game export")
async def import_game(interaction: Interaction, file: discord.Attachment) -> None:
    require_can_post(interaction.channel, interaction.app_permissions)
    await acknowledge(interaction)
    bot, person = interaction.client, person_of(interaction.user)
    await check_import(bot, person.id, file.size)
    with bot.service(ExportQueue).admitted(person.id):
        data = await file.read()
        prepared = await bot.service(ExportQueue).do(lambda: importing.prepare(data))
    here = await _players_here(interaction, prepared.archive)
    place = interaction.guild_id, interaction.channel_id
    async with bot.service(GameService).creating(prepared.archive.game, person, *place) as session:
        await importing.install(session, prepared, here, person)
    await publish(interaction, session)


async def _players_here(interaction: Interaction, archive: Archive) -> dict[int, Person]:
    """The file's players who can see this channel, by the names that they have here."""
    here = {interaction.user.id: person_of(interaction.user)}
    guild, channel = interaction.guild, interaction.channel
    for user_id in {holder.user_id for holder in archive.seats.values() if holder} - here.keys():
        if guild and isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.HTTPException, discord.ClientException):
                member = await guild.fetch_member(user_id)
                if not member.bot and channel.permissions_for(member).view_channel:
                    here[user_id] = person_of(member)
    return here
