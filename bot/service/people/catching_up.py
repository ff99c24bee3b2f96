"""What one person has missed in a game, and what they can do next."""

from dataclasses import replace

from bot.service.common.messages import Post
from bot.service.games.session import Session
from bot.service.play import orders
from bot.service.reports.log_pages import private_news
from bot.service.reports.posts import report
from bot.store.outbox import OwedMessage

_LATEST_STEPS = 12
_LOGGED_STEPS = 300


async def private_prompt(session: Session, *, draw: bool = False) -> Post:
    """What has happened since this person last acted, and what they can do, as they alone may see it."""
    record, seat = session.record, session.viewer
    last = record.referee_state.version
    since = record.seats[seat].acted_at + 1 if seat in record.seats else max(1, last - _LATEST_STEPS)
    heading = session.say("since_you_acted" if seat in record.seats else "latest_events") if since <= last else ""
    owed = OwedMessage(first=max(since, last - _LOGGED_STEPS), last=last, prompts=record.referee_state.prompts)
    return await report(session, seat, owed, draw=draw, heading=heading)


async def own_orders(session: Session) -> Post:
    """Their private news and queued orders or, if they have a question open, that."""
    if session.seat in session.referee.questions:
        return await private_prompt(session)
    post = orders.queue_post(session)
    return replace(post, text="\n".join([*await private_news(session), post.text]))
