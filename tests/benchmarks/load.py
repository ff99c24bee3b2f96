"""At how many posts a second the real bot gives way, against the loopback Discord, with 10,000 stored games.

python -m tests.benchmarks.load [POSTS_A_SECOND ...] [--release COMMIT] [--seconds N] [--keep DIR]

The release's code fills the database with copies of 125 games of five kinds, and each side plays on a copy of it. Each
post is in a game of its own, and follows five autocompletes as its player types it. A run outlasts the timers' minute,
so it includes the pinned boards. It needs Linux.

Each side first plays every different game's post while idle. That paints its terrain, finds any order that it refuses,
which neither side is then sent, and shows what it gives when it has time. Under load, a side **gives way** if

- it sheds: a list is not the idle one, or a report has fewer buttons, fewer pictures or pictures in another format;
- a post gets no report, as when it is told to wait; or
- it falls behind: the last quarter's reports take a second longer than the first quarter's, by their medians.
"""

import argparse
import asyncio
import json
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, thread_time
from typing import NamedTuple

from discord import InteractionResponseType

from tests.benchmarks.live_bot import peak_megabytes, running, used_seconds
from tests.benchmarks.processes import LAST_RELEASE, RELEASE_SCRIPTS, TODAY, running_from, unpacked
from tests.support.service import service

UNPAINTED = 20
"""One of the different boards in so many is new to the bot."""
IDLE_BATCH = 25
"""Few enough to be played before the timers' first minute, whose pinned boards would be a load."""
WARM_UP_SHARE = 0.2
KEYS = 5
KEY_SECONDS = 0.4
BEHIND_SECONDS = 1
PATIENCE = 300
REPORT_PATIENCE = 5
DEFERRED = InteractionResponseType.deferred_channel_message.value


class Turn(NamedTuple):
    """The ids of one player's autocompletes, and of the post that followed."""

    channel: int
    keys: list[int]
    post: int


class Given(NamedTuple):
    """What a turn was answered with. A list is None if the player had typed on, since Discord would not show it."""

    lists: list[list[str] | None]
    pictures: list[str]
    buttons: int


@dataclass
class Side:
    name: str
    code: Path
    folder: Path
    idle: dict[int, Given] = field(default_factory=dict)
    """By the index of the game's order."""
    gave_way: dict[float, bool] = field(default_factory=dict)

    @property
    def database(self):
        return self.folder / "all.db"

    @property
    def terrain(self):
        return self.folder / "terrain"


def fill(folder, release, asked):
    """Unless an earlier run has."""
    folder /= f"{asked.release or LAST_RELEASE}-{asked.different}-{asked.games}"
    if not (folder / "orders.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        script = RELEASE_SCRIPTS / "fill.py.txt", folder, str(asked.different), str(asked.games)
        subprocess.run([sys.executable, *script], check=True, **running_from(release))
    return folder


@contextmanager
def copy_of(database, side):
    """With the side's painted terrain beside it."""
    with TemporaryDirectory(dir=side.folder) as folder:
        path = Path(shutil.copy(database, folder))
        yield path, shutil.copytree(side.terrain, path.with_name(f"{path.name}.terrain"))


async def type_and_post(discord, channel, order, after_key):
    command, option, text, others = order
    where, keys = {"channel": channel, "user": channel, **others}, []
    for key in range(KEYS):
        keys.append(await discord.slash(command, **where, focused=option, **{option: text[: key * 2]}))
        await after_key(keys[-1])
    return Turn(channel, keys, await discord.slash(command, **where, **{option: text}))


def reports_in(discord):
    """Each channel's first."""
    told = [call for call in discord.sends if str(call.body.get("nonce")).startswith("vp")]
    return {int(call.path.split("/")[2]): call for call in reversed(told)}


async def wait_for(discord, turns):
    async def until(done, seconds):
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():  # noqa: ASYNC110 (one check a call would be quadratic)
                    await asyncio.sleep(0.02 if len(turns) == 1 else 0.2)

    deferred = [turn.post for turn in turns if (await discord.answer_to(turn.post)).body["type"] == DEFERRED]
    await until(lambda: all(post in discord.finished for post in deferred), PATIENCE)
    await until(lambda: {turn.channel for turn in turns} <= reports_in(discord).keys(), REPORT_PATIENCE)


async def given(discord, turn, report):
    answers = [await discord.answer_to(key) for key in turn.keys]
    lists = [
        [choice["name"] for choice in answer.message["choices"]] if answer.at <= discord.dispatched_at[then] else None
        for answer, then in zip(answers, [*turn.keys[1:], turn.post], strict=True)
    ]
    pictures = [Path(each["filename"]).suffix for each in report.body.get("attachments") or ()]
    return Given(lists, pictures, json.dumps(report.body).count('"custom_id"'))


async def play_idle(side, originals, orders):
    side.terrain.mkdir()
    for first in range(0, len(orders), IDLE_BATCH):
        with copy_of(originals, side) as (path, terrain):
            async with running(path, side.code) as (discord, _):
                for index, order in list(enumerate(orders))[first : first + IDLE_BATCH]:
                    turn = await type_and_post(discord, index + 1, order, discord.answer_to)
                    await wait_for(discord, [turn])
                    if report := reports_in(discord).get(turn.channel):
                        side.idle[index] = await given(discord, turn, report)
            shutil.copytree(terrain, side.terrain, dirs_exist_ok=True)
    for painted in sorted(side.terrain.iterdir())[UNPAINTED - 1 :: UNPAINTED]:
        painted.unlink()


async def offer(discord, games, rate, seconds):
    """Sends at a steady rate, whatever the bot does."""

    async def later(delay, channel, order):
        await asyncio.sleep(delay)
        return await type_and_post(discord, channel, order, lambda _: asyncio.sleep(KEY_SECONDS))

    turns = await asyncio.gather(*(later(tick / rate, *next(games)) for tick in range(max(2, round(rate * seconds)))))
    await wait_for(discord, turns)
    return turns


async def time_the_yardstick(timings):
    """A fixed piece of Python, once a second. It shows how fast a shared machine was during the run."""
    while True:
        began = thread_time()
        json.loads(json.dumps([{"number": number, "text": str(number)} for number in range(1000)]))
        timings.append(thread_time() - began)
        await asyncio.sleep(1)


def spread(seconds):
    if len(seconds) < 2:
        return "too few to say"
    cuts = quantiles(seconds, n=100, method="inclusive")
    return f"median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


def shed(loaded, idle):
    lists = zip(loaded.lists, idle.lists, strict=True)
    return {
        "lists were not the idle ones": sum(each not in (None, usual) for each, usual in lists),
        "reports had fewer buttons": loaded.buttons < idle.buttons,
        "reports had fewer pictures": len(loaded.pictures) < len(idle.pictures),
        "reports had pictures in another format": not set(loaded.pictures) <= set(idle.pictures),
    }


async def describe(discord, turns, idle_in):
    """Prints the waits, and returns each way in which the bot gave way."""
    sent, reports = discord.dispatched_at, reports_in(discord)
    posts, keys = [turn.post for turn in turns], [key for turn in turns for key in turn.keys]
    for name, ids in (("Post acknowledged", posts), ("Autocomplete answered", keys)):
        print(f"  {name}: {spread([(await discord.answer_to(each)).at - sent[each] for each in ids])}")
    reported = [turn for turn in turns if turn.channel in reports]
    waits = [reports[turn.channel].at - sent[turn.post] for turn in reported]
    print(f"  Report posted: {spread(waits)}")
    counts = Counter({"posts got no report": len(turns) - len(reported)})
    for turn in reported:
        counts.update(shed(await given(discord, turn, reports[turn.channel]), idle_in(turn.channel)))
    ways = [f"{number} {what}" for what, number in counts.items() if number]
    quarter = len(waits) // 4
    if quarter and (slip := median(waits[-quarter:]) - median(waits[:quarter])) > BEHIND_SECONDS:
        ways.append(f"reports fell {slip:.1f} s behind")
    return ways


async def measure(side, orders, legal, rate, asked):
    games = ((game + 1, orders[game % len(orders)]) for game in count() if game % len(orders) in legal)
    with copy_of(side.database, side) as (path, _):
        async with running(path, side.code, asked.latency / 1000) as (discord, process):
            await offer(discord, games, 1, asked.seconds * WARM_UP_SHARE)
            began, used, yardstick = perf_counter(), used_seconds(process), []
            timing = asyncio.create_task(time_the_yardstick(yardstick))
            turns = await offer(discord, games, rate, asked.seconds)
            timing.cancel()
            cores = (used_seconds(process) - used) / (perf_counter() - began)
            print(f"{side.name} at {rate:g} posts a second: {len(turns)} posts and {len(turns) * KEYS} lists")
            ways = await describe(discord, turns, lambda channel: side.idle[(channel - 1) % len(orders)])
            pinned = len(discord.accepted("PUT", "*/pins/*"))
            print(f"  {peak_megabytes(process)} MB of RSS; {cores:.2f} cores; {pinned} boards pinned;", end=" ")
            print(f"yardstick {median(yardstick) * 1000:.1f} ms")
            print(f"  Gave way: {'; '.join(ways)}" if ways else "  Held", flush=True)
    side.gave_way[rate] = bool(ways)


async def compare(sides, filled, asked):
    orders = json.loads((filled / "orders.json").read_text())
    for side in sides:
        side.folder.mkdir()
        shutil.copy(filled / "all.db", side.database)
        if side.code == TODAY:
            async with service(side.database):  # Migrated once, and not under the clock.
                pass
        await play_idle(side, filled / "originals.db", orders)
    legal = set.intersection(*(set(side.idle) for side in sides))
    print(f"{len(legal)} of {len(orders)} different games' orders are legal on every side", flush=True)
    if asked.games * len(legal) / len(orders) < (max(asked.rates) + WARM_UP_SHARE) * asked.seconds + 4:
        sys.exit("There are too few games for each post to have its own.")
    for rate in asked.rates:
        for side in sides:
            await measure(side, orders, legal, rate, asked)
    for side in sides:
        verdicts = (f"{'gave way' if gave else 'held'} at {rate:g}" for rate, gave in side.gave_way.items())
        print(f"{side.name} {', '.join(verdicts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rates", nargs="*", type=float, default=[10], metavar="POSTS_A_SECOND")
    parser.add_argument("--release", metavar="COMMIT", help="also runs this commit's code, at each rate")
    parser.add_argument("--seconds", type=float, default=80, help="at each rate")
    parser.add_argument("--latency", type=float, default=100, help="of each REST call's round trip, in ms")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keeps the filled databases for the next run")
    parser.add_argument("--games", type=int, default=10_000)
    # By default, enough that the bot's memory has forgotten a board before a copy of it comes round.
    parser.add_argument("--different", type=int, default=25, help="games of each kind; the rest are copies")
    asked = parser.parse_args()
    with TemporaryDirectory() as name, unpacked(asked.release or LAST_RELEASE) as release:
        folder = Path(name)
        sides = [Side(asked.release, release, folder / "release")] if asked.release else []
        filled = fill((asked.keep or folder).resolve(), release, asked)
        asyncio.run(compare([*sides, Side("Today's code", TODAY, folder / "today")], filled, asked))


if __name__ == "__main__":
    main()
