"""Whether heavy work in one channel holds up a roll in another.

python -m tests.benchmarks.neighbours
"""

import asyncio
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.live_bot import running
from tests.support.payloads import GUILD
from tests.support.service import begin, service

BUSY, QUIET, PLAYER = 1, 2, 1
IN_THE_GAME = {"channel": BUSY, "user": PLAYER}


async def roll(discord):
    sent = await discord.slash("roll", channel=QUIET, user=QUIET, dice="2d6")
    waited = (await discord.answer_to(sent)).at - discord.dispatched_at[sent]
    await asyncio.sleep(0.02)
    return waited


async def beside(discord, command, **options):
    """How long the command took, and how long each roll waited meanwhile."""
    sent, waits = await discord.slash(command, **IN_THE_GAME, **options), []
    while sent not in discord.finished:
        waits.append(await roll(discord))
    return discord.finished[sent] - discord.dispatched_at[sent], waits


async def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "veilpost.db"
        async with service(path) as game_service:
            record_id = await begin(game_service, "frostgrave", guild=GUILD, channel=BUSY, user=PLAYER)
        async with running(path) as (discord, _):
            await beside(discord, "done")
            for square in ("H10", "L12", "P10"):
                await beside(discord, "gm place", what="Ghoul", at=square, count=10)
            idle = median([await roll(discord) for _ in range(50)])
            print(f"A roll on an idle bot: {idle * 1000:.1f} ms")
            for name, command, options in (
                ("A Frostgrave turn with 30 creatures", "orders", {"text": "rest: hold", "preview": False}),
                ("/odds 1000d1000", "odds", {"dice": "1000d1000"}),
            ):
                took, waits = await beside(discord, command, **options)
                print(f"{name}, {took:.1f} s: the worst of {len(waits)} rolls waited {max(waits) / took:.2f} of it")
                print(f"  median {median(waits) * 1000:.0f} ms, worst {max(waits) * 1000:.0f} ms")
        async with service(path) as game_service:
            pieces = (await game_service.load(record_id)).referee.state.pieces.values()
            assert sum(piece.profile == "ghoul" and piece.last_move is not None for piece in pieces) > 20


if __name__ == "__main__":
    asyncio.run(main())
