"""The end of a post: run the game on, then work out whom it waits on and what the channel is owed."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.service.notices import ContentUpdated, Reopened, SeedCommitted, SeedRevealed
from bot.service.pictures import note_replaced_pictures
from bot.service.rosters.parting import parting_notices, without_false_promises
from bot.service.session import Session
from bot.store import timers
from bot.store.database import Transaction
from bot.store.log import step_rows
from bot.store.outbox import Owed
from bot.store.past_orders import keep_orders, order_rows
from bot.store.table import Status, Table
from rules.core.dice.source import commitment
from rules.core.engine.flow import advance
from rules.core.game.actions import Act
from rules.core.model.base import GM, SeatId


class Closing:
    """Made when a session opens, so that it can tell what the post changed."""

    def __init__(self, session: Session, new_seed: Callable[[], str]) -> None:
        self._session = session
        self._new_seed = new_seed
        table = session.table
        self._match = session.referee.match
        self._version = table.desk.version
        self._prompts = dict(table.desk.prompts)
        self._questions = session.referee.questions
        self._was = table.status
        self._disputed = table.desk.disputed
        self._running = False
        self.content_before = table.content
        self.rows: list[tuple[object, ...]] = []
        self.owed: Owed | None = None

    @property
    def ended(self) -> bool:
        return self._was is not Status.ENDED and self._session.table.status is Status.ENDED

    @property
    def reopened(self) -> bool:
        return self._was is Status.ENDED and self._session.table.status is not Status.ENDED

    def close(self) -> None:
        session, table, referee = self._session, self._session.table, self._session.referee
        table.desk.automatic = [seat for seat, held in table.seats.items() if held.person is None]
        table.deserted = table.deserted and not table.players
        if table.note_holders(self._version + 1):
            table.proposal = None
        if referee.state.seats:
            self._play_on()
        moved = referee.match is not self._match
        if moved:
            table.proposal = None
            note_replaced_pictures(session, self._match.state)
            table.desk.note_post(referee.steps[0].number if referee.steps else table.desk.version + 1)
            for seat in session.own_seats:
                table.seats[seat].acted_at = table.desk.version
        ping, summoned = self._others_at(self._hand_over()), self._others_at(session.summoned, session.summoned_people)
        self.rows = step_rows(session.game, referee.steps, self._match)
        if orders := order_rows(table, referee.queues_before):
            session.writes.append(partial(keep_orders, table=table, rows=orders))
        prompt = moved or session.prompt or bool(ping)
        news = [told for step in referee.steps for told in step.told if not isinstance(told.event, ContentUpdated)]
        public = any(told.audience is None for told in news)
        if prompt or (public and session.announce):
            first, last = referee.steps[0].number if referee.steps else self._version + 1, table.desk.version
            self.owed = Owed(
                first=first, last=last, prompt=prompt, prompts=table.desk.prompts, ping=ping, summoned=summoned
            )
        settled = self._disputed is not None and table.desk.disputed is None
        session.writes.append(partial(_set_timers, table, session.now, running=self._running, restart=settled))

    def how_to_replay(self) -> str:
        """Enough to run a failed post again from the stored game. It holds actions, never speech, notes or the seed."""
        referee = self._session.referee
        actions = [step.action for step in referee.steps if step.action] + (
            [referee.running] if referee.running else []
        )
        listed = [action.model_dump_json() if isinstance(action, Act) else action.kind for action in actions]
        return f"Game {self._session.table.id}, from step {self._version}: {'; '.join(listed)}"

    def _play_on(self) -> None:
        table, referee = self._session.table, self._session.referee
        if self._was is Status.ENDED and referee.state.outcome is None:
            # The old seed is public now, so it would tell everybody the dice to come.
            table.spent_seeds.append((table.desk.seed, table.desk.drawn))
            table.desk.seed = self._new_seed()
            table.status = Status.LIVE
            referee.note(Reopened())
            referee.note(SeedCommitted(commitment=commitment(bytes.fromhex(table.desk.seed))))
        self._running = not (table.deserted or advance(referee))
        referee.steps = [without_false_promises(table, step) for step in referee.steps]
        if referee.state.outcome and table.status is not Status.ENDED:
            table.status = Status.ENDED
            for notice in parting_notices(self._session):
                referee.note(notice)
            referee.note(SeedRevealed(seed=table.desk.seed))

    def _waiting_on(self) -> tuple[SeatId, ...]:
        table = self._session.table
        if table.status is not Status.LIVE or self._running or table.deserted:
            return ()
        return (*self._session.referee.waiting_on(), *([GM] if table.desk.disputed is not None else []))

    def _hand_over(self) -> list[SeatId]:
        """Updates who is waited on. Returns the seats that have just been handed the turn."""
        session, table = self._session, self._session.table
        waiting = self._waiting_on()
        seated = {row[:2] for row in session.stored_seats}
        fresh = [seat for seat in waiting if self._is_new_wait(seat, seated)]
        table.waiting = {seat: session.now if seat in fresh else table.waiting[seat] for seat in waiting}
        return fresh

    def _others_at(self, seats: list[SeatId], also: Sequence[int] = ()) -> tuple[int, ...]:
        """Nobody is pinged by their own post."""
        session = self._session
        people = dict.fromkeys([*(person.id for seat in seats for person in session.table.people(seat)), *also])
        return tuple(person for person in people if session.person is None or person != session.person.id)

    def _is_new_wait(self, seat: SeatId, seated: set[tuple[str, int]]) -> bool:
        table = self._session.table
        new_player = seat != GM and any((seat, person.id) not in seated for person in table.people(seat))
        new_question = self._session.referee.questions.get(seat) not in (None, self._questions.get(seat))
        new_prompt = table.desk.prompts.get(seat) != self._prompts.get(seat)
        return seat not in table.waiting or new_prompt or new_question or new_player


async def _set_timers(table: Table, now: float, transaction: Transaction, *, running: bool, restart: bool) -> None:
    """It holds no session: one that held itself would keep its game in memory until the next full collection."""
    await timers.note_running(transaction, table.id, running=running)
    if restart:
        await timers.restart_clocks(transaction, table.id, now)
