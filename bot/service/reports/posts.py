"""Turning steps into a message for one viewer: words, pictures and buttons."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, runtime_checkable

from bot import budget
from bot.service.common.confirming import at_position
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import MAX_TEXT, ROW, Post
from bot.service.common.notices import SeedCommitted, SeedRevealed
from bot.service.games.session import EventAtStep, Session
from bot.service.pacing.pace import pace_lines
from bot.service.reports.prompts import Prompt, prompt_for
from bot.service.reports.stopped_orders import stopped_lines
from bot.store import log
from bot.store.outbox import OwedMessage
from bot.store.uploads import load_uploads
from renderers.markdown import clip
from renderers.pictures.card import draw_card
from renderers.pictures.picture import Picture
from renderers.presenter import Viewpoint
from renderers.reports import fit
from rules.core.model.base import PUBLIC, SeatId, sees

_MOST_FOOT = 1200
_MOST_CARDS = 3

logger = logging.getLogger(__name__)


@runtime_checkable
class OffersButton(Protocol):
    """An event that puts a button on the message that reports it."""

    @property
    def button(self) -> tuple[str, str, str]:
        """The button's kind, label and payload."""


async def viewpoint_for(session: Session, viewer: SeatId, events: Sequence[EventAtStep] = ()) -> Viewpoint[Any]:
    view = session.view(viewer)
    digests = [view.state.backdrop, *(piece.portrait for piece in view.state.pieces.values())]
    return Viewpoint(view, [each.event for each in events], await load_uploads(session.database, digests))


async def events_between(session: Session, viewer: SeatId, first: int, last: int) -> list[EventAtStep]:
    """The events of some steps that one viewer may read.

    The channel is told of every step in its turn. Somebody catching up is told only of those that still stand.
    """
    steps = await log.read_steps(session.database, session.record.id, first, last)
    if session.person is None:
        return [EventAtStep(step.number, event) for step in steps for event in step.events(PUBLIC)]
    standing = [(step.number, told) for step in steps if not step.void for told in session.readable(step)]
    return [EventAtStep(number, told.event) for number, told in standing if sees(viewer, told.audience)]


async def report(session: Session, viewer: SeatId, owed: OwedMessage, *, draw: bool = True, heading: str = "") -> Post:
    """The message that reports some steps to one viewer.

    `session` holds the game as it stood after the last step reported.
    """
    events = await events_between(session, viewer, owed.first, owed.last)
    if session.record.channel_id is None:
        # Nobody watches a private sitting, so its dice need no public seal.
        events = [each for each in events if not isinstance(each.event, SeedCommitted | SeedRevealed)]
    heading = session.say("timer_abandoned") if owed.abandoned else heading
    drawn = draw and owed.prompt and bool(session.referee.state.seats) and session.record.channel_id is not None
    pace = [*await stopped_lines(session, owed), *await pace_lines(session)] if owed.prompt else []
    compose = partial(_compose, session, viewer, owed, events, heading, pace)
    if not drawn:
        return await session.work_queue.run(compose)
    draw_all = partial(_pictures, session, await viewpoint_for(session, viewer, events))
    post, pictures = await asyncio.gather(session.work_queue.run(compose), session.render_queue.draw(draw_all))
    if pictures is None:
        return replace(post, text=clip(f"{post.text}\n{session.words.say('picture_left_out')}", MAX_TEXT))
    return replace(post, pictures=pictures)


def _compose(
    session: Session, viewer: SeatId, owed: OwedMessage, events: list[EventAtStep], heading: str, pace: list[str]
) -> Post:
    words = session.words
    prompt = prompt_for(session, viewer, owed.prompts) if owed.prompt else Prompt()
    foot = _foot([session.named(line) for line in (*prompt.lines, *pace) if line])
    numbered = bool(session.referee.state.seats) and session.record.channel_id is not None
    numbers = words.say("step_numbers", owed.first, owed.last) if numbered else ""
    room = MAX_TEXT - len(foot) - len(numbers) - len(heading) - len("\n\n\n\n")
    try:
        body, shortened = budget.within(budget.WORK_SECONDS, lambda: fit(words, session.lines(events), room))
    except budget.TookTooLong:
        body, shortened = words.say("events_left_out"), False
    text = "\n\n".join(filter(None, ["\n".join(filter(None, [heading, body, body and numbers])), foot]))
    tools = _tools(session, owed, events, shortened=shortened)
    return Post(text or words.say("nothing_new"), rows=[*prompt.rows, *filter(None, [tools[-ROW:]])])


def _foot(lines: list[str]) -> str:
    """The end of a report. The status is cut short if need be, never whose turn it is."""
    if len(lines) < 2:
        return clip("".join(lines), _MOST_FOOT)
    turn = clip("\n".join(lines[1:]), _MOST_FOOT - 100)
    return f"{clip(lines[0], _MOST_FOOT - len(turn))}\n{turn}"


def _tools(session: Session, owed: OwedMessage, events: list[EventAtStep], *, shortened: bool) -> list[Control]:
    record, state = session.record, session.referee.state
    tools = []
    if asked := record.proposal:
        agree = Control(record.id, "agree", "Agree", f"{asked.kind} {asked.step}", emphasis=Emphasis.SUCCESS)
        tools.append(at_position(agree, record.position))
    offered = dict.fromkeys(event.button for _, event in events if isinstance(event, OffersButton))
    tools = [*tools, *(Control(record.id, *button, emphasis=Emphasis.PRIMARY) for button in list(offered)[-2:])]
    if owed.prompt and state.seats and state.outcome is None and not record.deserted:
        tools.append(Control(record.id, "menu", "All actions…"))
        if record.channel_id and state.board:
            tools.append(Control(record.id, "mine", "My orders", "orders"))
            tools.append(Control(record.id, "zoom", "Zoom", f"{owed.first} {owed.last}"))
    if shortened:
        tools.append(Control(record.id, "log", "Full report", f"from {owed.first}"))
    return tools


def _pictures(session: Session, viewpoint: Viewpoint[Any]) -> list[Picture] | None:
    """A report's board and cards, or None if they took too long."""
    presenter = session.presenter

    def draw_all() -> list[Picture]:
        cards = [presenter.card(viewpoint, piece) for piece in presenter.introduced(viewpoint)[:_MOST_CARDS]]
        return [*filter(None, [presenter.picture(viewpoint)]), *(draw_card(card, presenter.theme) for card in cards)]

    try:
        return budget.within(budget.WORK_SECONDS, draw_all)
    except budget.TookTooLong:
        return None
    except Exception:
        # The words are what the game needs, so they go out without the picture.
        logger.exception("No picture for game %d", session.record.id)
        return []
