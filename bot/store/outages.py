"""Outages: times in which players could not have posted. They count towards no deadline."""

from typing import NamedTuple, cast

from bot.store.database import Queries, Transaction

_LASTING = "(shard, shards) = (?, ?) AND guild_id IS ? AND channel_id IS ? AND refused = ? AND ended IS NULL"
_BLIP_SECONDS = 60
"""Discord often asks for a reconnection, which takes a second or two."""
_TOUCHING = "(?1 >> 22) % shards = shard AND coalesce(guild_id = ?1, 1) AND coalesce(channel_id = ?2, 1)"
"""Discord puts a server on a shard by the time in its id, and direct messages on the first."""


class Scope(NamedTuple):
    """Whose games an outage touches. The defaults cover them all."""

    shard: int = 0
    shards: int = 1
    guild_id: int | None = None
    channel_id: int | None = None
    refused: bool = False
    """The channel refuses the bot, so its players cannot be reminded. Otherwise it is a locked thread."""


class Outage(NamedTuple):
    began: float
    ended: float


async def begin(transaction: Transaction, scope: Scope, at: float) -> None:
    """Records the start of an outage, unless it has already begun."""
    await transaction.run(
        f"INSERT INTO outages SELECT ?, ?, ?, ?, ?, ?, NULL WHERE NOT EXISTS (SELECT 1 FROM outages WHERE {_LASTING})",
        (*scope, at, *scope),
    )


async def record(transaction: Transaction, outage: Outage) -> None:
    """Records an outage that touched every game, and was noticed only afterwards."""
    await transaction.run("INSERT INTO outages VALUES (?, ?, ?, ?, ?, ?, ?)", (*Scope(), *outage))


async def end(transaction: Transaction, scope: Scope, at: float) -> None:
    await transaction.run(f"DELETE FROM outages WHERE {_LASTING} AND began > ?", (*scope, at - _BLIP_SECONDS))
    await transaction.run(f"UPDATE outages SET ended = ? WHERE {_LASTING}", (at, *scope))


async def end_those_of_the_gateway(transaction: Transaction, at: float) -> None:
    """Ends every outage but those of channels.

    A new connection says afresh what is down. A channel's outage lasts until that channel is heard from.
    """
    await transaction.run("UPDATE outages SET ended = ? WHERE ended IS NULL AND channel_id IS NULL", (at,))


async def locked_threads(database: Queries) -> set[Scope]:
    sql = "SELECT guild_id, channel_id FROM outages WHERE ended IS NULL AND channel_id AND NOT refused"
    return {Scope(guild_id=guild_id, channel_id=channel_id) for guild_id, channel_id in await database.all(sql)}


async def forget_before(transaction: Transaction, at: float) -> None:
    await transaction.run("DELETE FROM outages WHERE ended < ?", (at,))


async def touching(
    database: Queries, guild_id: int | None, channel_id: int | None, since: float, now: float
) -> list[Outage]:
    """The outages that touch a game, earliest first. One that still lasts is given as ending now."""
    rows = await database.all(
        f"""SELECT began, coalesce(ended, ?4) FROM outages
            WHERE (ended IS NULL OR ended >= ?3) AND {_TOUCHING} ORDER BY began""",
        (guild_id or 0, channel_id or 0, since, now),
    )
    return [Outage(*row) for row in rows]


async def down_since(database: Queries, guild_id: int | None) -> float | None:
    """When a server's commands stopped reaching the bot, or None if they are reaching it."""
    (row,) = await database.all(
        f"SELECT min(began) FROM outages WHERE ended IS NULL AND {_TOUCHING}", (guild_id or 0, 0)
    )
    return cast("float | None", row[0])
