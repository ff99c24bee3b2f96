"""`/roll`, and the buttons under a roll."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

import discord
from discord import app_commands

from bot.service.common.controls import MAX_ID
from bot.service.rolls import roll_buttons
from bot.service.rolls.channel_games import ChannelGames
from cogs.errors import explained
from cogs.game_sessions import person_of
from cogs.macros import complete_dice, macro_service
from cogs.outgoing import layout
from cogs.owners import owner_here
from cogs.replies import Interaction, reply, think
from renderers.dice import describe_roll
from renderers.markdown import clip
from renderers.text import wording
from rules.core.dice.faces import parse_faces
from rules.core.dice.request import Request
from rules.core.dice.results import roll_request
from rules.core.dice.source import RandomDice
from rules.core.model.refusals import Refusal

if TYPE_CHECKING:
    from bot.client import Veilpost

Button = discord.ui.Button[discord.ui.View]

_QUOTED = 400


class Audience(StrEnum):
    EVERYONE = "everyone"
    ME = "me"
    GM = "gm"


class BlindNeedsGm(Refusal):
    pass


class RollAgain(
    discord.ui.DynamicItem[Button], template=r"roll:again:(?P<audience>[a-z]+):(?P<dice>[0-9]*(?:=.+|#[0-9]+))"
):
    """A button that rolls for whoever presses it. `dice` is a reference, as `roll_buttons` writes them."""

    def __init__(self, audience: Audience, dice: str) -> None:
        super().__init__(Button(label="Roll again", custom_id=f"roll:again:{audience}:{dice}"))
        self._audience, self._dice = audience, dice

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction[Any], __: object, match: re.Match[str], /) -> Self:
        return cls(Audience(match["audience"]), match["dice"])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            request = await roll_buttons.read_reference(interaction.client, owner_here(interaction), self._dice)
            await _roll(interaction, request, self._audience, reference=self._dice)


class SeeBlindRoll(discord.ui.DynamicItem[Button], template=r"roll:blind:(?P<id>[0-9]+)"):
    def __init__(self, roll_id: int) -> None:
        super().__init__(Button(label="See result (GM)", custom_id=f"roll:blind:{roll_id}"))
        self._roll_id = roll_id

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction[Any], __: object, match: re.Match[str], /) -> Self:
        return cls(int(match["id"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            who, manages = owner_here(interaction), interaction.permissions.manage_guild
            result = await roll_buttons.read_blind_roll(interaction.client, who, self._roll_id, manages=manages)
            await reply(interaction, result)


async def _roll(
    interaction: Interaction, request: Request, audience: Audience, faces: tuple[int, ...] = (), reference: str = ""
) -> None:
    bot, user_id, say = interaction.client, interaction.user.id, wording().say
    if audience is Audience.GM and interaction.guild_id is None:
        raise BlindNeedsGm
    text = result = say("rolled_by", user_id, describe_roll(roll_request(request, RandomDice(bot.entropy), faces)))
    buttons: list[discord.ui.Item[Any]] = []
    if audience is Audience.GM:
        await think(interaction, private=False)
        roll_id = await roll_buttons.store_blind_roll(bot, owner_here(interaction), interaction.channel_id, text)
        buttons.append(SeeBlindRoll(roll_id))
        text = say("blind_roll", user_id, clip(request.text, _QUOTED))
    buttons.append(RollAgain(audience, reference or await _reference(interaction, audience, request.text)))
    await reply(interaction, text, private=audience is Audience.ME, view=layout(*buttons))
    await bot.service(ChannelGames).note_roll(
        interaction.channel_id,
        person_of(interaction.user),
        result,
        private=audience is Audience.ME,
        blind=audience is Audience.GM,
    )


async def _reference(interaction: Interaction, audience: Audience, text: str) -> str:
    inline = roll_buttons.inline_reference(text)
    if text.isprintable() and len(RollAgain(audience, inline).custom_id.encode()) <= MAX_ID:
        return inline
    await think(interaction, private=audience is Audience.ME)
    return await roll_buttons.stored_reference(interaction.client, owner_here(interaction), text)


@app_commands.command(description="Roll dice: 2d6+3, 4d6kh3, 7d6 4+, d20+3 vs 14, or one of your macros")
@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
@app_commands.describe(
    dice="The dice, then any comment", show="Who sees the result", faces="What your own dice show, such as 3,4"
)
@app_commands.choices(
    show=[
        app_commands.Choice(name="Everyone", value=Audience.EVERYONE.value),
        app_commands.Choice(name="Only me", value=Audience.ME.value),
        app_commands.Choice(name="Only the GM (blind)", value=Audience.GM.value),
    ]
)
@app_commands.autocomplete(dice=complete_dice)
async def roll(interaction: Interaction, dice: str, show: str = "everyone", faces: str = "") -> None:
    await _roll(interaction, await macro_service(interaction).read_dice(dice), Audience(show), parse_faces(faces))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(roll)
    bot.add_dynamic_items(RollAgain, SeeBlindRoll)
