"""What storing costs, and whether it grows with a game's length or the number of games.

python -m tests.benchmarks.store

Each comparison takes turns between its two sides, so that both meet the same machine.
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter
from types import SimpleNamespace

import aiosqlite

from bot.service.games.post_finalizer import PostFinalizer
from bot.service.people.erasure import Erasure
from bot.store.uploads import UploadScope, free_unused, save_upload
from tests.support.service import begin, person, play_sensibly, post, service

SAMPLES = 300
INTERACTIONS = count(1)


async def timed(work):
    started = perf_counter()
    await work
    return perf_counter() - started


async def against_a_bare_commit(folder, game_id):
    """The post's whole transaction, against one row of as many bytes."""
    ours, bare, sizes = [], [], []
    async with service(folder / "ours.db") as game_service, aiosqlite.connect(folder / "bare.db") as plain:
        await plain.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (bytes BLOB)"
        )

        async def commit(data):
            await plain.execute("INSERT INTO rows VALUES (?)", (data,))
            await plain.commit()

        record_id = None
        for number in range(SAMPLES):
            record_id = record_id or await begin(game_service, game_id, guild=1, channel=number + 1, user=1)
            session = await game_service.load(record_id, person(1))
            closer = PostFinalizer(session, game_service.new_seed)
            play_sensibly(session)
            closer.close()
            ours.append(await timed(game_service.store(session, closer, next(INTERACTIONS))))
            stored = [value for row in closer.rows for value in row if isinstance(value, str | bytes)]
            sizes.append(sum(map(len, [*stored, session.record.model_dump_json()])))
            bare.append(await timed(commit(bytes(sizes[-1]))))
            record_id = None if session.referee.state.outcome else record_id
    report(f"Storing a {game_id} action of {median(sizes):.0f} bytes, against a bare commit", ours, bare)


async def late_against_early(folder):
    """A freeform table is the one game that can go on for 5,000 actions."""
    async with service(folder / "long.db") as game_service:
        old = await begin(game_service, "freeform", guild=1, channel=1, user=1, round_limit="none")
        for _ in range(5000):
            await post(game_service, old, 1, next(INTERACTIONS))
        late, early = [], []
        for channel in range(2, 2 + SAMPLES // 30):
            young = await begin(game_service, "freeform", guild=1, channel=channel, user=channel)
            for _ in range(35):
                await post(game_service, young, channel, next(INTERACTIONS))
            for _ in range(30):
                early.append(await timed(post(game_service, young, channel, next(INTERACTIONS))))
                late.append(await timed(post(game_service, old, 1, next(INTERACTIONS))))
    report("Action 5,000 against action 50", late, early)


def multiply(path, games):
    """Copies the database's games until there are that many. A game's channel and player are its id."""
    with closing(sqlite3.connect(path)) as database, database:
        (originals,) = database.execute("SELECT count(*) FROM games").fetchone()
        for copy in range(originals + 1, games + 1):
            ids = {"copy": copy, "original": (copy - 1) % originals + 1}
            database.execute(
                """INSERT INTO games SELECT :copy, guild_id, :copy, status, :copy,
                   json_set(record, '$.channel_id', :copy, '$.gms[0].id', :copy, '$.seats.p1.person.id', :copy,
                            '$.host', :copy, '$.tenures[0].person.id', :copy, '$.tenures[1].person.id', :copy),
                   updated_at FROM games WHERE id = :original""",
                ids,
            )
            database.execute(
                """INSERT INTO steps SELECT :copy, number, at, :copy, seat, is_action, dice, reveals, void, record,
                   snapshot, change, packed_record FROM steps WHERE game_id = :original""",
                ids,
            )
            database.execute(
                """INSERT INTO seats (game_id, seat, user_id, waiting_since)
                   SELECT :copy, seat, :copy, waiting_since FROM seats WHERE game_id = :original""",
                ids,
            )
        database.execute("DELETE FROM owed")


async def many_against_few(folder, game_id):
    for name, games in (("few", 1_000), ("many", 10_000)):
        async with service(folder / f"{name}.db") as game_service:
            record_id = await begin(game_service, game_id, guild=1, channel=1, user=1)
            for _ in range(5):
                await post(game_service, record_id, 1)
        multiply(folder / f"{name}.db", games)

    async def in_channel(game_service, channel):
        await post(game_service, await game_service.find(channel), channel, next(INTERACTIONS))

    async with service(folder / "few.db") as small, service(folder / "many.db") as large:
        few, many = [], []
        for number in range(1, SAMPLES + 1):
            few.append(await timed(in_channel(small, number * 3)))
            many.append(await timed(in_channel(large, number * 33)))
    report("A post among 10,000 games against one among 1,000", many, few)


async def deleting(folder):
    """In the database of 10,000 games, which are all in one server."""
    path = folder / "many.db"
    async with service(path) as game_service:
        database = (await game_service.load(1)).database
        erasure = Erasure(SimpleNamespace(database=database, service=lambda _: game_service))
        posted = [await timed(post(game_service, user, user, next(INTERACTIONS))) for user in range(102, 122)]

        async def free_a_picture():
            async with database.transaction() as transaction:
                await save_upload(transaction, b"unused", 1, 1)
                await free_unused(transaction, UploadScope.of(1, 1))

        report("Freeing a picture among 10,000 games, against a post", [await timed(free_a_picture())], posted)
        erased = await timed(erasure.erase(9876))  # A shorter id would be found in other games' numbers.
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(folder / "copy.db")) as copy:
            started = perf_counter()
            source.backup(copy)
            copied = perf_counter() - started
        report(f"/me delete in {path.stat().st_size / 2**20:.0f} MB, against copying its pages", [erased], [copied])


async def beside_deletions(folder, game_id):
    """In a file that is nearly as large as any that a small deletion rebuilds. Totals, since a median hides a stall."""
    async with service(path := folder / "small.db") as game_service:
        record_id = await begin(game_service, game_id, guild=1, channel=1, user=1)
        for _ in range(5):
            await post(game_service, record_id, 1)
    multiply(path, 750)

    async def keep_deleting(database):
        while True:
            async with database.transaction() as transaction:
                transaction.scrub_on_commit()

    async def posts(game_service, first):
        for user in range(first, first + SAMPLES):
            await post(game_service, user, user, next(INTERACTIONS))

    async with service(path) as game_service:
        alone = await timed(posts(game_service, 2))
        deleter = asyncio.create_task(keep_deleting((await game_service.load(1)).database))
        beside = await timed(posts(game_service, 2 + SAMPLES))
        deleter.cancel()
    report(f"{SAMPLES} posts in {path.stat().st_size / 2**20:.0f} MB beside endless deletions", [beside], [alone])


def report(what, one, other):
    print(f"{what}: {median(one) / median(other):.2f} ({median(one) * 1000:.2f} ms and {median(other) * 1000:.2f} ms)")


async def main():
    with tempfile.TemporaryDirectory() as name:
        await against_a_bare_commit(Path(name), "ghost-front")
        await late_against_early(Path(name))
        await many_against_few(Path(name), "ghost-front")
        await deleting(Path(name))
        await beside_deletions(Path(name), "ghost-front")


if __name__ == "__main__":
    asyncio.run(main())
