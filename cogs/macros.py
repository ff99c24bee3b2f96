"""`/macro`: a person's saved rolls, which follow them to any chat."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.rolls.macros import MAX_MACROS, MacroService
from cogs.labels import choices
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from renderers.actions import DETAIL
from renderers.markdown import clip
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.dice.macros import macro_name
from rules.core.dice.request import parse_request

if TYPE_CHECKING:
    from bot.client import Veilpost

_QUOTED = 400


def macro_service(interaction: Interaction) -> MacroService:
    return MacroService(interaction.client, interaction.user.id)


async def complete_macro(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    matching = await macro_service(interaction).matching(typed)
    return choices([(f"{name}{DETAIL}{dice}", name) for name, dice in matching.items()])


async def complete_dice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Suggests what was typed, then macros.

    Enter picks the first choice, so that must be what was typed: `d6` is not the macro `fire d6`.
    """
    macros = await complete_macro(interaction, typed)
    return choices([(typed.strip(), typed.strip()), *((macro.name, macro.value) for macro in macros)])


class MacroCommands(app_commands.Group):
    @app_commands.command(description="Save dice under a name, to type in /roll")
    @app_commands.describe(name="Such as sword", dice="Such as d20+5 attack; d8+3 damage")
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        name, dice = macro_name(name), parse_request(dice).text
        await think(interaction, private=True)
        old = await macro_service(interaction).save(name, dice)
        await reply(interaction, wording().say("macro_saved", name, clip(dice, _QUOTED), clip(old or "", _QUOTED)))

    @app_commands.command(name="list", description="Show your macros")
    async def show(self, interaction: Interaction) -> None:
        saved = await macro_service(interaction).all()
        text = wording().say("macro_list", saved, MAX_MACROS, False)
        if len(text) <= MAX_MESSAGE:
            await reply(interaction, text)
            return
        listing = "".join(f"{name}: {dice}\n" for name, dice in saved.items())
        file = Picture("macros.txt", listing.encode(), "Your macros, one to a line")
        await reply(interaction, wording().say("macro_list", saved, MAX_MACROS, True), pictures=[file])

    @app_commands.command(description="Delete one of your macros")
    @app_commands.describe(name="The macro to delete")
    @app_commands.autocomplete(name=complete_macro)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await think(interaction, private=True)
        name, dice = await macro_service(interaction).delete(name)
        await reply(interaction, wording().say("macro_deleted", name, clip(dice, _QUOTED)))


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(
        MacroCommands(
            name="macro",
            description="Your saved rolls",
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
        )
    )
