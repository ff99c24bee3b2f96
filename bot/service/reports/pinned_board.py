"""What a game's pinned message shows."""

from bot.service.common.controls import Control
from bot.service.common.messages import MAX_TEXT, Post
from bot.service.games.session import Session
from bot.service.reports.posts import viewpoint_for
from bot.service.reports.prompts import standing
from renderers.markdown import Markdown, clip
from rules.core.model.base import PUBLIC


async def pinned_board(session: Session) -> Post | None:
    """The public board and status, with no buttons that could go stale. None for a game with nothing to draw."""
    viewpoint = await viewpoint_for(session, PUBLIC)
    picture = await session.render_queue.draw(lambda: session.presenter.picture(viewpoint), can_wait=True)
    if picture is None:
        return None
    record = session.record
    status = Markdown("\n".join(filter(None, standing(session, viewpoint.world))))
    over = viewpoint.world.state.outcome is not None
    text = session.say("pinned_board", session.game.title, list(record.waiting), over, int(session.now), status)
    return Post(clip(text, MAX_TEXT), [picture], [] if over else [[Control(record.id, "mine", "My turn")]])
