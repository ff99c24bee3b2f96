from datetime import UTC, datetime, timedelta

import pytest

from bot.hosting.purge import purge_departed
from bot.store.database import Database

START = datetime(2026, 3, 1, tzinfo=UTC)
NO_SERVER_DATA = {"meta", "people", "macros"}
SHARED_BY_GAMES = {"contents"}


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path / "live.db")
    yield database
    await database.close()


async def test_a_server_is_purged_only_after_a_whole_month_away(database):
    async with database.transaction() as transaction:
        for statement in (
            "CREATE TABLE leagues (id INTEGER PRIMARY KEY, guild_id INTEGER)",
            "CREATE TABLE teams (league REFERENCES leagues, guild_id INTEGER)",
            "CREATE TABLE fixtures (league REFERENCES leagues ON DELETE CASCADE)",
            "INSERT INTO leagues VALUES (1, 10), (2, 20), (3, 30), (4, NULL), (5, 0)",
            "INSERT INTO teams SELECT * FROM leagues",
            "INSERT INTO fixtures SELECT id FROM leagues",
        ):
            await transaction.run(statement)
    days = {0: {10}, 5: {10, 30}, 6: {10}, 29: {10}, 30: {10}, 36: {10, 30}}
    purged = [await purge_departed(database, here, START + timedelta(day), timedelta(30)) for day, here in days.items()]
    assert purged == [[], [], [], [], [20], []]
    for table in ("leagues", "teams", "fixtures"):
        assert [row[0] for row in await database.all(f"SELECT * FROM {table}")] == [1, 3, 4, 5]


async def test_a_purge_reaches_every_table_that_can_hold_server_data(database):
    tables = "FROM sqlite_schema AS t, {} AS p WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'"
    columns = await database.all(f"SELECT t.name, p.name {tables.format('pragma_table_info(t.name)')}")
    keys = await database.all(f'SELECT t.name, "table", on_delete {tables.format("pragma_foreign_key_list(t.name)")}')
    reached = {table for table, column in columns if column == "guild_id"}
    for _ in keys:
        reached |= {table for table, parent, action in keys if parent in reached and action == "CASCADE"}
    assert {table for table, _ in columns} - reached <= NO_SERVER_DATA | SHARED_BY_GAMES


async def test_pinned_content_goes_with_the_last_game_that_used_it(database):
    """It may hold a pack that the server uploaded."""
    async with database.transaction() as transaction:
        await transaction.run("INSERT INTO contents VALUES ('shared', x'00'), ('theirs', x'00')")
        await transaction.run_many(
            "INSERT INTO games (guild_id, status, record, updated_at) VALUES (?, 'live', json_object('content', ?), 0)",
            [(10, "shared"), (10, None), (20, "shared"), (20, "theirs")],
        )
    assert await purge_departed(database, {10}, START, timedelta(0)) == [20]
    assert [row["digest"] for row in await database.all("SELECT digest FROM contents")] == ["shared"]
