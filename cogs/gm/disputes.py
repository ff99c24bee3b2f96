"""`/game flag`, and the GM's answers to it: `/gm redo`, `uphold` and `ruling`."""

from discord import app_commands

from bot.service.autocomplete.gm_suggestions import fitting
from bot.service.common.confirming import Unconfirmed
from bot.service.common.controls import Control
from bot.service.gm import disputes
from cogs.autocomplete import Choices, quietly
from cogs.controls import on_tap
from cogs.game_sessions import looking, playing
from cogs.gm.effects import Bonus, a_value
from cogs.gm.group import Name, Title, a_piece, gm_group, refereeing
from cogs.gm.speech import Speech
from cogs.groups import game_group
from cogs.labels import MAX_CHOICE, MAX_CHOICES, choices
from cogs.replies import Interaction
from renderers.markdown import clip
from rules.core.model.refusals import Refusal

StepNumber = app_commands.Range[int, 1, 10_000_000]

ruling_group = app_commands.Group(name="ruling", description="What you have ruled, kept for /rule", parent=gm_group)

_KEPT = "Your ruling, kept for /rule"


async def _a_step(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """Recent steps by what happened in them, since a report gives only the range of its numbers."""
    try:
        async with looking(interaction) as session:
            steps = await disputes.recent_actions(session)
    except Refusal:
        return []
    wanted = [step for step in steps if str(step.number).startswith(str(typed))][:MAX_CHOICES]
    labels = {step.number: disputes.step_label(session, step) for step in wanted}
    return [app_commands.Choice(name=clip(label, MAX_CHOICE), value=number) for number, label in labels.items()]


@quietly
async def _a_ruling(interaction: Interaction, typed: str) -> Choices:
    async with looking(interaction) as session:
        entries = map(disputes.ruling_entry, await disputes.rulings_for(session))
    return choices(fitting(typed, ((entry.name, entry.id) for entry in entries)))


@game_group.command(description="Dispute a step. Deadlines and queued orders wait until the GM settles it")
@app_commands.describe(reason="What looks wrong", step="Its number. Leave it out for the latest roll")
@app_commands.autocomplete(step=_a_step)
async def flag(
    interaction: Interaction, reason: app_commands.Range[str, 1, 300] = "", step: StepNumber | None = None
) -> None:
    async with playing(interaction, ended_too=True) as session:
        await disputes.flag(session, step, reason)


@on_tap("unflag")
async def withdraw(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control) as session:
        await disputes.withdraw(session, int(control.payload))


@gm_group.command(description="Resolve a step again with the same dice and a corrected modifier")
@app_commands.describe(
    step="Leave it out for the flagged one. Later steps become void",
    figure="Whose modifier was wrong",
    what="Which roll or stat",
    by="The correction, such as 1 or -2",
    ruling=_KEPT,
)
@app_commands.autocomplete(step=_a_step)
@app_commands.autocomplete(figure=a_piece, what=a_value)
async def redo(
    interaction: Interaction,
    step: StepNumber | None = None,
    figure: Name = "",
    what: Name = "",
    by: Bonus = 0,
    ruling: Speech = "",
) -> None:
    try:
        async with refereeing(interaction, ended_too=True) as session:
            await disputes.redo(session, step, disputes.correction_of(what, by, figure), None)
            if ruling:
                disputes.make_ruling(session, "", ruling)
    except Unconfirmed:
        # The button has no room for the ruling, which holds whatever becomes of the step.
        if ruling:
            async with playing(interaction, ended_too=True, answer=False) as session:
                session.require_gm()
                disputes.make_ruling(session, "", ruling)
        raise


@on_tap("redo")
async def redo_anyway(interaction: Interaction, control: Control) -> None:
    async with refereeing(interaction, control) as session:
        await disputes.redo(session, *disputes.asked_redo(control), control)


@gm_group.command(description="Settle a dispute by letting the step stand")
@app_commands.describe(ruling=_KEPT)
async def uphold(interaction: Interaction, ruling: Speech = "") -> None:
    async with refereeing(interaction, ended_too=True) as session:
        disputes.uphold(session)
        if ruling:
            disputes.make_ruling(session, "", ruling)


@ruling_group.command(description="Make a ruling, or replace yours of the same title")
@app_commands.describe(title="What /rule finds it by", text="What you rule")
async def add(interaction: Interaction, title: Title, text: Speech) -> None:
    async with refereeing(interaction, lobby_too=True, ended_too=True) as session:
        disputes.make_ruling(session, title, text)


@ruling_group.command(description="Withdraw a ruling")
@app_commands.describe(title="Which")
@app_commands.autocomplete(title=_a_ruling)
async def remove(interaction: Interaction, title: Name) -> None:
    async with refereeing(interaction, lobby_too=True, ended_too=True) as session:
        await disputes.withdraw_ruling(session, title, manages=interaction.permissions.manage_guild)
