"""A sitting's messages. Each tap replaces the message that it is on, so rolls go in messages with nothing to tap."""

from bot.service.common.messages import MAX_TEXT, Post
from bot.service.common.notices import SeedCommitted, SeedRevealed
from bot.service.games.session import Session
from bot.service.reports.posts import report
from bot.service.reports.tools import OffersButton
from bot.store import log
from bot.store.outbox import OwedMessage
from renderers.paging import pages
from renderers.reports import event_lines


async def sitting_report(session: Session, heading: str = "") -> list[Post]:
    """The report of this post.

    For somebody coming back to a sitting, it tells whatever a deadline or a GM has done since their last.
    """
    if session.posted_steps:
        return await sitting_report_from(session, session.referee.steps[0].number, heading)
    seen = await log.last_step_by(session.database, session.record.id, session.person.id if session.person else None)
    return await sitting_report_from(session, seen + 1, heading)


async def sitting_report_from(session: Session, first: int, heading: str = "") -> list[Post]:
    """The report of a sitting from one step on. The last message holds the prompt and its buttons."""
    referee_state = session.record.referee_state
    steps = await log.read_steps(session.database, session.record.id, first, referee_state.version)
    record: list[Post] = []
    if any(step.record.dice for step in steps):
        # The notice of its end has a button, so it stays with the prompt.
        ending = (step.number for step in steps if any(isinstance(e, OffersButton) for e in step.events(session.seat)))
        first = next(ending, referee_state.version + 1)
        events = [event for step in steps if step.number < first for event in step.events(session.seat)]
        shown = [event for event in events if not isinstance(event, SeedCommitted | SeedRevealed)]
        lines = [session.named(line.text) for line in event_lines(session.words, shown)]
        record = [Post(page) for page in pages(lines, MAX_TEXT)]
    owed = OwedMessage(first=first, last=referee_state.version, prompts=referee_state.prompts)
    return [*record, *await report(session, session.seat, owed, heading=heading)]
