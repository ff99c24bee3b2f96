"""The SQLite connection: durable transactions and numbered migrations."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

import aiosqlite

from bot.store.scrubbing import OWE_SCRUB, Scrubber
from rules.core.model.refusals import Refusal

Parameters = Sequence[object]
T = TypeVar("T")

_DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
"""On macOS an ordinary fsync leaves the data in the drive's cache."""


class NewerDatabase(Refusal):
    found: int
    known: int


def migrations() -> dict[int, str]:
    """Each script in `migrations/` by the number that its name starts with."""
    paths = [path for path in (files("bot.store") / "migrations").iterdir() if path.name.endswith(".sql")]
    return dict(sorted((int(path.name.partition("_")[0]), path.read_text(encoding="utf-8")) for path in paths))


class Queries(ABC):
    """Something to read from: the database, or a transaction."""

    @abstractmethod
    async def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]: ...

    async def one(self, sql: str, parameters: Parameters = ()) -> sqlite3.Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None


class Transaction(Queries):
    """One transaction on the writer's connection.

    Writes wait for the next statement that has an answer, or for the commit, and raise their errors there.

    A trip to the writer's thread costs more than most statements do, and so a whole post takes only one.
    """

    def __init__(self, connection: sqlite3.Connection, thread: Executor) -> None:
        self._connection, self._thread = connection, thread
        self._waiting: list[Callable[[], object]] = [partial(connection.execute, "BEGIN IMMEDIATE")]
        self._failure: Exception | None = None
        self._last_work: list[tuple[Callable[..., Awaitable[object]], tuple[object, ...]]] = []
        self.erases = self.erases_at_any_size = False

    def before_commit(self, work: Callable[..., Awaitable[object]], *arguments: object) -> None:
        """Runs `work(transaction, *arguments)` after all the other writes, once however often it is asked for."""
        if (work, arguments) not in self._last_work:
            self._last_work.append((work, arguments))

    def scrub_on_commit(self, *, at_any_size: bool = False) -> None:
        """Has the deleted rows scrubbed from the file, as whatever deletes a person's words or pictures must.

        Until then, they can still be read from the file.

        A large file waits for its daily rebuild, unless `at_any_size` says that this is worth holding up every post.
        """
        self.erases = True
        self.erases_at_any_size |= at_any_size
        self._waiting.append(partial(self._connection.execute, OWE_SCRUB))

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        self._waiting.append(partial(self._connection.execute, sql, tuple(parameters)))

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._waiting.append(partial(self._connection.executemany, sql, list(rows)))

    async def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return await self._send(lambda: self._connection.execute(sql, parameters).fetchall())

    async def insert(self, sql: str, parameters: Parameters = ()) -> int:
        """Returns the new row's id."""
        return await self._send(lambda: self._connection.execute(sql, parameters).lastrowid or 0)

    async def commit(self) -> None:
        for work, arguments in self._last_work:
            await work(self, *arguments)
        await self._send(self._connection.commit)

    async def _send(self, last: Callable[[], T]) -> T:
        writes, self._waiting = self._waiting, []
        return await _on(self._thread, partial(self._perform, writes, last))

    def _perform(self, writes: list[Callable[[], object]], last: Callable[[], T]) -> T:
        # Whoever caught the first error may not know whose write it was, so nothing may follow it.
        if self._failure:
            raise self._failure
        try:
            for write in writes:
                write()
            return last()
        except Exception as error:
            self._failure = error
            raise


class Database(Queries):
    """The SQLite database.

    Reads go through a connection of their own, so they never see half of somebody's transaction.
    """

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: sqlite3.Connection) -> None:
        self.path = path
        self._reader, self._writer = reader, writer
        self._thread = ThreadPoolExecutor(1, "writer")
        self._writing = asyncio.Lock()
        self._scrub = Scrubber(writer).scrub
        self._authors: WeakSet[asyncio.Task[Any]] = WeakSet()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(_migrate, path)
        writer = await asyncio.to_thread(_connect_writer, path)
        reader = await aiosqlite.connect(path, isolation_level=None)
        reader.row_factory = sqlite3.Row
        return cls(path, reader, writer)

    @property
    def changed_by_this_task(self) -> bool:
        """Whether this task has stored anything. Each interaction has a task of its own."""
        return asyncio.current_task() in self._authors

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await _on(self._thread, self._writer.close)

    async def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            transaction, changes = Transaction(self._writer, self._thread), self._writer.total_changes
            try:
                yield transaction
                await transaction.commit()
            except BaseException:
                await asyncio.shield(_on(self._thread, self._writer.rollback))
                raise
            if self._writer.total_changes > changes and (task := asyncio.current_task()):
                self._authors.add(task)
            if transaction.erases:
                await _on(self._thread, partial(self._scrub, at_any_size=transaction.erases_at_any_size))

    async def finish_scrubbing(self, *, at_any_size: bool) -> None:
        """Does the scrubbing that earlier deletions could not."""
        async with self._writing:
            await _on(self._thread, partial(self._scrub, at_any_size=at_any_size))


def _on(thread: Executor, work: Callable[[], T]) -> asyncio.Future[T]:
    return asyncio.wrap_future(thread.submit(work))


def _connect_writer(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.executescript(f"{_DURABLE}; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
    return connection


def copy_database(source: sqlite3.Connection, destination: Path) -> None:
    """Writes a consistent copy that only its owner can read, with no trace of deleted rows. The bot may be writing."""
    destination.unlink(missing_ok=True)
    destination.touch(mode=0o600)
    source.executescript(_DURABLE)
    source.execute("VACUUM INTO ?", (str(destination.absolute()),))


def _migrate(path: Path) -> None:
    scripts = migrations()
    latest = max(scripts, default=0)
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > latest:
            raise NewerDatabase(version, latest)
        connection.executescript(f"{_DURABLE}; PRAGMA journal_mode = WAL")
        if 0 < version < latest:
            copy_database(connection, path.with_name(f"{path.name}.before-{latest}"))
        if due := "\n".join(script for number, script in scripts.items() if number > version):
            # A migration may drop data, and the first release left what it deleted in the file.
            connection.executescript(f"BEGIN IMMEDIATE;\n{due}\n{OWE_SCRUB}; PRAGMA user_version = {latest}; COMMIT;")
        Scrubber(connection).scrub(at_any_size=True)
    finally:
        connection.close()
