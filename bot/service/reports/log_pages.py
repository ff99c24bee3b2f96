"""The log, a page at a time, as one person may read it."""

from bot.service.common.controls import Control
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.games.session import Session
from bot.store import log
from bot.store.log import LoggedStep
from renderers.markdown import clip
from renderers.reports import event_lines

_STEPS_READ = 80
_NEWS_LINES = 5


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


async def private_news(session: Session) -> list[str]:
    """What this seat alone was last told, such as why its orders stopped."""
    seat, version = session.seat, session.record.referee_state.version
    steps = await log.read_steps(session.database, session.record.id, version - _STEPS_READ)
    acted_at = session.record.seats[seat].acted_at
    told = [told for step in steps if step.number > acted_at and not step.void for told in session.readable(step)]
    events = [each.event for each in told if each.audience and seat in each.audience]
    return [session.named(line.text) for line in event_lines(session.words, events)[-_NEWS_LINES:]]


def _entry(session: Session, logged: LoggedStep) -> str:
    lines = [line.text for line in event_lines(session.words, [told.event for told in session.readable(logged)])]
    return (
        session.named(session.words.say("log_entry", logged.number, lines, logged.void), logged.number) if lines else ""
    )
