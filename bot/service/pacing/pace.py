"""When a wait next calls for a reminder or runs out, and what a report says about that."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.game_record import GameRecord, Lapse
from bot.model.people import Preferences
from bot.service.games.session import Session
from bot.service.pacing.quiet_hours import HOUR, after_waking, quiet_until
from bot.store import outages
from bot.store.database import Queries
from bot.store.outages import Outage
from bot.store.people import load_preferences
from bot.store.timers import Wait, waits_at
from rules.core.model.base import GM

REMINDERS_BEFORE_WEEKLY = 7

_WEEK_HOURS = 7 * 24
_LAST_CALL = 0.75
"""The share of a deadline after which its player is warned."""


@dataclass(frozen=True)
class Pace:
    """One wait, under its game's deadline and its player's own settings. An absence restarts both clocks."""

    record: GameRecord
    wait: Wait
    preferences: Preferences
    outages: Sequence[Outage]

    @property
    def deadline(self) -> float | None:
        return self._through_deadline(1)

    @property
    def next_reminder(self) -> float | None:
        """When the next reminder is due.

        It is never in quiet hours, where a daily reminder would go unheard every day.
        """
        if not self._may_be_written_to or (self.record.referee_state.disputed is not None and self.wait.seat != GM):
            return None
        last = max(self._start, self.wait.reminded_at)
        hours = self.preferences.remind_hours
        if hours and self.wait.reminders >= REMINDERS_BEFORE_WEEKLY:
            hours = max(hours, _WEEK_HOURS)
        moments = [last + hours * HOUR if hours else None, self._through_deadline(_LAST_CALL), self.deadline]
        due = min((moment for moment in moments if moment and moment > last), default=None)
        return due and (quiet_until(self.preferences, due) or due)

    def has_just_left(self, now: float) -> bool:
        """Whether the player went away in the middle of this wait, and the channel has yet to be told."""
        own = self.preferences
        untold = self.wait.reminded_at < own.away_since and len(self.record.everybody) > 1
        return untold and self._may_be_written_to and self.wait.since <= own.away_since <= now < own.away_until

    @property
    def _may_be_written_to(self) -> bool:
        """Whether there is anywhere to send a reminder.

        A private sitting has no channel, and outside a server any message is a direct one.
        """
        return self.record.channel_id is not None and (bool(self.record.guild_id) or self.preferences.direct_messages)

    @property
    def _start(self) -> float:
        return max(self.wait.counted_from, self.preferences.away_until)

    def _through_deadline(self, share: float) -> float | None:
        deadline = self.record.deadline
        if deadline is None or self.wait.seat == GM or self.record.referee_state.disputed is not None:
            return None
        return after_waking(self.preferences, self._start, deadline.hours * HOUR * share, self.outages)


async def pace_of(database: Queries, record: GameRecord, wait: Wait, now: float) -> Pace:
    """Loads a wait's pace. Only a deadline needs the outages, and most games have none."""
    place = record.guild_id, record.channel_id
    downtime = await outages.touching(database, *place, wait.counted_from, now) if record.deadline else []
    return Pace(record, wait, await load_preferences(database, wait.user_id), downtime)


async def paces(session: Session) -> list[Pace]:
    waits = await waits_at(session.database, session.record.id)
    return [await pace_of(session.database, session.record, wait, session.now) for wait in waits]


async def pace_lines(session: Session) -> list[str]:
    """Who is away and when each turn is due, to go under whose turn it is."""
    lines: list[str] = [session.say("fork_mark")] if session.record.fork else []
    if session.record.spent_seeds:
        lines.append(session.say("reopened_mark"))
    for pace in await paces(session):
        seat, away_until = pace.wait.seat, pace.preferences.away_until
        if away_until > session.now:
            lines.append(session.say("seat_away", seat, int(away_until)))
        elif due := pace.deadline:
            then = session.record.deadline.then if session.record.deadline else Lapse.REMIND
            lines.append(session.say("seat_due", seat, int(due), then, due <= session.now))
    return list(dict.fromkeys(lines))
