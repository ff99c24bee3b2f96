"""`/game deadline`."""

from discord import app_commands

from bot.model.game_record import MOST_DEADLINE_HOURS, Deadline, Lapse
from bot.service.pacing.timers import set_deadline
from cogs.game_sessions import looking, playing
from cogs.groups import game_group
from cogs.replies import Interaction, reply

_LAPSES = {"Keep reminding": Lapse.REMIND, "Pass the turn": Lapse.PASS, "The automatic player takes it": Lapse.AUTO}


@game_group.command(description="See the time allowed for a turn, or as the GM set it")
@app_commands.describe(
    hours="Hours for each turn, not counting a player's quiet hours. 0 for no deadline",
    then="What happens when it passes. Leave it out to keep reminding",
)
@app_commands.choices(then=[app_commands.Choice(name=name, value=lapse.value) for name, lapse in _LAPSES.items()])
async def deadline(
    interaction: Interaction, hours: app_commands.Range[int, 0, MOST_DEADLINE_HOURS] | None = None, then: str = ""
) -> None:
    async with looking(interaction) as session:
        current = session.record.deadline
        if hours is None and not (then and current):
            await reply(interaction, session.say("deadline_shown", current))
            return
    hours = current.hours if hours is None and current else hours
    lapse = Lapse(then) if then else current.then if current else Lapse.REMIND
    async with playing(interaction) as session:
        set_deadline(session, Deadline(hours=hours, then=lapse) if hours else None)
