"""Spells in which players could not have posted. They count towards no deadline."""

from typing import NamedTuple, cast

from bot.store.database import Queries, Transaction

_SCOPE = "(shard, shards) = (?, ?) AND guild_id IS ? AND channel_id IS ?"
_TOUCHING = "(?1 >> 22) % shards = shard AND coalesce(guild_id = ?1, 1) AND coalesce(channel_id = ?2, 1)"
"""Discord puts a server on a shard by the time in its id, and direct messages on the first."""


class Scope(NamedTuple):
    """Whose games an outage touches. The defaults cover them all."""

    shard: int = 0
    shards: int = 1
    guild_id: int | None = None
    channel_id: int | None = None


class Spell(NamedTuple):
    began: float
    ended: float


async def begin(transaction: Transaction, scope: Scope, at: float) -> None:
    await transaction.run("INSERT INTO outages VALUES (?, ?, ?, ?, ?, NULL)", (*scope, at))


async def record(transaction: Transaction, spell: Spell) -> None:
    """One that touched every game, and was noticed only afterwards."""
    await transaction.run("INSERT INTO outages VALUES (?, ?, ?, ?, ?, ?)", (*Scope(), *spell))


async def end(transaction: Transaction, scope: Scope, at: float, shortest: float) -> None:
    """One that lasted less than `shortest` is forgotten."""
    await transaction.run(
        f"DELETE FROM outages WHERE {_SCOPE} AND ended IS NULL AND ? - began < ?", (*scope, at, shortest)
    )
    await transaction.run(f"UPDATE outages SET ended = ? WHERE {_SCOPE} AND ended IS NULL", (at, *scope))


async def end_all(transaction: Transaction, at: float) -> None:
    await transaction.run("UPDATE outages SET ended = ? WHERE ended IS NULL", (at,))


async def forget_before(transaction: Transaction, at: float) -> None:
    await transaction.run("DELETE FROM outages WHERE ended < ?", (at,))


async def touching(
    database: Queries, guild_id: int | None, channel_id: int | None, since: float, now: float
) -> list[Spell]:
    """Earliest first. One that still lasts is given as ending now."""
    sql = f"SELECT began, coalesce(ended, ?4) AS until FROM outages WHERE {_TOUCHING} AND until >= ?3 ORDER BY began"
    rows = await database.all(sql, (guild_id or 0, channel_id or 0, since, now))
    return [Spell(*row) for row in rows]


async def down_since(database: Queries, guild_id: int | None, channel_id: int | None) -> float | None:
    """None if players can post there now."""
    sql = f"SELECT min(began) FROM outages WHERE {_TOUCHING} AND ended IS NULL"
    (row,) = await database.all(sql, (guild_id or 0, channel_id or 0))
    return cast("float | None", row[0])
