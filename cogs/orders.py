"""`/orders`: a whole turn in one post."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from discord import app_commands

from bot.service.common.confirming import revision_of
from bot.service.common.controls import Control
from bot.service.common.messages import Post
from bot.service.common.notices import StaleForm
from bot.service.games.session import Session
from bot.service.play import drafts, orders
from bot.service.reports.order_sheet import figure_post
from bot.service.reports.posts import viewpoint_for
from cogs.controls import on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.game_sessions import acknowledge, looking, playing, show, show_sheet, tell_author
from cogs.replies import Interaction
from cogs.safety_copies import returning_typed_text
from rules.core.offers.binding import own_piece

if TYPE_CHECKING:
    from bot.client import Veilpost


@app_commands.command(name="orders", description="Give a whole turn's orders at once, now or in advance")
@app_commands.describe(
    text="In plain words: scout runs to B, everyone else holds. Leave it out for a form with suggestions",
    preview="See paths and chances before they run (the default)",
)
async def orders_command(interaction: Interaction, text: str = "", preview: bool = True) -> None:
    if not text:
        await write(interaction, None)
    elif preview:
        await show_sheet(interaction, await _save_draft(interaction, None, text))
    else:
        async with playing(interaction, once=False, answer=False) as session:
            orders.save_draft(session, text)
        await _run(interaction, None)


@on_tap("write")
async def write(interaction: Interaction, control: Control | None) -> None:
    async with looking(interaction, control) as session:
        text = await asyncio.to_thread(orders.form_text, session)
    form = Control(session.record.id, "orders", "Your orders", _draft_revision(session))
    await open_form(interaction, form, Field("Orders", text, hint="The scout runs to B and scans it", long=True))


def _draft_revision(session: Session) -> str:
    return str(revision_of(orders.queue_of(session).draft))


@on_submit("orders")
async def _submitted(interaction: Interaction, control: Control, text: str) -> None:
    session = None
    async with returning_typed_text(interaction, text):
        session = await _save_draft(interaction, control, text)
    if session:
        await show_sheet(interaction, session)


async def _save_draft(interaction: Interaction, form: Control | None, text: str) -> Session:
    async with playing(interaction, form, answer=False) as session:
        if form and form.payload != _draft_revision(session):
            raise StaleForm
        orders.save_draft(session, text)
    return session


@on_tap("sheet")
async def open_sheet(interaction: Interaction, control: Control) -> None:
    await _change_draft(interaction, control, partial(drafts.prefill, afresh=True))


@on_tap("figure")
async def open_figure(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        viewpoint, draw = await viewpoint_for(session, session.seat), session.render_queue.allows(interaction.user.id)
        post = await session.render_queue.draw(lambda: figure_post(session, viewpoint, control.payload, draw=draw))
        await show(interaction, post)


@on_tap("plan")
async def pick_plan(interaction: Interaction, control: Control) -> None:
    figure, _, words = control.payload.partition(" ")
    await _change_draft(interaction, control, lambda session: drafts.set_orders(session, figure, words))


@on_tap("first")
async def go_first(interaction: Interaction, control: Control) -> None:
    await _change_draft(interaction, control, lambda session: drafts.put_first(session, control.payload))


@on_tap("word")
async def ask_for_words(interaction: Interaction, control: Control) -> None:
    async with looking(interaction, control) as session:
        name = own_piece(session.view(), session.seat, control.payload).name
    await open_form(
        interaction, replace(control, label=name), Field("Orders", hint="Take cover, then shoot the nearest enemy")
    )


@on_submit("word")
async def take_words(interaction: Interaction, control: Control, text: str) -> None:
    async with returning_typed_text(interaction, text):
        await _change_draft(interaction, control, lambda session: drafts.set_orders(session, control.payload, text))


async def _change_draft(interaction: Interaction, control: Control, change: Callable[[Session], None]) -> None:
    async with playing(interaction, control) as session:
        await asyncio.to_thread(change, session)
        session.drafted = True


@on_tap("again")
async def again(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control, answer=False) as session:
        orders.require_stamp(session, control.payload)
        orders.save_draft(session, "again")
    await show_sheet(interaction, session)


@on_tap("preview")
async def preview_draft(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        await show_sheet(interaction, session)


@on_tap("run")
async def _run(interaction: Interaction, control: Control | None) -> None:
    async with playing(interaction, control, answer=False) as session:
        if control:
            orders.require_stamp(session, control.payload)
        await asyncio.to_thread(orders.run_draft, session, previewed=control is not None)
    await (show_sheet if session.drafted else _report_queue)(interaction, session)


@on_tap("meant")
async def settle_question(interaction: Interaction, control: Control) -> None:
    stamped, _, choice = control.payload.partition(" ")

    def settle(session: Session) -> None:
        orders.require_stamp(session, stamped)
        orders.settle_question(session, int(choice) if choice.isdecimal() else 0)

    await _change_draft(interaction, control, settle)


@on_tap("resume")
async def resume(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control, answer=False) as session:
        orders.resume(session)
    await _report_queue(interaction, session)


@on_tap("cancel")
@on_tap("undraft")
async def cancel(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control, answer=False) as session:
        orders.require_stamp(session, control.payload)
        if control.kind == "undraft":
            orders.save_draft(session, "")
        else:
            orders.cancel(session)
    await show(interaction, Post(session.say("orders_cancelled", control.kind == "undraft")))


async def _report_queue(interaction: Interaction, session: Session) -> None:
    """Sends a private receipt for orders that are still to run, since the channel may have been told nothing."""
    queue = session.record.referee_state.queue(session.seat)
    to_come = any(turn.activations or turn.begun is None for turn in queue.turns)
    waiting = session.say("orders_queued", queue.written(), False) if to_come and not queue.paused else ""
    await tell_author(interaction, session, waiting)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(orders_command)
