"""The real bot under load, against the loopback Discord, with 10,000 stored games of all five kinds.

python -m tests.benchmarks.load [POSTS_A_SECOND ...]

Each post is in a game of its own, and follows five autocompletes as its player types it. A run outlasts the timers'
minute, so it includes the pinned boards. It reads the bot's memory from /proc, so it needs Linux.
"""

import asyncio
import json
import os
import re
import sys
import tempfile
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter, thread_time

from bot.hosting.tuning import tune
from bot.registry import TITLES
from bot.service.reports.pinned_board import pinned_board
from bot.settings import Settings
from renderers.actions import DETAIL
from renderers.pictures.render_process import RENDER_PROCESS
from rules.core.engine.stand_in import sensible_intent
from rules.core.offers.binding import bind
from rules.core.offers.naming import typed_name
from tests.benchmarks.store import multiply
from tests.support.loopback import Loopback
from tests.support.payloads import GUILD
from tests.support.service import begin, post, service

GAMES = 10_000
DIFFERENT_OF_EACH = 25
"""Enough that the bot's memory has forgotten a board before a copy of it comes round."""
UNPAINTED = 20
"""One of the different boards in so many is new to the bot."""
SECONDS = 80
WARM_UP_SECONDS = 15
KEYS = 5
KEY_SECONDS = 0.4
PATIENCE = 300
MOVE_TO = re.compile(r"(^|: |move )(to|toward) ")


async def fill(path):
    """Games a few actions in, and the next order for each. The rest are copies of them."""
    tune(path, Settings(_env_file=None).cache_mb)
    orders = []
    async with service(path) as tables:
        for game_id in [game_id for game_id in TITLES if game_id != "freeform"] * DIFFERENT_OF_EACH:
            channel = len(orders) + 1
            record_id = await begin(tables, game_id, guild=GUILD, channel=channel, user=channel)
            for _ in range(5):
                await post(tables, record_id, channel)
            await pinned_board(await tables.load(record_id))
            orders.append(await next_command(tables, record_id))
    RENDER_PROCESS.close()
    multiply(path, GAMES)
    return orders


async def next_command(tables, record_id):
    """The command, the option that is typed, its text, and any other options."""
    referee = (await tables.load(record_id)).referee
    if question := referee.questions.get("p1"):
        return "act", "action", question.sensible, {}
    bound = bind(referee.game, referee.view("p1"), "p1", sensible_intent(referee, "p1"))
    if bound.offer.verb == "move" and (place := bound.shown("to")):
        return "move", "to", place.text, {"figure": typed_name(bound.offer.actor)}
    return "act", "action", bound.order, {}


async def type_and_post(discord, channel, order, delay):
    """Returns the id of the post, and those of its autocompletes."""
    await asyncio.sleep(delay)
    command, option, text, others = order
    where = {"channel": channel, "user": channel, **others}
    completions = []
    for key in range(KEYS):
        completions.append(await discord.slash(command, **where, focused=option, **{option: text[: key * 2]}))
        await asyncio.sleep(KEY_SECONDS)
    return await discord.slash(command, **where, **{option: text}), completions


async def offer(discord, orders, channels, rate, seconds):
    """Sends at a steady rate, whatever the bot does."""
    turns = [(next(channels), tick / rate) for tick in range(round(rate * seconds))]
    sent = await asyncio.gather(*(type_and_post(discord, c, orders[(c - 1) % len(orders)], at) for c, at in turns))
    posts = [each for each, _ in sent]
    async with asyncio.timeout(PATIENCE):
        while not all(each in discord.finished for each in posts):  # noqa: ASYNC110 (one check a call would be quadratic)
            await asyncio.sleep(0.2)
    return posts, [each for _, completions in sent for each in completions]


def spread(seconds):
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


def family(process):
    """The /proc folders of the bot and of its drawing process."""
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    children = [pid for task in tasks for pid in (task / "children").read_text().split()]
    return [Path(f"/proc/{pid}") for pid in (process.pid, *children)]


def most_resident(process):
    """The two processes' peaks added up, and how much of that is libraries and fonts that are counted again."""
    bot, drawing = family(process)
    peaks = megabytes(bot / "status", "VmHWM") + megabytes(drawing / "status", "VmHWM")
    return peaks, megabytes(drawing / "smaps_rollup", "Shared_Clean")


def megabytes(path, field):
    return int(re.search(rf"{field}:\s*(\d+)", path.read_text())[1]) // 1024


def cpu_seconds(process):
    ticks = sum(int(field) for each in family(process) for field in (each / "stat").read_text().split()[13:15])
    return ticks / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def running(path):
    async with Loopback(keeps_files=False) as discord:
        process = await discord.spawn(path)
        errors = asyncio.create_task(process.stderr.read())
        await discord.connected()
        try:
            yield discord, process
        finally:
            process.terminate()
            await process.wait()
            print(f"  {(await errors).count(b' ERROR ')} errors logged")


async def time_the_yardstick(timings):
    """A fixed piece of Python, once a second. It shows how fast a shared machine was during the run."""
    while True:
        began = thread_time()
        json.loads(json.dumps([{"number": number, "text": str(number)} for number in range(1000)]))
        timings.append(thread_time() - began)
        await asyncio.sleep(1)


async def measure(path, orders, channels, rate):
    for painted in sorted(path.with_name(f"{path.name}.terrain").iterdir())[::UNPAINTED]:
        painted.unlink()
    async with running(path) as (discord, process):
        await offer(discord, orders, channels, 1, WARM_UP_SECONDS)
        reports, began, used, yardstick = len(discord.sends), perf_counter(), cpu_seconds(process), []
        timing = asyncio.create_task(time_the_yardstick(yardstick))
        posts, completions = await offer(discord, orders, channels, rate, SECONDS)
        timing.cancel()
        sent, cores = discord.dispatched_at, (cpu_seconds(process) - used) / (perf_counter() - began)
        print(f"{rate:g} posts and {rate * KEYS:g} autocompletes a second; yardstick {median(yardstick) * 1000:.1f} ms")
        for name, ids in (("Post acknowledged", posts), ("Autocomplete answered", completions)):
            print(f"  {name}: {spread([(await discord.answer_to(each)).at - sent[each] for each in ids])}")
        print(f"  Report posted: {spread([discord.finished[each] - sent[each] for each in posts])}")
        describe_lists([(await discord.answer_to(each)).body["data"]["choices"] for each in completions])
        told = [call.body for call in discord.sends[reports:] if str(call.body.get("nonce")).startswith("vp")]
        describe_reports(told, len(posts), len(discord.accepted("PUT", "*/pins/*")))
        peaks, shared = most_resident(process)
        print(f"  {cores:.2f} cores; at most {peaks - shared} MB resident, or {peaks} with shared pages repeated")


def describe_lists(lists):
    moves = [choice["name"] for choices in lists for choice in choices if MOVE_TO.search(choice["value"])]
    measured = mean(name.partition(DETAIL)[2][:1].isdecimal() for name in moves)
    print(f"  {mean(not each for each in lists):.0%} of lists were empty; {measured:.0%} of moves had a distance")


def describe_reports(told, posts, pinned):
    names = [body["attachments"][0]["filename"] for body in told if body.get("attachments")]
    drawn = f"{len(names)} with a picture ({sum(name.endswith('.jpg') for name in names)} hurried)"
    buttons = [button for body in told for row in body["components"] for button in row["components"]]
    actions = sum(":act:" in button["custom_id"] for button in buttons) / len(told)
    print(f"  {len(told)} reports of {posts} posts, {drawn}, {actions:.1f} action buttons each; {pinned} boards pinned")


async def main(rates):
    with tempfile.TemporaryDirectory() as folder:
        path, channels = Path(folder) / "veilpost.db", count(1)
        orders = await fill(path)
        for rate in rates:
            await measure(path, orders, channels, rate)


if __name__ == "__main__":
    asyncio.run(main([float(rate) for rate in sys.argv[1:]] or [10]))
