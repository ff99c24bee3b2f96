"""The private menus behind "All actions…" and "Add a step…"."""

import asyncio
from dataclasses import replace

from bot.service.common.controls import Control, unpack_intent
from bot.service.common.notices import StaleButton
from bot.service.games.session import Session
from bot.service.people.catching_up import private_prompt
from bot.service.play import drafts
from bot.service.reports.menus import REST, Menu, finished
from cogs.actions import act_by_button
from cogs.controls import on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.game_sessions import acknowledge, looking, playing, show, show_all
from cogs.replies import Interaction
from rules.core.offers.intent import Intent


@on_tap("menu")
@on_tap("build")
async def navigate(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    page, _, chosen = control.payload.partition("|")
    async with looking(interaction, control) as session:
        if session.seat in session.referee.questions and control.kind == "menu":
            posts = await private_prompt(session)
        else:
            menu = Menu(session, drafting=control.kind == "build")
            posts = [await asyncio.to_thread(menu.post, unpack_intent(chosen), int(page or 0))]
    await show_all(interaction, posts)


@on_tap("add")
async def add_to_draft(interaction: Interaction, control: Control) -> None:
    await _add(interaction, control, unpack_intent(control.payload))


@on_tap("type")
@on_tap("typeorder")
async def ask(interaction: Interaction, control: Control) -> None:
    async with looking(interaction, control) as session:
        name = await asyncio.to_thread(_open_parameter, session, control)
    hint = "M14, toward B, cover from a figure, NE 4…" if name == "to" else ""
    await open_form(interaction, replace(control, label="Type it"), Field(name.capitalize(), hint=hint))


@on_submit("type")
async def act_as_typed(interaction: Interaction, control: Control, text: str) -> None:
    await act_by_button(interaction, control, lambda session: finished(_with_typed(session, control, text)))


@on_submit("typeorder")
async def add_as_typed(interaction: Interaction, control: Control, text: str) -> None:
    await acknowledge(interaction)
    async with looking(interaction, control) as session:
        chosen = await asyncio.to_thread(_with_typed, session, control, text)
    await _add(interaction, control, chosen)


async def _add(interaction: Interaction, control: Control, chosen: Intent) -> None:
    async with playing(interaction, control, answer=False) as session:
        menu = Menu(session, drafting=True)
        line = f"rest: {chosen.actor}" if chosen.verb == REST else await asyncio.to_thread(menu.order_line, chosen)
        drafts.add_line(session, line, chosen.actor)
        post = await asyncio.to_thread(menu.after, chosen)
    await show(interaction, post)


def _open_parameter(session: Session, control: Control) -> str:
    parameter = Menu(session, drafting=control.kind == "typeorder").open_parameter(unpack_intent(control.payload))
    if parameter is None:
        raise StaleButton
    return parameter.name


def _with_typed(session: Session, control: Control, text: str) -> Intent:
    chosen = unpack_intent(control.payload)
    return chosen.model_copy(update={"arguments": chosen.arguments | {_open_parameter(session, control): text}})
