"""`/gm effect` and `/gm modifier`."""

from discord import app_commands

from bot.service.autocomplete import gm_suggestions
from cogs.autocomplete import from_game
from cogs.gm.group import Name, a_piece, gm_group, make
from cogs.replies import Interaction
from rules.core.edits.effects import AddEffect, AddModifier, Lasting, RemoveEffect

Bonus = app_commands.Range[int, -100, 100]

a_value = from_game(gm_suggestions.values)
effect_group = app_commands.Group(name="effect", description="Traits, spells and conditions", parent=gm_group)

_LASTINGS = [app_commands.Choice(name=lasting.value, value=lasting.value) for lasting in Lasting]
_WHOSE = "Whose. Leave it out for the whole battlefield"


@effect_group.command(description="Put a trait, spell or condition into play")
@app_commands.describe(name="Which effect", figure=_WHOSE, lasting="How long", hidden="Players don't see its name")
@app_commands.choices(lasting=[choice for choice in _LASTINGS if choice.value != Lasting.ROLL])
@app_commands.autocomplete(name=from_game(gm_suggestions.effects), figure=a_piece)
async def add(
    interaction: Interaction, name: Name, figure: Name = "", lasting: str = Lasting.ALWAYS.value, hidden: bool = False
) -> None:
    await make(interaction, AddEffect(name=name, piece=figure or None, lasting=Lasting(lasting), hidden=hidden))


@effect_group.command(description="Take off an effect, or one of your modifiers")
@app_commands.describe(figure="Whose, or “game” for the battlefield", name="Which effect")
@app_commands.autocomplete(
    figure=from_game(gm_suggestions.pieces_or_game), name=from_game(gm_suggestions.effects_in_play)
)
async def remove(interaction: Interaction, figure: Name, name: Name) -> None:
    await make(interaction, RemoveEffect(name=name, piece=None if figure.lower() == gm_suggestions.GAME else figure))


@gm_group.command(description="Add to a roll or a stat. It shows in the working")
@app_commands.describe(
    what="Which roll or stat", by="Such as 2 or -1", figure=_WHOSE, lasting="One roll if left out", reason="Its name"
)
@app_commands.choices(lasting=_LASTINGS)
@app_commands.autocomplete(what=a_value, figure=a_piece)
async def modifier(
    interaction: Interaction,
    what: Name,
    by: Bonus,
    figure: Name = "",
    lasting: str = Lasting.ROLL.value,
    reason: Name = "",
) -> None:
    edit = AddModifier(value=what, amount=by, piece=figure or None, lasting=Lasting(lasting), reason=reason)
    await make(interaction, edit)
