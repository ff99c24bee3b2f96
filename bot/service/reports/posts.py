"""Turning steps into a message for one viewer: words, pictures and buttons."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any

from bot import budget
from bot.model.game_record import Status
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.notices import SeedCommitted, SeedRevealed
from bot.service.games.session import Session
from bot.service.pacing.pace import pace_lines
from bot.service.reports.endings import ending_lines
from bot.service.reports.prompts import Prompt, prompt_for
from bot.service.reports.stopped_orders import stopped_lines
from bot.service.reports.telling import events_between, told, unseen_events
from bot.service.reports.tools import ending_rows, own_tools, tool_rows
from bot.store.outbox import OwedMessage
from bot.store.uploads import load_uploads
from renderers.markdown import clip
from renderers.paging import pages
from renderers.pictures.card import draw_card
from renderers.pictures.picture import Picture
from renderers.presenter import Viewpoint
from renderers.reports import EventAtStep, fit
from rules.core.model.base import SeatId
from rules.core.state.events import GameEnded, Readied

_MOST_SCORE, _MOST_FOOT = 400, 1200
_MOST_LOOKED_BACK = 1500
"""Steps that are searched for a game's turning point."""
_MOST_CARDS = 3
_SPARE = 100
"""For line breaks, and a note that the picture was left out."""

logger = logging.getLogger(__name__)


async def viewpoint_for(session: Session, viewer: SeatId, events: Sequence[EventAtStep] = ()) -> Viewpoint[Any]:
    view = session.view(viewer)
    digests = [view.state.backdrop, *(piece.portrait for piece in view.state.pieces.values())]
    return Viewpoint(view, [each.event for each in events], await load_uploads(session.database, digests))


async def report(
    session: Session, viewer: SeatId, owed: OwedMessage, *, draw: bool = True, heading: str = ""
) -> list[Post]:
    """The messages that report some steps to one viewer: usually one, and never fewer than hold all that matters.

    `session` holds the game as it stood after the last step reported.
    """
    events = await events_between(session, viewer, owed.first, owed.last, undone_too=True)
    if session.record.channel_id is None:
        # Nobody watches a private sitting, so its dice need no public seal.
        events = [each for each in events if not isinstance(each.event, SeedCommitted | SeedRevealed)]
    unseen = [] if owed.brief else await unseen_events(session, viewer, owed.since, owed.first)
    heading = session.say("timer_abandoned") if owed.abandoned else heading
    pace = [*await stopped_lines(session, owed), *await pace_lines(session)] if owed.prompt else []
    end = next((at for at, each in enumerate(events) if isinstance(each.event, GameEnded)), None)
    closing: list[Post] = []
    if end is not None and session.is_told_as_a_story and session.referee.state.outcome:
        whole_game = await events_between(session, viewer, owed.last - _MOST_LOOKED_BACK, owed.last)
        closing = await session.work_queue.run(partial(_closing, session, events[end:], whole_game))
        events = events[:end]
    compose = partial(_compose, session, viewer, owed, unseen, events, heading, pace)
    started = bool(session.referee.state.seats) and session.record.channel_id is not None
    if not (draw and owed.prompt and started) or owed.brief:
        return [*await session.work_queue.run(compose), *closing]
    draw_all = partial(_pictures, session, await viewpoint_for(session, viewer, [*unseen, *events]), events)
    (*earlier, last), pictures = await asyncio.gather(
        session.work_queue.run(compose), session.render_queue.draw(draw_all)
    )
    if pictures is None:
        last = replace(last, text=clip(f"{last.text}\n{session.words.say('picture_left_out')}", MAX_TEXT))
    return [*earlier, replace(last, pictures=pictures or ()), *closing]


def _compose(
    session: Session,
    viewer: SeatId,
    owed: OwedMessage,
    unseen: list[EventAtStep],
    events: list[EventAtStep],
    heading: str,
    pace: list[str],
) -> list[Post]:
    words, record = session.words, session.record
    prompt = prompt_for(session, viewer, owed.prompts) if owed.prompt else Prompt()
    if owed.brief:
        return _brief(session, events, prompt, [heading, *pace])
    score = clip(session.named(prompt.score), _MOST_SCORE)
    opening = any(isinstance(each.event, SeedCommitted) for each in events)
    status = "\n".join(filter(None, [score * opening, session.named(prompt.status)]))
    head = "\n".join(filter(None, [score * (not opening), heading]))
    foot = _foot([line for line in (status, *map(session.named, (*prompt.lines, *pace))) if line])
    numbered = bool(session.referee.state.seats) and record.channel_id is not None and bool(events)
    numbers = words.say("step_numbers", owed.first, owed.last) if numbered else ""
    room = MAX_TEXT - len(foot) - len(numbers) - len(head) - _SPARE
    try:
        earlier, body, shortened = budget.within(
            budget.WORK_SECONDS, partial(_body, session, unseen, events, owed.own, room)
        )
    except budget.TookTooLong:
        earlier, body, shortened = [], words.say("events_left_out"), False
    text = "\n\n".join(filter(None, [head, "\n".join(filter(None, [body, body and numbers])), foot]))
    first = unseen[0].step if unseen else owed.first
    tools = tool_rows(session, owed, events, first, shortened=shortened)
    return [*map(Post, earlier), Post(text or words.say("nothing_new"), rows=[*prompt.rows, *tools])]


def _body(
    session: Session, unseen: list[EventAtStep], events: list[EventAtStep], own: int, room: int
) -> tuple[list[str], str, bool]:
    """Any earlier messages, what the last one tells, and whether anything was left out."""
    if not session.is_told_as_a_story:
        return [], *fit(session.words, session.lines(events), room)
    lines = told(session, unseen, events, own)
    if sum(len(line) + 1 for line in lines) <= room:
        return [], "\n".join(lines), False
    if any(isinstance(each.event, SeedCommitted) for each in events):
        # A briefing reads from its beginning.
        return [*pages(lines, MAX_TEXT)], "", False
    # The most important lines come first, and they stay with the board and the buttons.
    pointer = session.say("more_above")
    used = accumulate(len(line) + 1 for line in lines)
    kept = [line for line, total in zip(lines, used, strict=True) if total + len(pointer) <= room]
    return [*pages(lines[len(kept) :], MAX_TEXT)], "\n".join([*kept, pointer]), False


def _brief(session: Session, events: list[EventAtStep], prompt: Prompt, notes: list[str]) -> list[Post]:
    """A post that changes nothing on the board, in a line. Its buttons are those of the report that it follows."""
    record = session.record
    said = [each for each in events if each.event.importance.matters or isinstance(each.event, Readied)]
    *earlier, last = [line.text for line in session.lines(said)] or [""]
    next_up = session.say("lobby_line", len(record.seats)) if record.status is Status.LOBBY else ""
    if record.waiting:
        next_up = session.say("waiting_for", list(record.waiting), False)
    lines = [*earlier, f"{last} {next_up}".strip(), *map(session.named, filter(None, notes))]
    *before, text = pages(lines, MAX_TEXT)
    return [*map(Post, before), Post(text, rows=[*prompt.rows, *own_tools(session)])]


def _closing(session: Session, closing: list[EventAtStep], whole_game: list[EventAtStep]) -> list[Post]:
    *earlier, last = pages(ending_lines(session, closing, whole_game), MAX_TEXT)
    return [*map(Post, earlier), Post(last, rows=ending_rows(session, closing))]


def _foot(lines: list[str]) -> str:
    """The end of a report. The status is cut short if need be, never whose turn it is."""
    if len(lines) < 2:
        return clip("".join(lines), _MOST_FOOT)
    turn = clip("\n".join(lines[1:]), _MOST_FOOT - 100)
    return f"{clip(lines[0], _MOST_FOOT - len(turn))}\n{turn}"


def _pictures(session: Session, viewpoint: Viewpoint[Any], news: Sequence[EventAtStep]) -> list[Picture] | None:
    """A report's board and cards, or None if they took too long."""
    presenter = session.presenter

    def draw_all() -> list[Picture]:
        new = presenter.introduced(replace(viewpoint, events=[each.event for each in news]))
        cards = [presenter.card(viewpoint, piece) for piece in new[:_MOST_CARDS]]
        return [*filter(None, [presenter.picture(viewpoint)]), *(draw_card(card, presenter.theme) for card in cards)]

    try:
        return budget.within(budget.WORK_SECONDS, draw_all)
    except budget.TookTooLong:
        return None
    except Exception:
        # The words are what the game needs, so they go out without the picture.
        logger.exception("No picture for game %d", session.record.id)
        return []
