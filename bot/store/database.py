"""The SQLite connection: durable transactions and numbered migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite

from rules.core.refusals import Refusal

Parameters = Sequence[object]


class NewerDatabase(Refusal):
    found: int
    known: int


def migrations() -> dict[int, str]:
    """Each script in `migrations/` by the number that its name starts with."""
    paths = [path for path in (files("bot.store") / "migrations").iterdir() if path.name.endswith(".sql")]
    return dict(sorted((int(path.name.partition("_")[0]), path.read_text(encoding="utf-8")) for path in paths))


class Queries:
    """Statements on one connection."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def one(self, sql: str, parameters: Parameters = ()) -> sqlite3.Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None


class Transaction(Queries):
    async def run(self, sql: str, parameters: Parameters = ()) -> int:
        """Returns how many rows changed."""
        return (await self._connection.execute(sql, parameters)).rowcount

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        await self._connection.executemany(sql, rows)

    async def insert(self, sql: str, parameters: Parameters = ()) -> int:
        """Returns the new row's id."""
        return (await self._connection.execute(sql, parameters)).lastrowid or 0


class Database(Queries):
    """Reads go through a connection of their own, so they never see half of somebody's transaction."""

    def __init__(self, path: Path, reader: aiosqlite.Connection, writer: aiosqlite.Connection) -> None:
        super().__init__(reader)
        self.path = path
        self._writer = writer
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        await asyncio.to_thread(_migrate, path)
        return cls(path, await _connect(path), await _connect(path))

    async def close(self) -> None:
        async with self._writing:
            await self._connection.close()
            await self._writer.close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield Transaction(self._writer)
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None)
    connection.row_factory = sqlite3.Row
    await connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST")
    return connection


def copy_database(source: sqlite3.Connection, destination: Path) -> None:
    """A consistent copy, safe to take while the bot is writing."""
    target = sqlite3.connect(destination)
    try:
        source.backup(target)
    finally:
        target.close()


def _migrate(path: Path) -> None:
    scripts = migrations()
    latest = max(scripts, default=0)
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > latest:
            raise NewerDatabase(version, latest)
        connection.execute("PRAGMA journal_mode = WAL")
        if 0 < version < latest:
            copy_database(connection, path.with_name(f"{path.name}.before-{latest}"))
        if due := "\n".join(script for number, script in scripts.items() if number > version):
            connection.executescript(f"BEGIN IMMEDIATE;\n{due}\nPRAGMA user_version = {latest}; COMMIT;")
    finally:
        connection.close()
