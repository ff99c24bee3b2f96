"""What the budget costs, how another channel fares beside six runaway posts, and how long SIGTERM then takes.

python -m tests.benchmarks.runaways
"""

import asyncio
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import monotonic

from bot import cli
from bot.budget import Workers
from rules.core.engine.referee import Referee
from tests.benchmarks.neighbours import roll
from tests.support.loopback import TOKEN, Loopback, aimed_at
from tests.support.payloads import GUILD
from tests.support.service import begin, service

STUCK, PLAYED = range(11, 17), 20


def serve_with_endless_edits(url):
    def spin(*_):
        while True:
            pass

    Referee.edit = spin
    with aimed_at(url):
        cli.main(["run"])


async def cost_of_a_job():
    loop, taken = asyncio.get_running_loop(), {ThreadPoolExecutor(): [], Workers(): []}
    for _ in range(2000):
        for pool, times in taken.items():
            began = monotonic()
            await loop.run_in_executor(pool, int)
            times.append(monotonic() - began)
    bare, watched = map(median, taken.values())
    print(f"An empty job: {watched / bare:.2f} times a bare thread's, {(watched - bare) * 1e6:.0f} µs more")


async def waits(discord):
    """For a roll, and for a Frostgrave move with its report."""
    rolls, moves = [await roll(discord) for _ in range(10)], []
    for figure in ("Wizard", "Apprentice") * 2:
        sent = await discord.slash(
            "act", channel=PLAYED, user=PLAYED, action=f"deploy {figure} to {'HJLN'[len(moves)]}2"
        )
        while sent not in discord.finished:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        moves.append(discord.finished[sent] - discord.dispatched_at[sent])
    return median(rolls), median(moves)


async def main():
    await cost_of_a_job()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "veilpost.db"
        async with service(path) as game_service:
            for channel in (*STUCK, PLAYED):
                await begin(game_service, "frostgrave", guild=GUILD, channel=channel, user=channel)
        async with Loopback() as discord:
            settings = {"DISCORD_TOKEN": TOKEN, "VEILPOST_DB": str(path), "VEILPOST_LOG_LEVEL": "error"}
            command = sys.executable, "-m", __spec__.name, discord.url
            process = await asyncio.create_subprocess_exec(*command, env=os.environ | settings)
            try:
                await discord.connected()
                await waits(discord)
                idle = await waits(discord)
                for channel in STUCK:
                    await discord.slash("gm place", channel=channel, user=channel, what="Ghoul", at="H10")
                await asyncio.sleep(2)
                for name, before, beside in zip(("roll", "post"), idle, await waits(discord), strict=True):
                    print(f"A {name} beside six runaways: {beside * 1000:.0f} ms, {beside / before:.0f} times as long")
            finally:
                began = monotonic()
                process.terminate()
                await process.wait()
            told = sum("shutting down" in str(call.body) for call in discord.calls)
            print(f"SIGTERM: exit {process.returncode} after {monotonic() - began:.1f} s, with {told} players told")
            print(f"{len(discord.sends)} reports were sent")


if __name__ == "__main__":
    serve_with_endless_edits(sys.argv[1]) if sys.argv[1:] else asyncio.run(main())
