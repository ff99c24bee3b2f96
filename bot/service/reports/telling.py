"""Which events a viewer may read, and whether they are told with their dice or as a story."""

from collections.abc import Sequence

from bot.service.games.session import Session
from bot.store import log
from renderers.reports import EventAtStep
from rules.core.model.base import PUBLIC, SeatId, sees
from rules.core.state.events import OrdersSent, Readied, RoundBegan
from rules.core.state.importance import Importance

_FEW_LINES, _FEW_CHARACTERS = 10, 1000
"""So little is quicker to read as it happened."""
_MOST_RECALLED = 300


async def events_between(
    session: Session, viewer: SeatId, first: int, last: int, *, undone_too: bool = False
) -> list[EventAtStep]:
    """The events of some steps that one viewer may read. The channel, told of each in turn, may get undone ones."""
    steps = await log.read_steps(session.database, session.record.id, first, last)
    if session.person is None:
        standing = [step for step in steps if undone_too or not step.void]
        return [EventAtStep(step.number, event) for step in standing for event in step.events(PUBLIC)]
    told = [(step.number, told) for step in steps if not step.void for told in session.readable(step)]
    return [EventAtStep(number, each.event) for number, each in told if sees(viewer, each.audience)]


async def unseen_events(session: Session, viewer: SeatId, since: int | None, first: int) -> list[EventAtStep]:
    """What happened on the board before a post, and after the player whom it calls last acted."""
    if since is None or since >= first or not session.is_told_as_a_story:
        return []
    events = await events_between(session, viewer, max(since, first - _MOST_RECALLED), first - 1)
    return [each for each in events if each.event.importance is not Importance.NOTICE]


def told(session: Session, unseen: Sequence[EventAtStep], events: Sequence[EventAtStep], own: int) -> list[str]:
    """A report's lines. The steps up to `own` were its author's doing, so they keep their dice if they are few."""
    if session.referee.state.options.by_post and any(isinstance(each.event, OrdersSent) for each in events):
        return session.story([*unseen, *events]) or [session.say("nothing_of_note")]
    if events and isinstance(events[-1].event, RoundBegan) and session.referee.state.board:
        # The score line says which round it is.
        events = events[:-1]
    if not (lines := _in_full(session, events)):
        done = [each for each in events if each.step <= own and not isinstance(each.event, Readied)]
        if not (lines := _in_full(session, done)):
            return session.story([*unseen, *events])
        lines += session.story([each for each in events if each.step > own])
    earlier = session.story(unseen) if any(each.event.importance.matters for each in unseen) else []
    return (
        [session.say("earlier"), *earlier, *([session.say("just_now"), *lines] if lines else [])] if earlier else lines
    )


def _in_full(session: Session, events: Sequence[EventAtStep]) -> list[str]:
    """The events as the log has them, if that is short."""
    lines = [line.text for line in session.lines(events)] if len(events) <= 2 * _FEW_LINES else []
    return lines if len(lines) <= _FEW_LINES and sum(map(len, lines)) <= _FEW_CHARACTERS else []
