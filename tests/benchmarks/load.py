"""The real bot under load, against the loopback Discord, with 10,000 stored games of all five kinds.

python -m tests.benchmarks.load [POSTS_A_SECOND ...]

Each post comes with five autocompletes. Every post is in a different game, so its board is drawn cold, as nearly all
are in play by post. It reads the bot's memory from /proc, so it needs Linux.
"""

import asyncio
import re
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from bot.registry import TITLES
from tests.benchmarks.crashes import next_order
from tests.benchmarks.store import multiply
from tests.support.loopback import Loopback
from tests.support.payloads import GUILD
from tests.support.service import begin, post, service

GAMES = 10_000
DIFFERENT_OF_EACH = 8
SECONDS = 20
COMPLETIONS_A_POST = 5
PATIENCE = 120


async def fill(path):
    """Games a few actions in, and the next order for each. The rest are copies of them."""
    orders = []
    async with service(path) as tables:
        for game_id in [game_id for game_id in TITLES if game_id != "freeform"] * DIFFERENT_OF_EACH:
            channel = len(orders) + 1
            table_id = await begin(tables, game_id, guild=GUILD, channel=channel, user=channel)
            for _ in range(5):
                await post(tables, table_id, channel)
            orders.append(await next_order(tables, table_id))
    multiply(path, GAMES)
    return orders


async def offer(discord, orders, channels, rate, seconds):
    """Sends at a steady rate whatever the bot does. Returns the ids of the posts and of the autocompletes."""
    rng, posts, completions, started = Random(0), [], [], perf_counter()
    for tick in range(round(rate * seconds) * COMPLETIONS_A_POST):
        await asyncio.sleep(started + tick / (rate * COMPLETIONS_A_POST) - perf_counter())
        if tick % COMPLETIONS_A_POST == 0:
            channel = next(channels)
            posts.append(
                await discord.slash("act", channel=channel, user=channel, action=orders[(channel - 1) % len(orders)])
            )
        channel = rng.randrange(GAMES // 2, GAMES)
        typed = orders[(channel - 1) % len(orders)][: tick % COMPLETIONS_A_POST * 3]
        completions.append(await discord.slash("act", channel=channel, user=channel, focused="action", action=typed))
    async with asyncio.timeout(PATIENCE):
        while not all(sent in discord.finished for sent in posts):  # noqa: ASYNC110 (one check a call would be quadratic)
            await asyncio.sleep(0.2)
    return posts, completions


def spread(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


async def main(rates):
    with tempfile.TemporaryDirectory() as folder:
        path, channels = Path(folder) / "veilpost.db", count(1)
        orders = await fill(path)
        async with Loopback() as discord:
            process = await discord.spawn(path)
            errors = asyncio.create_task(process.stderr.read())
            await discord.connected()
            await offer(discord, orders, channels, rate=1, seconds=10)
            for rate in rates:
                posts, completions = await offer(discord, orders, channels, rate, SECONDS)
                status = await asyncio.to_thread(Path(f"/proc/{process.pid}/status").read_text)
                sent = discord.dispatched_at
                print(f"{rate:g} posts and {rate * COMPLETIONS_A_POST:g} autocompletes a second")
                for name, ids in (("Post acknowledged", posts), ("Autocomplete answered", completions)):
                    print(f"  {name}: {spread([(await discord.answer_to(each)).at - sent[each] for each in ids])}")
                print(f"  Report posted: {spread([discord.finished[each] - sent[each] for each in posts])}")
                print(f"  Most resident: {int(re.search(r'VmHWM:.*?([0-9]+)', status)[1]) // 1024} MB")
            process.terminate()
            await process.wait()
            print(f"{(await errors).count(b' ERROR ')} errors logged")


if __name__ == "__main__":
    asyncio.run(main([float(rate) for rate in sys.argv[1:]] or [1, 2, 4, 10]))
