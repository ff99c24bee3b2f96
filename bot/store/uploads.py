"""Portraits and map pictures, kept by digest for as long as something shows them.

A picture is kept in the same transaction as whatever refers to it, since one that nothing refers to is freed.
"""

import asyncio
import hashlib
import re
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bot.budget import UNLIMITED, within
from bot.store.database import Database, Queries, Transaction
from bot.store.log import LATEST
from bot.store.snapshots import ROWS_OF_SNAPSHOT, Packed, searchable_text
from rules.core.model.refusals import OverLimit

MAX_PER_PERSON = 200
MAX_PER_SERVER = 1000

_FEW = 8
_DIGEST = re.compile(rb'(?<=":")[0-9a-f]{64}(?=")')
_PICTURE_FIELD = re.compile(
    rb'"(?:portrait|backdrop|picture|digest)":"[^"]*+"|"portraits":\{(?:"(?:[^"\\]|\\.)*+":"[^"]*+",?)*+\}'
)
_ANY_DIGEST = re.compile(rb'"([0-9a-f]{64})"')
_POSITIONS = f"""SELECT id, snapshot, change FROM games CROSS JOIN steps
    WHERE {ROWS_OF_SNAPSHOT.format(game="games.id", step=LATEST)} AND {{}} ORDER BY id, number"""
_FIELD = "iif(json_valid(record), record -> '{}', record)"


class UploadScope(NamedTuple):
    """The pictures of one server, or of one person's direct messages. Nothing outside it refers to them."""

    guild_id: int | None
    user_id: int | None

    @classmethod
    def of(cls, guild_id: int | None, user_id: int | None) -> "UploadScope":
        return cls(guild_id, None if guild_id else user_id)

    @property
    def rows(self) -> str:
        return "guild_id IS ?1 AND " + ("?2 IS NULL" if self.user_id is None else "user_id = ?2")

    @property
    def games(self) -> str:
        own = "id IN (SELECT game_id FROM seats WHERE user_id = ?2)"
        return "guild_id IS ?1 AND " + ("?2 IS NULL" if self.user_id is None else own)


def digest_of(picture: bytes) -> str:
    """The digest by which pieces, rosters and scenarios refer to a picture."""
    return hashlib.sha256(picture).hexdigest()


def digests_in(document: str | bytes | None) -> set[str]:
    """Every digest in a JSON document, wherever it stands, so that no game has to say where it keeps them."""
    data = document.encode() if isinstance(document, str) else document or b""
    return {digest.decode() for digest in _ANY_DIGEST.findall(data)}


def pictures_named(document: bytes) -> set[str]:
    """The digests in a document's picture fields.

    It is stricter than `digests_in`: a name that somebody typed cannot pass for a picture.
    """
    return {digest.decode() for field in _PICTURE_FIELD.findall(document) for digest in _DIGEST.findall(field)}


def with_digests(document: bytes, change: Callable[[str], str]) -> bytes:
    """Compact JSON with each picture's digest changed. A name or a seed that looks like one is left alone."""

    def changed(digest: re.Match[bytes]) -> bytes:
        return change(digest[0].decode()).encode()

    return _PICTURE_FIELD.sub(lambda field: _DIGEST.sub(changed, field[0]), document)


async def save_upload(transaction: Transaction, data: bytes, guild_id: int | None, user_id: int) -> str:
    """Saves a picture and returns its digest.

    The quota is checked on commit, by when any picture that it replaces has left.
    """
    key = (digest := digest_of(data), guild_id, user_id)
    if not await transaction.one("SELECT 1 FROM uploads WHERE digest = ? AND guild_id IS ? AND user_id = ?", key):
        await transaction.run("INSERT INTO uploads (digest, guild_id, user_id, data) VALUES (?, ?, ?, ?)", (*key, data))
        transaction.before_commit(_check_quota, guild_id, user_id)
    return digest


async def load_uploads(database: Queries, digests: Iterable[str | None]) -> dict[str, bytes]:
    """The pictures with these digests that still exist.

    One that was freed, or whose owner deleted their data, is simply missing.
    """
    found = {}
    for digest in set(filter(None, digests)):
        if row := await database.one("SELECT data FROM uploads WHERE digest = ? LIMIT 1", (digest,)):
            found[digest] = row["data"]
    return found


async def free_unused(transaction: Transaction, scope: UploadScope) -> None:
    """On commit, deletes the scope's pictures that nothing shows any more."""
    transaction.before_commit(_sweep, scope)


async def free_all_unused(database: Database) -> None:
    for scope in await _scopes(database, "true"):
        async with database.transaction() as transaction:
            await free_unused(transaction, scope)


async def _scopes(database: Queries, condition: str, *parameters: object) -> set[UploadScope]:
    rows = await database.all(f"SELECT DISTINCT guild_id, user_id FROM uploads WHERE {condition}", parameters)
    return {UploadScope.of(*row) for row in rows}


async def _sweep(transaction: Transaction, scope: UploadScope) -> list[tuple[int, int]]:
    """Deletes unused pictures, and returns the row and owner of each spare one.

    A spare picture is one that only a finished game shows, or an undo would.
    """
    stored = await transaction.all(f"SELECT rowid, user_id, digest FROM uploads WHERE {scope.rows}", scope)
    open_games = f"FROM games WHERE {scope.games} AND status != 'ended'"
    spare = await _not_in(
        transaction,
        scope,
        {row["digest"] for row in stored},
        f"SELECT {_FIELD.format('$.roster.portraits')} FROM rosters WHERE {scope.rows}",
        f"SELECT document -> '$.picture' FROM scenarios WHERE {scope.rows}",
        f"SELECT {_FIELD.format('$.seats')} {open_games}",
        _POSITIONS.format(f"{scope.games} AND status != 'ended'"),
    )
    unused = await _not_in(
        transaction,
        scope,
        spare,
        f"SELECT {_FIELD.format('$.replaced_pictures')} {open_games}",
        _POSITIONS.format(f"{scope.games} AND status = 'ended' AND channel_id IS NOT NULL"),
    )
    await _delete(transaction, [row["rowid"] for row in stored if row["digest"] in unused])
    return [(row["rowid"], row["user_id"]) for row in stored if row["digest"] in spare - unused]


async def _not_in(transaction: Transaction, scope: UploadScope, digests: set[str], *queries: str) -> set[str]:
    for sql in queries:
        if digests:
            rows = await transaction.all(sql, scope)
            # It grows with a server's history, and a deletion must finish.
            digests = await asyncio.to_thread(within, UNLIMITED, partial(_missing_from, rows, digests))
    return digests


def _missing_from(rows: list[sqlite3.Row], digests: set[str]) -> set[str]:
    missing = set(digests)
    for document in _documents(rows):
        # Looking for a few digests is far quicker than finding every one.
        if len(missing) > _FEW or any(digest.encode() in document for digest in missing):
            missing -= digests_in(document)
    return missing


def _documents(rows: list[sqlite3.Row]) -> Iterator[bytes]:
    """The documents in a query's rows.

    Each row is one document, unless they are rows of `_POSITIONS`. A damaged position shows no picture.
    """
    if rows and len(rows[0]) == 1:
        yield from (row[0].encode() for row in rows if row[0])
        return
    for _, steps in groupby(rows, itemgetter("id")):
        with suppress(zlib.error, ValueError, KeyError, TypeError):
            yield searchable_text([Packed(step["snapshot"], step["change"]) for step in steps])


async def _check_quota(transaction: Transaction, guild_id: int | None, user_id: int) -> None:
    """Refuses more pictures than a person or a server may have. Spare pictures make way for new ones, oldest first."""
    for column, value, most, what in (
        ("user_id", user_id, MAX_PER_PERSON, "pictures from one person"),
        ("guild_id", guild_id, MAX_PER_SERVER, "pictures in a server"),
    ):
        count = f"SELECT count(*) FROM uploads WHERE {column} = ?"
        if (await transaction.all(count, (value,)))[0][0] > most:
            scopes = await _scopes(transaction, f"{column} = ?", value)
            spares = [spare for scope in scopes for spare in await _sweep(transaction, scope)]
            rows = sorted(row for row, owner in spares if column == "guild_id" or owner == user_id)
            excess = max((await transaction.all(count, (value,)))[0][0] - most, 0)
            if excess > len(rows):
                raise OverLimit(what, most)
            await _delete(transaction, rows[:excess])


async def _delete(transaction: Transaction, rows: list[int]) -> None:
    if rows:
        await transaction.run_many("DELETE FROM uploads WHERE rowid = ?", [(row,) for row in rows])
        transaction.scrub_on_commit()
