"""The end of a post: run the game on, then work out whom it waits on and what the channel is owed."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.model.game_record import GameRecord, Status
from bot.service.common.notices import Reopened, SeedCommitted, SeedRevealed
from bot.service.games.leaving_rosters import parting_notices, without_false_promises
from bot.service.games.newer_content import note_newer_content
from bot.service.games.replaced_pictures import note_replaced_pictures
from bot.service.games.session import Session
from bot.store import timers
from bot.store.database import Transaction
from bot.store.log import step_rows
from bot.store.outbox import OwedMessage
from bot.store.past_orders import order_rows, save_orders
from rules.core.dice.source import commitment
from rules.core.engine.flow import advance
from rules.core.game.actions import Act
from rules.core.model.base import GM, SeatId
from rules.core.state.events import Readied, Told


class PostFinalizer:
    """Ends a post. It is made when a session opens, so that it can tell what the post changed."""

    def __init__(self, session: Session, new_seed: Callable[[], str]) -> None:
        self._session = session
        self._new_seed = new_seed
        record = session.record
        self._snapshot = session.referee.snapshot
        self._version = record.referee_state.version
        self._prompts = dict(record.referee_state.prompts)
        self._questions = session.referee.questions
        self._was, self._channel = record.status, record.channel_id
        self._disputed = record.referee_state.disputed
        self._running = False
        self.content_before = record.content
        self.rows: list[tuple[object, ...]] = []
        self.owed: OwedMessage | None = None

    @property
    def ended(self) -> bool:
        return self._was is not Status.ENDED and self._session.record.status is Status.ENDED

    @property
    def reopened(self) -> bool:
        return self._was is Status.ENDED and self._session.record.status is not Status.ENDED

    def close(self) -> None:
        session, record, referee = self._session, self._session.record, self._session.referee
        record.referee_state.automatic = [seat for seat, held in record.seats.items() if held.person is None]
        record.deserted = record.deserted and not record.players
        if record.note_holders(self._version + 1):
            record.proposal = None
        own = record.referee_state.version
        if referee.state.seats:
            self._play_on()
        moved = referee.snapshot is not self._snapshot
        if moved:
            record.proposal = None
            note_replaced_pictures(session, self._snapshot.state)
            record.referee_state.note_post(
                referee.steps[0].number if referee.steps else record.referee_state.version + 1
            )
            for seat in session.own_seats:
                record.seats[seat].acted_at = record.referee_state.version
        called = self._hand_over()
        ping, summoned = self._others_at(called), self._others_at(session.summoned, session.summoned_people)
        self.rows = step_rows(session.game, referee.steps, self._snapshot, record.key_frame)
        if orders := order_rows(record, referee.queues_before):
            session.writes.append(partial(save_orders, record=record, rows=orders))
        prompt = moved or session.prompt or bool(ping)
        news = [told for step in session.posted_steps for told in step.told]
        public = any(told.audience is None for told in news)
        if prompt or (public and session.announce):
            first, last = referee.steps[0].number if referee.steps else self._version + 1, record.referee_state.version
            self.owed = OwedMessage(
                first=first,
                last=last,
                prompt=prompt,
                own=own,
                since=record.unseen_from([seat for seat in called if seat not in session.own_seats]),
                brief=prompt and self._is_brief(news, called),
                prompts=record.referee_state.prompts,
                ping=ping,
                summoned=summoned,
            )
        settled = self._disputed is not None and record.referee_state.disputed is None
        session.writes.append(partial(_set_timers, record, session.now, running=self._running, restart=settled))

    def how_to_replay(self) -> str:
        """Enough to run a failed post again from the stored game. It holds actions, never speech, notes or the seed."""
        referee = self._session.referee
        actions = [step.action for step in referee.steps if step.action] + (
            [referee.running] if referee.running else []
        )
        listed = [action.model_dump_json() if isinstance(action, Act) else action.kind for action in actions]
        return f"Game {self._session.record.id}, from step {self._version}: {'; '.join(listed)}"

    def _play_on(self) -> None:
        record, referee = self._session.record, self._session.referee
        if self._was is Status.ENDED and referee.state.outcome is None:
            # The old seed is public now, so it would tell everybody the dice to come.
            record.spent_seeds.append((record.referee_state.seed, record.referee_state.drawn))
            record.referee_state.seed = self._new_seed()
            record.status = Status.LIVE
            referee.note(Reopened())
            note_newer_content(self._session)
            referee.note(SeedCommitted(commitment=commitment(bytes.fromhex(record.referee_state.seed))))
        self._running = not (record.deserted or advance(referee))
        referee.steps = [without_false_promises(record, step) for step in referee.steps]
        if referee.state.outcome and record.status is not Status.ENDED:
            record.status = Status.ENDED
            if referee.state.options.by_post:
                # They sent their orders earlier, and no next turn will call them back.
                self._session.summoned += record.seats
            for notice in parting_notices(self._session):
                referee.note(notice)
            referee.note(SeedRevealed(seed=record.referee_state.seed))

    def _is_brief(self, news: Sequence[Told], called: Sequence[SeatId]) -> bool:
        """Whether the post only changes a lobby, or says that somebody is ready while others are not."""
        record = self._session.record
        if record.status is Status.LOBBY:
            return self._version > 0 and record.channel_id == self._channel
        return bool(record.waiting) and not called and any(isinstance(told.event, Readied) for told in news)

    def _waiting_on(self) -> tuple[SeatId, ...]:
        record = self._session.record
        if record.status is not Status.LIVE or self._running or record.deserted:
            return ()
        return (*self._session.referee.waiting_on(), *([GM] if record.referee_state.disputed is not None else []))

    def _hand_over(self) -> list[SeatId]:
        """Updates who is waited on. Returns the seats that have just been handed the turn."""
        session, record = self._session, self._session.record
        waiting = self._waiting_on()
        seated = {row[:2] for row in session.stored_seats}
        fresh = [seat for seat in waiting if self._is_new_wait(seat, seated)]
        record.waiting = {seat: session.now if seat in fresh else record.waiting[seat] for seat in waiting}
        return fresh

    def _others_at(self, seats: list[SeatId], also: Sequence[int] = ()) -> tuple[int, ...]:
        """The people to ping at these seats. Nobody is pinged by their own post."""
        session = self._session
        people = dict.fromkeys([*(person.id for seat in seats for person in session.record.people(seat)), *also])
        return tuple(person for person in people if session.person is None or person != session.person.id)

    def _is_new_wait(self, seat: SeatId, seated: set[tuple[str, int]]) -> bool:
        record = self._session.record
        new_player = seat != GM and any((seat, person.id) not in seated for person in record.people(seat))
        new_question = self._session.referee.questions.get(seat) not in (None, self._questions.get(seat))
        new_prompt = record.referee_state.prompts.get(seat) != self._prompts.get(seat)
        return seat not in record.waiting or new_prompt or new_question or new_player


async def _set_timers(
    record: GameRecord, now: float, transaction: Transaction, *, running: bool, restart: bool
) -> None:
    """Updates a game's timers after a post.

    It holds no session: one that held itself would keep its game in memory until the next full collection.
    """
    await timers.note_running(transaction, record.id, running=running)
    if restart:
        await timers.restart_clocks(transaction, record.id, now)
