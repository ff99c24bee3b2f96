"""`/roll`, and the buttons under a roll."""

import re
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Self

import discord
from discord import app_commands

from bot.service.common import authority
from bot.service.common.controls import MAX_ID
from bot.service.rolls.channel_games import ChannelGames
from bot.store.kept_rolls import keep_roll, kept_roll
from cogs.errors import explained
from cogs.macros import complete_dice, read_dice
from cogs.outgoing import layout
from cogs.replies import Interaction, reply, think
from cogs.seating import person_of
from renderers.dice import describe_roll
from renderers.markdown import clip
from renderers.text import wording
from rules.core.dice.faces import parse_faces
from rules.core.dice.old_rolls import FORMAT, upgraded
from rules.core.dice.request import Request, parse_request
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
    """Rolls for whoever presses it.

    `dice` is the notation's format, if past the first, then `=` and the text, or `#` and the id under which it is kept.
    """

    def __init__(self, audience: Audience, dice: str) -> None:
        super().__init__(Button(label="Roll again", custom_id=f"roll:again:{audience}:{dice}"))
        self._audience, self._dice = audience, dice

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction[Any], __: object, match: re.Match[str], /) -> Self:
        return cls(Audience(match["audience"]), match["dice"])

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            saved_format, kind, text = re.split("([=#])", self._dice, maxsplit=1)
            if kind == "#":
                text = (await kept_roll(interaction.client.database, int(text), interaction.guild_id, blind=False)).text
            request = parse_request(upgraded(text, int(saved_format or 1)))
            await _roll(interaction, request, self._audience, reference=self._dice)


class SeeBlindRoll(discord.ui.DynamicItem[Button], template=r"roll:blind:(?P<id>[0-9]+)"):
    def __init__(self, kept_id: int) -> None:
        super().__init__(Button(label="See result (GM)", custom_id=f"roll:blind:{kept_id}"))
        self._kept_id = kept_id

    @classmethod
    async def from_custom_id(cls, _: discord.Interaction[Any], __: object, match: re.Match[str], /) -> Self:
        return cls(int(match["id"]))

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        async with explained(interaction):
            kept = await kept_roll(interaction.client.database, self._kept_id, interaction.guild_id, blind=True)
            manages = interaction.permissions.manage_guild
            authority.require_blind_reader(kept.readers, kept.roller, interaction.user.id, manages=manages)
            await reply(interaction, kept.text)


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
        gms = await bot.service(ChannelGames).referees(interaction.channel_id)
        kept_id = await keep_roll(bot.database, user_id, interaction.guild_id, text, blind=True, readers=gms)
        buttons.append(SeeBlindRoll(kept_id))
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
    if text.isprintable() and len(RollAgain(audience, f"{FORMAT.current}={text}").custom_id.encode()) <= MAX_ID:
        return f"{FORMAT.current}={text}"
    await think(interaction, private=audience is Audience.ME)
    kept_id = await keep_roll(interaction.client.database, interaction.user.id, interaction.guild_id, text, blind=False)
    return f"{FORMAT.current}#{kept_id}"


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
    await _roll(interaction, await read_dice(interaction, dice), Audience(show), parse_faces(faces))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(roll)
    bot.add_dynamic_items(RollAgain, SeeBlindRoll)
