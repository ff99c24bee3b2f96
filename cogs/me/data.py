"""`/me export` and `/me delete`."""

import re
from typing import TYPE_CHECKING, Any

import discord

from bot.service.common.notices import StaleButton
from bot.service.delivery.outbox import OutboxSender
from bot.service.exports.export_queue import ExportQueue
from bot.service.people.erasure import Erasure
from bot.service.people.personal_data import PersonalData, as_files
from cogs.errors import explained
from cogs.me import me_group
from cogs.messenger import DiscordMessenger
from cogs.names import DisplayNames
from cogs.outgoing import layout
from cogs.replies import Interaction, reply, think
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

_SECONDS_TO_CONFIRM = 15 * 60


@me_group.command(description="Get a file of everything that I keep about you")
async def export(interaction: Interaction) -> None:
    await think(interaction, private=True)
    bot = interaction.client
    with bot.service(ExportQueue).admitted(interaction.user.id):
        document = await bot.service(PersonalData).export(interaction.user.id)
        files = await bot.service(ExportQueue).do(lambda: as_files(document))
    for number, file in enumerate(files, 1):
        await reply(interaction, wording().say("own_data", number, len(files)), pictures=[file])


@me_group.command(description="Delete everything that I keep about you. Your games go on without you")
async def delete(interaction: Interaction) -> None:
    games = await interaction.client.service(Erasure).count_games(interaction.user.id)
    confirm = DeleteMyData(interaction.user.id, int(interaction.client.now()))
    await reply(interaction, wording().say("forget_warning", games), view=layout(confirm))


class DeleteMyData(
    discord.ui.DynamicItem[discord.ui.Button[discord.ui.View]], template=r"forget:(?P<user>\d+):(?P<at>\d+)"
):
    """The button that confirms `/me delete`. It lapses, so that an old warning cannot be tapped by mistake."""

    def __init__(self, user_id: int, asked_at: int) -> None:
        danger = discord.ButtonStyle.danger
        super().__init__(
            discord.ui.Button(label="Delete my data", style=danger, custom_id=f"forget:{user_id}:{asked_at}")
        )
        self._user_id = user_id
        self._asked_at = asked_at

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> "DeleteMyData":
        return cls(int(match["user"]), int(match["at"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        bot: Veilpost = interaction.client
        async with explained(interaction):
            if interaction.user.id != self._user_id or bot.now() > self._asked_at + _SECONDS_TO_CONFIRM:
                raise StaleButton
            await interaction.response.defer()
            surviving = await bot.service(Erasure).erase(self._user_id)
            bot.service(DisplayNames).forget(self._user_id)
            bot.dispatch("data_deleted")  # `veilpost local` stores messages, which Discord would hold.
            await interaction.edit_original_response(content=wording().say("forgotten"), view=None)
            for record_id in surviving:
                await bot.service(OutboxSender).deliver(record_id, DiscordMessenger(bot))


async def setup(bot: "Veilpost") -> None:
    bot.add_dynamic_items(DeleteMyData)
