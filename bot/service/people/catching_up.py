"""What one person has missed in a game, and what they can do next."""

from bot.service.common.messages import MAX_TEXT, Post
from bot.service.games.session import Session
from bot.service.play.orders import queue_of
from bot.service.reports import order_sheet
from bot.service.reports.log_pages import private_news
from bot.service.reports.own_view import outlook_lines
from bot.service.reports.posts import report, viewpoint_for
from bot.store.outbox import OwedMessage
from renderers.paging import pages
from renderers.pictures.picture import Picture

_LATEST_STEPS = 12
_LOGGED_STEPS = 300


async def private_prompt(session: Session, *, draw: bool = False) -> list[Post]:
    """What has happened since this person last acted, and what they can do, as they alone may see it."""
    record, seat = session.record, session.viewer
    last = record.referee_state.version
    since = record.seats[seat].acted_at + 1 if seat in record.seats else max(1, last - _LATEST_STEPS)
    heading = session.say("since_you_acted" if seat in record.seats else "latest_events") if since <= last else ""
    owed = OwedMessage(first=max(since, last - _LOGGED_STEPS), last=last, prompts=record.referee_state.prompts)
    return await report(session, seat, owed, draw=draw, heading=heading)


async def own_view(session: Session) -> list[Post]:
    """Their figures' prospects, what became of their orders and what is queued or, with a question open, that."""
    if session.seat in session.referee.questions:
        return await private_prompt(session)
    queued, news = order_sheet.queue_post(session), await private_news(session)
    if not news and queue_of(session).last and not queue_of(session).turns:
        news = [session.say("orders_all_ran")]
    viewpoint = await viewpoint_for(session, session.seat)

    def look() -> tuple[list[str], Picture | None]:
        return outlook_lines(session), session.presenter.picture(viewpoint)

    outlook, picture = await session.render_queue.draw(look, session.person.id if session.person else None)
    *earlier, last = pages([*outlook, "", *news, queued.text], MAX_TEXT)
    return [*map(Post, earlier), Post(last, [picture] if picture else [], queued.rows)]
