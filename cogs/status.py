"""`/game status` and `/game log`: catching up."""

from dataclasses import replace

from discord import app_commands

from bot.service.common.controls import Control
from bot.service.common.messages import Post
from bot.service.games.session import Session
from bot.service.play import orders
from bot.service.reports.log_pages import log_page, private_news
from bot.service.reports.posts import report
from bot.store.outbox import Owed
from cogs.controls import on_tap
from cogs.groups import game_group
from cogs.replies import Interaction
from cogs.seating import acknowledge, looking, show

_LATEST_STEPS = 12
_LOGGED_STEPS = 300


async def private_prompt(session: Session, *, draw: bool = False) -> Post:
    """What has happened since this person last acted, and what they can do, as they alone may see it."""
    record, seat = session.record, session.viewer
    last = record.referee_state.version
    since = record.seats[seat].acted_at + 1 if seat in record.seats else max(1, last - _LATEST_STEPS)
    heading = session.say("since_you_acted" if seat in record.seats else "latest_events") if since <= last else ""
    owed = Owed(first=max(since, last - _LOGGED_STEPS), last=last, prompts=record.referee_state.prompts)
    return await report(session, seat, owed, draw=draw, heading=heading)


@game_group.command(description="Whose turn it is, what you can do, and what happened since you last acted")
async def status(interaction: Interaction) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        session.render_queue.count(interaction.user.id)
        await show(interaction, await private_prompt(session, draw=True))


@on_tap("mine")
async def mine(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        if control.payload != "orders" or session.seat in session.referee.questions:
            post = await private_prompt(session)
        else:
            post = orders.queue_post(session)
            post = replace(post, text="\n".join([*await private_news(session), post.text]))
    await show(interaction, post)


@game_group.command(name="log", description="Everything that has happened, with step numbers and dice")
@app_commands.describe(step="Start from this step. Leave it out for the latest")
async def log_command(interaction: Interaction, step: app_commands.Range[int, 1, 10_000_000] | None = None) -> None:
    await acknowledge(interaction)
    async with looking(interaction) as session:
        await show(
            interaction, await log_page(session, step or session.record.referee_state.version, backwards=not step)
        )


@on_tap("log")
async def turn_page(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    direction, step = control.payload.split()
    async with looking(interaction, control) as session:
        await show(interaction, await log_page(session, int(step), backwards=direction == "to"))
