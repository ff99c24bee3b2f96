"""Forgetting a server some time after the bot has left it.

Every table that holds a server's data has a `guild_id` column, or cascades from one that has.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.store.database import Database
from bot.store.personal import delete_unused_content

_SERVER_TABLES = """
    SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND c.name = 'guild_id'
"""


async def note_departure(database: Database, guild_id: int, now: datetime) -> None:
    async with database.transaction() as transaction:
        await transaction.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild_id, int(now.timestamp())))


async def note_return(database: Database, guild_id: int) -> None:
    async with database.transaction() as transaction:
        await transaction.run("DELETE FROM departures WHERE guild_id = ?", (guild_id,))


async def purge_departed(database: Database, present: Collection[int], now: datetime, grace: timedelta) -> list[int]:
    """Deletes the data of servers left at least `grace` ago, and returns their ids.

    `present` is every server that the bot is in, which also reveals comings and goings while it was offline.
    """
    tables = [row["name"] for row in await database.all(_SERVER_TABLES)]
    stored = " UNION ".join(f'SELECT guild_id FROM "{table}" WHERE guild_id > 0' for table in tables)
    departed = {row["guild_id"] for row in await database.all("SELECT guild_id FROM departures")}
    for (guild_id,) in await database.all(stored):
        if guild_id in present and guild_id in departed:
            await note_return(database, guild_id)
        elif guild_id not in present and guild_id not in departed:
            await note_departure(database, guild_id, now)
    due = await database.all("SELECT guild_id FROM departures WHERE left_at <= ?", ((now - grace).timestamp(),))
    for (guild_id,) in due:
        async with database.transaction() as transaction:
            await transaction.run("PRAGMA defer_foreign_keys = ON")
            for table in tables:
                await transaction.run(f'DELETE FROM "{table}" WHERE guild_id = ?', (guild_id,))
            await delete_unused_content(transaction)
            transaction.scrub_on_commit()
    if due:
        await database.finish_scrubbing(at_any_size=True)
    return [guild_id for (guild_id,) in due]
