"""`/game pin`."""

from discord import app_commands

from bot.service.delivery.pinned_boards import PinnedBoards
from cogs.game_sessions import looking
from cogs.groups import game_group
from cogs.messenger import DiscordMessenger
from cogs.replies import Interaction, reply, think


@game_group.command(description="GM: keep a current board among this channel's pins, or stop")
@app_commands.describe(on="False stops it")
async def pin(interaction: Interaction, on: bool = True) -> None:
    await think(interaction, private=True)
    async with looking(interaction) as session:
        bot = interaction.client
        switched = await bot.service(PinnedBoards).switch(session, DiscordMessenger(bot), on=on)
        await reply(interaction, session.say("pin_switched", on, switched))
