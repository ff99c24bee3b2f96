"""Loading a game, and storing everything that one post did to it."""

import asyncio
import logging
import zlib
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.budget import may_play_on
from bot.model.game_record import GameRecord, Person
from bot.registry import family, game_for
from bot.service.common.locks import Locks
from bot.service.common.notices import AlreadyApplied, DamagedGame, NoGameHere
from bot.service.common.render_queue import RenderQueue
from bot.service.common.services import Services
from bot.service.common.work_queue import WorkQueue
from bot.service.games.newer_content import note_newer_content
from bot.service.games.post_finalizer import PostFinalizer
from bot.service.games.session import Session
from bot.store import campaigns, games, log, outbox
from bot.store.attachments import save_attachments
from bot.store.database import Transaction
from bot.stored_content import open_content, write_content
from data.loader import load_content
from rules.core.content.entries import Content
from rules.core.engine.referee import Referee
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot
from rules.core.model.refusals import Refusal

Listener: TypeAlias = Callable[[Transaction, Session, PostFinalizer], Awaitable[None]]

SEED_BYTES = 32
_CONTENTS_KEPT = 12

logger = logging.getLogger(__name__)


class GameService:
    """Loads games, and stores each change to one under its lock and in one transaction."""

    def __init__(self, services: Services) -> None:
        self.listeners: list[Listener] = []
        """Each runs inside every post's transaction, as a campaign must to record a result exactly once."""
        self._services = services
        self._locks = Locks()
        self._in_use: WeakValueDictionary[Hashable, Snapshot[Any]] = WeakValueDictionary()
        """A position never changes, so a post shares one with the keys before it, and a report with its post."""
        self._contents = LRUCache[str, Content](_CONTENTS_KEPT)
        self._first_loads: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def new_seed(self) -> str:
        return self._services.entropy.randbytes(SEED_BYTES).hex()

    async def find(self, channel_id: int | None, *, ended_too: bool = False) -> int:
        record_id = await games.open_game_in(self._services.database, channel_id or 0, ended_too=ended_too)
        if record_id is None:
            raise NoGameHere
        return record_id

    async def load(self, record_id: int, person: Person | None = None, at_step: int = log.LATEST) -> Session:
        """Loads a game to look at. Nothing done to it is stored."""
        database = self._services.database
        try:
            record = await games.load_record(database, record_id)
            if record is None:
                raise NoGameHere
            step = min(at_step, record.referee_state.version)
            snapshot = self._in_use.get(_moment(record, step))
            snapshot = snapshot or await log.snapshot_at(database, record_id, game_for(record.game), step)
        except (ValueError, KeyError, TypeError, zlib.error) as error:
            logger.error("Game %d cannot be read: %s", record_id, type(error).__name__)
            raise DamagedGame(record_id) from error
        if snapshot:
            self._in_use[_moment(record, step)] = snapshot
        return await self._session(record, snapshot, person)

    @asynccontextmanager
    async def changing(
        self, record_id: int, person: Person | None, interaction_id: int | None = None
    ) -> AsyncIterator[Session]:
        """Loads a game to change, under its lock.

        On leaving, the game runs on to its next decision and all of it is stored.
        """
        async with self._locks[record_id]:
            if interaction_id and await games.was_applied(self._services.database, record_id, interaction_id):
                raise AlreadyApplied
            async with self._storing(await self.load(record_id, person), interaction_id) as session:
                yield session

    @asynccontextmanager
    async def creating(
        self, game_id: str, person: Person, guild_id: int | None, channel_id: int | None
    ) -> AsyncIterator[Session]:
        """As `changing`, for a game that does not exist yet. With no channel it is a private sitting."""
        record = GameRecord(
            game=game_id, guild_id=guild_id, channel_id=channel_id, referee_state=RefereeState(seed=self.new_seed())
        )
        # Discord's ids are far larger than any game's, so the two kinds of key never meet.
        async with (
            self._locks[channel_id or person.id],
            self._storing(await self._session(record, None, person), None) as session,
        ):
            yield session

    @asynccontextmanager
    async def _storing(self, session: Session, interaction_id: int | None) -> AsyncIterator[Session]:
        finalizer = PostFinalizer(session, self.new_seed)
        try:
            with session.wording_refusals():
                note_newer_content(session)
                yield session
                # Starting or importing a game gives the session another referee.
                session.referee.may_play_on = may_play_on
                await asyncio.to_thread(finalizer.close)
                await self.store(session, finalizer, interaction_id)
            if session.referee.state.seats:
                self._in_use[_moment(session.record, session.record.referee_state.version)] = session.referee.snapshot
        except Refusal:
            raise
        except Exception as error:
            error.add_note(finalizer.how_to_replay())
            raise

    async def store(self, session: Session, finalizer: PostFinalizer, interaction_id: int | None) -> None:
        async with self._services.database.transaction() as transaction:
            await self._write(transaction, session, finalizer, interaction_id)

    async def _write(
        self, transaction: Transaction, session: Session, finalizer: PostFinalizer, interaction_id: int | None
    ) -> None:
        record = session.record
        if record.content != finalizer.content_before:
            await games.pin_content(
                transaction, record.content or "", write_content(record.game, session.referee.content)
            )
        await games.save_record(transaction, record, session.now)
        await games.save_seats(transaction, record, session.stored_seats)
        author = session.person.id if session.person and session.posted_steps else None
        await log.append_steps(transaction, record.id, finalizer.rows, session.now, author)
        snapshots = (session.referee.snapshot, *(step.after for step in session.referee.steps))
        await save_attachments(
            transaction, record.id, (each for snapshot in snapshots for each in snapshot.attachments)
        )
        if finalizer.owed and record.channel_id:
            await outbox.owe(transaction, record.id, finalizer.owed, session.now)
        if interaction_id:
            await games.note_applied(transaction, record.id, interaction_id)
        for write in session.writes:
            await write(transaction)
        for listener in self.listeners:
            await listener(transaction, session, finalizer)

    async def _session(self, record: GameRecord, snapshot: Snapshot[Any] | None, person: Person | None) -> Session:
        game = game_for(record.game)
        snapshot = snapshot or Snapshot(
            game.state_type(options=game.options_type.model_validate(record.options), seats=())
        )
        referee = Referee(game, await self._content(record), snapshot, record.referee_state)
        referee.may_play_on = may_play_on
        services, now = self._services, self._services.now()
        session = Session(
            services.database, services.service(RenderQueue), services.service(WorkQueue), record, referee, person, now
        )
        session.stored_seats = games.seat_rows(record)
        if record.campaign_id and record.channel_id:
            session.answer_to(await campaigns.gms_of(services.database, record.campaign_id))
        return session

    async def _content(self, record: GameRecord) -> Content:
        if record.content and record.content in self._contents:
            return self._contents[record.content]
        async with self._first_loads[record.game]:
            content, digest = await asyncio.to_thread(_current_content, record.game)
        if record.content not in (None, digest):
            document = await games.pinned_content(self._services.database, record.content or "")
            content = await asyncio.to_thread(_stored_content, record.game, document)
        self._contents[record.content or digest] = content
        return content


def _moment(record: GameRecord, step: int) -> Hashable:
    """A key for a game at one step. It holds the seed, since a deleted game's id may be given to another."""
    return record.id, record.referee_state.seed, step


def _current_content(game_id: str) -> tuple[Content, str]:
    content = load_content(family(game_id))
    return content, content.digest


def _stored_content(game_id: str, document: bytes) -> Content:
    content = open_content(game_id, document)
    content.digest  # noqa: B018 (It is worked out on first use, which should not be on the event loop.)
    return content
