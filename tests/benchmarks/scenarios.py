"""Whether a scenario's rewards make late rounds dearer, and whether its tables make each step dearer.

python -m tests.benchmarks.scenarios
"""

import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from data.scenario_files import validated
from rules.core.simulation.scenario_trial import load
from tests.benchmarks.store import report, timed
from tests.support.service import begin, person, post, service

SAMPLES = 20


async def loaded(tables, channel, **fields):
    """A freeform table with one player, whose every post is a round."""
    record_id = await begin(tables, "freeform", guild=1, channel=channel, user=channel, round_limit="none")
    async with tables.changing(record_id, person(channel)) as session:
        load(session.referee, validated({"name": "Trial", "game": "freeform", **fields}))
    return lambda: post(tables, record_id, channel)


async def in_turns(one, other):
    return zip(*[(await timed(one()), await timed(other())) for _ in range(SAMPLES)], strict=True)


async def rewards(tables):
    triggers = [{"when": "every round", "reward": "5 gold"}] * 40
    old, young = await loaded(tables, 1, trigger=triggers), await loaded(tables, 2, trigger=triggers)
    for _ in range(100):
        await old()
    report("With 40 rewards a round, rounds 101 to 120 against 1 to 20", *await in_turns(old, young))


async def long_tables(tables):
    rng, trigger = Random(0), [{"when": "round 900", "table": "Omens"}]

    def omens(count):
        rows = [{"low": n, "high": n, "text": rng.randbytes(400).hex()} for n in range(1, count + 1)]
        return [{"name": "Omens", "dice": f"d{count}", "rows": rows}]

    long = await loaded(tables, 3, trigger=trigger, table=omens(1000))
    short = await loaded(tables, 4, trigger=trigger, table=omens(2))
    report("A post with 1,000 table rows, against 2", *await in_turns(long, short))
    sql = "SELECT length(coalesce(snapshot, change)) FROM steps WHERE game_id = ? AND is_action"
    logs = [await session.database.all(sql, (session.record.id,)) for session in (await long(), await short())]
    sizes = [median(row[0] for row in log) for log in logs]
    print(f"A step's stored bytes, likewise: {sizes[0] / sizes[1]:.2f} ({sizes[0]:.0f} and {sizes[1]:.0f})")


async def main():
    with tempfile.TemporaryDirectory() as name:
        async with service(Path(name) / "scenarios.db") as tables:
            await rewards(tables)
            await long_tables(tables)


if __name__ == "__main__":
    asyncio.run(main())
