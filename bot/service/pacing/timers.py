"""Keeping games moving while nobody posts: reminders, deadlines, absences and games of automatic players."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from math import inf

from bot.budget import TookTooLong
from bot.model.game_record import Deadline, GameRecord, Lapse
from bot.model.people import Preferences
from bot.model.rosters import LateSitting
from bot.service.common.notices import Worded
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.pacing.pace import Pace, pace_of, paces
from bot.service.pacing.quiet_hours import DAY, HOUR, after_waking
from bot.store import games, outages, outbox, rosters, timers
from bot.store.outages import Outage
from bot.store.outbox import OwedMessage
from bot.store.people import load_preferences
from bot.store.timers import Wait
from rules.core.engine import flow
from rules.core.game.actions import Act
from rules.core.model.base import GM, SeatId
from rules.core.state.events import Event

GRACE_AFTER_OUTAGE = HOUR / 2
"""Nobody can know the moment at which the bot is back, so no deadline falls this soon after it."""


class DeadlineSet(Event, tag="service.deadline_set"):
    deadline: Deadline | None


class TurnLapsed(Event, tag="service.turn_lapsed"):
    seat: SeatId
    then: Lapse
    away: bool


def set_deadline(session: Session, deadline: Deadline | None) -> None:
    session.require_gm()
    record = session.record
    record.deadline = deadline
    session.referee.note(DeadlineSet(deadline=deadline), by=GM)
    session.writes.append(lambda transaction: timers.restart_clocks(transaction, record.id, session.now))


class Timers:
    """Sends reminders, enforces deadlines and carries automatic play on."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._game_service = services.service(GameService)

    async def attend(self, wait: Wait) -> None:
        """Do what a wait calls for, and set when to look at it next. Any message is left in the outbox."""
        database, now = self._services.database, self._now()
        record = await games.load_record(database, wait.record_id)
        if record is None or await outbox.is_blocked(database, record.id):
            await self.put_off(wait)
            return
        if (since := await outages.down_since(database, record.guild_id)) is not None:
            # The longer it has lasted, the less often it is looked at.
            await self.put_off(wait, min(now - since, GRACE_AFTER_OUTAGE))
            return
        pace = await pace_of(database, record, wait, now)
        if await self._lapse(pace):
            if await self._abandoned(record.id, self._take_turn(wait)):
                await self.put_off(wait, DAY)
            return
        remind = (pace.next_reminder or inf) <= now
        if post := remind or pace.has_just_left(now):
            pace = replace(pace, wait=replace(wait, reminded_at=now, reminders=wait.reminders + remind))
        async with database.transaction() as transaction:
            if await timers.reschedule(transaction, pace.wait, self._next_look(pace)) and post:
                await outbox.owe(transaction, record.id, _prompt_again(record, wait.user_id if remind else None), now)

    async def put_off(self, wait: Wait, seconds: float = HOUR) -> None:
        async with self._services.database.transaction() as transaction:
            await timers.reschedule(transaction, wait, self._now() + seconds)

    async def carry_on(self, record_id: int) -> None:
        try:
            if await self._abandoned(record_id, self._play_on(record_id)):
                async with self._services.database.transaction() as transaction:
                    await timers.note_running(transaction, record_id, running=False)
        except Exception:
            # It counts as a try, so that a broken game is soon left alone.
            async with self._services.database.transaction() as transaction:
                await timers.note_running(transaction, record_id, running=True)
            raise

    async def late_sittings(self, limit: int) -> list[LateSitting]:
        database, now, late = self._services.database, self._now(), []
        for sitting in await rosters.sittings_overdue(database, now):
            downtime = await outages.touching(database, sitting.guild_id, None, sitting.since, now)
            if _with_grace(after_waking(Preferences(), sitting.since, sitting.hours * HOUR, downtime), downtime) <= now:
                late.append(sitting)
            if len(late) == limit:
                break
        return late

    async def _play_on(self, record_id: int) -> None:
        async with self._game_service.changing(record_id, None) as session:
            before = session.record.referee_state.version
        # A post that was cut short by time has taken few steps, and the limit on posts is really one on steps.
        if session.record.referee_state.version // flow.MOST_STEPS == before // flow.MOST_STEPS:
            async with self._services.database.transaction() as transaction:
                await timers.discount_post(transaction, record_id)

    async def _abandoned(self, record_id: int, post: Awaitable[None]) -> bool:
        """Makes a post. If it goes past its budget the channel is told, since no person is there to be."""
        try:
            await post
        except Worded as refusal:
            if not isinstance(refusal.__cause__, TookTooLong):
                raise
        else:
            return False
        record = await games.load_record(self._services.database, record_id)
        if record and record.channel_id:
            owed = OwedMessage(
                first=record.referee_state.version + 1, last=record.referee_state.version, prompt=False, abandoned=True
            )
            async with self._services.database.transaction() as transaction:
                await outbox.owe(transaction, record_id, owed, self._now())
        return True

    def _now(self) -> float:
        return self._services.now()

    def _next_look(self, pace: Pace) -> float | None:
        moments = [pace.next_reminder, self._forfeit_at(pace)]
        if self._wants_stand_in(pace):
            moments.append(self._now() + HOUR)
        return min(filter(None, moments), default=None)

    def _forfeit_at(self, pace: Pace) -> float | None:
        deadline, due = pace.record.deadline, pace.deadline
        return _with_grace(due, pace.outages) if due and deadline and deadline.then is not Lapse.REMIND else None

    def _wants_stand_in(self, pace: Pace) -> bool:
        own = pace.preferences
        shared = len(pace.record.players) > 1
        return shared and own.away_until > self._now() and own.while_away is not Lapse.REMIND and pace.wait.seat != GM

    async def _lapse(self, pace: Pace) -> TurnLapsed | None:
        record, seat = pace.record, pace.wait.seat
        if self._wants_stand_in(pace) and record.referee_state.disputed is None:
            # With nobody to keep waiting, a stand-in would only play the whole game out.
            others = [await load_preferences(self._services.database, user_id) for user_id in record.players]
            if any(other.away_until <= self._now() for other in others):
                return TurnLapsed(seat=seat, then=pace.preferences.while_away, away=True)
        if record.deadline and (self._forfeit_at(pace) or inf) <= self._now():
            return TurnLapsed(seat=seat, then=record.deadline.then, away=False)
        return None

    async def _take_turn(self, wait: Wait) -> None:
        async with self._game_service.changing(wait.record_id, None) as session:
            # Judged again under the lock, since its player may have posted meanwhile.
            pace = next((pace for pace in await paces(session) if pace.wait == wait), None)
            if pace and (lapsed := await self._lapse(pace)):
                await asyncio.to_thread(_stand_in, session, lapsed)


def _with_grace(due: float, downtime: Sequence[Outage]) -> float:
    return max([due, *(outage.ended + GRACE_AFTER_OUTAGE for outage in downtime)])


def _prompt_again(record: GameRecord, remind: int | None) -> OwedMessage:
    version, ping = record.referee_state.version, (remind,) if remind else ()
    return OwedMessage(
        first=version + 1,
        last=version,
        since=record.unseen_from(record.seats_of(remind)) if remind else None,
        brief=not remind,
        prompts=record.referee_state.prompts,
        ping=ping,
        reminder=bool(ping),
    )


def _stand_in(session: Session, lapsed: TurnLapsed) -> None:
    referee, seat = session.referee, lapsed.seat
    referee.note(lapsed)
    asked = referee.snapshot.suspension
    if asked and not (isinstance(asked.action, Act) and asked.action.seat == seat):
        # Only a reaction was late. Any turn of theirs that follows gets its own time.
        referee.answer(seat, asked.questions[seat].sensible)
    else:
        flow.finish_turn(referee, seat, sensibly=lapsed.then is Lapse.AUTO)
