"""One person's open games and sittings, and which of them are waiting."""

from bot.model.owner import Owner
from bot.model.rosters import UnfinishedSitting
from bot.registry import TITLES, family
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import Post, in_rows
from bot.service.common.services import Services
from bot.service.pacing.pace import pace_of
from bot.store import approvals, games, rosters, timers
from bot.store.database import Queries
from bot.store.personal import Place, places_of
from renderers.paging import pages
from renderers.text import wording

_MOST_LISTED = 100
_MOST_BUTTONS = 20


async def agenda(services: Services, who: Owner, room: int) -> list[Post]:
    """A person's agenda, as messages of at most `room` characters.

    Sittings in the server where it is asked get buttons.
    """
    database, now, words = services.database, services.now(), wording()
    places = [place for place in await places_of(database, who.user_id) if place.channel_id or place.stranded]
    sittings = await rosters.unfinished_sittings(database, who.user_id)
    requests = await approvals.waiting_for_gm(database, who.user_id)
    waiting = sum(place.since is not None and not place.stranded for place in places)
    # With requests alone waiting, a heading could only say that nothing is.
    headed = waiting or sittings or not requests
    lines = [words.say("agenda_heading", len(places), waiting, len(sittings))] if headed else []
    for place in places[:_MOST_LISTED]:
        due = await _deadline(database, place, who.user_id, now) if place.since else None
        lines.append(words.say("agenda_line", TITLES[family(place.game)], place, due))
    lines += [words.say("agenda_sitting", TITLES[each.game], each, who.guild_id) for each in sittings[:_MOST_LISTED]]
    lines += [words.say("agenda_approvals", *each) for each in requests]
    ways = [_way_to(each) for each in sittings if each.guild_id == who.guild_id]
    *earlier, last = pages(lines, room)
    return [*map(Post, earlier), Post(last, rows=in_rows(ways[:_MOST_BUTTONS]))]


def _way_to(sitting: UnfinishedSitting) -> Control:
    label = f"{'After the game' if sitting.owed else 'Carry on'}: {sitting.name or TITLES[sitting.game]}"
    kind, key = ("workshop", sitting.roster_id) if sitting.roster_id else ("building", sitting.record_id)
    return Control(0, kind, label, str(key), emphasis=Emphasis.PRIMARY if sitting.owed else Emphasis.SECONDARY)


async def _deadline(database: Queries, place: Place, user_id: int, now: float) -> float | None:
    record = await games.load_record(database, place.record_id)
    waits = [wait for wait in await timers.waits_at(database, place.record_id) if wait.user_id == user_id]
    deadlines = [(await pace_of(database, record, wait, now)).deadline for wait in waits if record]
    return min(filter(None, deadlines), default=None)
