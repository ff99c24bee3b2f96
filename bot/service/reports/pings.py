"""Whom a message notifies, and how loudly."""

from dataclasses import dataclass

from bot.model.people import Preferences
from bot.service.games.session import Session
from bot.service.pacing.quiet_hours import quiet_until
from bot.store.outbox import OwedMessage
from bot.store.people import load_preferences


@dataclass(frozen=True)
class Ping:
    user_id: int
    silent: bool
    direct: bool


async def pings_for(session: Session, owed: OwedMessage) -> list[Ping]:
    """Whom a message pings.

    It is judged when the message is sent, so that a late one wakes nobody and calls nobody whose turn has passed.
    """
    record = session.record
    awaited = {person.id for seat in record.waiting for person in record.people(seat)}
    called = dict.fromkeys([*(user_id for user_id in owed.ping if user_id in awaited), *owed.summoned])
    return [_ping(user_id, await load_preferences(session.database, user_id), session.now) for user_id in called]


def _ping(user_id: int, own: Preferences, now: float) -> Ping:
    away = own.away_until > now
    silent = own.silent or away or quiet_until(own, now) is not None
    return Ping(user_id, silent, direct=own.direct_messages and not away)


def heading_for(session: Session, owed: OwedMessage, pings: list[Ping]) -> str:
    """The line that opens a report. A report names the players that it waits on, but only a mention can notify a GM."""
    record = session.record
    if owed.reminder:
        since = min((since for seat, since in record.waiting.items() if _held_by(session, seat, owed.ping)), default=0)
        return session.say("reminder", [ping.user_id for ping in pings], int(since))
    playing = {person.id for seat in record.waiting if seat in record.seats for person in record.people(seat)}
    others = [ping.user_id for ping in pings if ping.user_id not in {*playing, *owed.summoned}]
    return session.say("calling", others) if others else ""


def _held_by(session: Session, seat: str, user_ids: tuple[int, ...]) -> bool:
    return any(person.id in user_ids for person in session.record.people(seat))
