"""`/macro`: a person's saved rolls, which follow them to any chat."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.store.macros import MAX_MACROS, Macros
from cogs.labels import choices
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from renderers.actions import DETAIL
from renderers.markdown import clip
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.dice.macros import expand, macro_name
from rules.core.dice.request import Request, parse_request
from rules.core.model.names import MAX_NAME, fold

if TYPE_CHECKING:
    from bot.client import Veilpost

_QUOTED = 400


def _macros(interaction: Interaction) -> Macros:
    return Macros(interaction.client.database, interaction.user.id)


async def read_dice(interaction: Interaction, text: str) -> Request:
    """What somebody typed as dice, which may begin with one of their macros."""
    return parse_request(expand(text, await _macros(interaction).all()))


async def complete_macro(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wanted, saved = fold(typed[:MAX_NAME]), await _macros(interaction).all()
    return choices(
        [(f"{name}{DETAIL}{dice}", name) for name, dice in saved.items() if f" {wanted}" in f" {fold(name)}"]
    )


async def complete_dice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Enter picks the first choice, so that must be what was typed: `d6` is not the macro `fire d6`."""
    macros = await complete_macro(interaction, typed)
    return choices([(typed.strip(), typed.strip()), *((macro.name, macro.value) for macro in macros)])


class MacroCommands(app_commands.Group):
    @app_commands.command(description="Save dice under a name, to type in /roll")
    @app_commands.describe(name="Such as sword", dice="Such as d20+5 attack; d8+3 damage")
    async def save(self, interaction: Interaction, name: str, dice: str) -> None:
        name, dice = macro_name(name), parse_request(dice).text
        await think(interaction, private=True)
        old = await _macros(interaction).save(name, dice)
        await reply(interaction, wording().say("macro_saved", name, clip(dice, _QUOTED), clip(old or "", _QUOTED)))

    @app_commands.command(name="list", description="Show your macros")
    async def show(self, interaction: Interaction) -> None:
        saved = await _macros(interaction).all()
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
        name, dice = await _macros(interaction).delete(name)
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
