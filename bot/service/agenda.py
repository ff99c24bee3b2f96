"""One person's open games, and which of them are waiting."""

from bot.registry import TITLES, family
from bot.service.pace import Pace
from bot.store import games, timers
from bot.store.database import Queries
from bot.store.people import Preferences, load_preferences
from bot.store.personal import Place, places_of
from renderers.paging import pages
from renderers.text import wording

_MOST_LISTED = 100


async def agenda(database: Queries, user_id: int, room: int) -> list[str]:
    """As messages of at most `room` characters."""
    words, preferences = wording(), await load_preferences(database, user_id)
    places = await places_of(database, user_id)
    waiting = sum(place.since is not None and not place.stranded for place in places)
    lines = [words.say("agenda_heading", len(places), waiting)]
    for place in places[:_MOST_LISTED]:
        due = await _deadline(database, place, user_id, preferences) if place.since else None
        lines.append(words.say("agenda_line", TITLES[family(place.game)], place, due))
    return list(pages(lines, room))


async def _deadline(database: Queries, place: Place, user_id: int, preferences: Preferences) -> float | None:
    table = await games.load_table(database, place.table_id)
    waits = [wait for wait in await timers.waits_at(database, place.table_id) if wait.user_id == user_id]
    return min(filter(None, (Pace(table, wait, preferences).deadline for wait in waits if table)), default=None)
