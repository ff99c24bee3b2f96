"""The log, a page at a time, as one person may read it."""

from itertools import groupby

from bot.service.common.controls import Control
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.games.session import Session
from bot.service.reports.telling import events_between
from bot.store import log
from bot.store.log import LoggedStep
from renderers.markdown import clip
from renderers.paging import pages
from renderers.reports import EventAtStep, event_lines

_STEPS_READ = 80
_NEWS_LINES = 12
_STEPS_OF_NEWS = 300


async def log_page(session: Session, step: int, *, backwards: bool = False) -> Post:
    """A page of the log: as many whole steps as fit, starting at `step` or ending at it."""
    record = session.record
    first, last = (step - _STEPS_READ, step) if backwards else (step, step + _STEPS_READ)
    steps = await log.read_steps(session.database, record.id, first, last)
    shown: dict[int, str] = {}
    room = MAX_TEXT
    for logged in reversed(steps) if backwards else steps:
        text = clip(_entry(session, logged), MAX_TEXT - 1)
        room -= len(text) + bool(text)
        if room < 0:
            break
        shown[logged.number] = text
    earliest, latest = (
        min(shown, default=record.referee_state.version + 1),
        max(shown, default=record.referee_state.version),
    )
    turns = [Control(record.id, "log", "Earlier", f"to {earliest - 1}")] if earliest > 1 else []
    turns += [Control(record.id, "log", "Later", f"from {latest + 1}")] if latest < record.referee_state.version else []
    text = "\n".join(filter(None, (shown[number] for number in sorted(shown))))
    return Post(text or session.say("nothing_new"), rows=[turns] if turns else [])


async def every_roll(session: Session, first: int, last: int, page: int) -> Post:
    """A page of all the working behind a report, with each figure's part of it set off from the next."""
    events = await events_between(session, session.viewer, first, last)
    parts: list[list[EventAtStep]] = []
    acting = None
    for _, same_step in groupby(events, lambda each: each.step):
        step = list(same_step)
        doer = next((ref.id for each in step for ref in each.event.refs()), None)
        if not parts or doer is None or doer != acting:
            parts.append([])
        parts[-1] += step
        acting = doer
    blocks = ["\n".join(line.text for line in session.lines(part)) for part in parts]
    shown = pages(
        (f"{piece}\n" for block in blocks if block for piece in pages(block.splitlines(), MAX_TEXT - 2)), MAX_TEXT
    )
    page = min(page, max(0, len(shown) - 1))
    ways = {"Earlier": page - 1, "Later": page + 1}
    turns = [
        Control(session.record.id, "rolls", way, f"{first} {last} {to}")
        for way, to in ways.items()
        if 0 <= to < len(shown)
    ]
    return Post(shown[page].strip() if shown else session.say("nothing_new"), rows=[turns] if turns else [])


async def private_news(session: Session) -> list[str]:
    """What this seat alone was last told, such as why its orders stopped."""
    seat, version = session.seat, session.record.referee_state.version
    steps = await log.read_steps(session.database, session.record.id, version - _STEPS_OF_NEWS)
    queue = session.record.referee_state.queues.get(seat)
    acted_at = queue.given_at if queue and queue.given_at else session.record.seats[seat].acted_at
    told = [told for step in steps if step.number > acted_at and not step.void for told in session.readable(step)]
    events = [each.event for each in told if each.audience and seat in each.audience]
    return [session.named(line.text) for line in event_lines(session.words, events)[-_NEWS_LINES:]]


def _entry(session: Session, logged: LoggedStep) -> str:
    lines = [line.text for line in event_lines(session.words, [told.event for told in session.readable(logged)])]
    return (
        session.named(session.words.say("log_entry", logged.number, lines, logged.void), logged.number) if lines else ""
    )
