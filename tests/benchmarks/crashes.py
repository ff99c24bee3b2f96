"""Kills the real bot at random moments of play, and checks that nothing is lost, half-done or done twice.

python -m tests.benchmarks.crashes [KILLS]
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from bot.store.log import record_json
from rules.core.engine.stand_in import sensible_intent
from rules.core.offers.binding import bind
from tests.support.loopback import Loopback
from tests.support.payloads import GUILD
from tests.support.service import begin, service

AT_ONCE = 3
LONGEST_LIFE = 0.8
CHANNELS = count(1000)


async def next_order(game_service, record_id):
    referee = (await game_service.load(record_id)).referee
    if referee.state.outcome:
        return None
    if question := referee.questions.get("p1"):
        return question.sensible
    return bind(referee.game, referee.view("p1"), "p1", sensible_intent(referee, "p1")).order


async def keep_posting(discord, game_service, seat, confirmed):
    """`seat` is one player's current game. A post is confirmed once the bot has finished answering it."""
    while True:
        order = await next_order(game_service, seat["record_id"]) if seat else None
        if order is None:
            return
        sent = await discord.slash("act", channel=seat["channel"], user=seat["channel"], action=order)
        await discord.until(lambda sent=sent: sent in discord.finished)
        confirmed.add(sent)


def audit(path, confirmed):
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        applied = {interaction for (interaction,) in database.execute("SELECT interaction_id FROM applied")}
        assert confirmed <= applied, "a confirmed action was lost"
        by_players = database.execute("SELECT count(*) FROM steps WHERE is_action AND seat = 'p1'").fetchone()[0]
        assert by_players == len(applied), "an action was applied twice, or without its interaction"
        for game, record in database.execute("SELECT id, record FROM games").fetchall():
            referee_state = json.loads(record)["referee_state"]
            steps = database.execute("SELECT count(*), max(number), sum(dice) FROM steps WHERE game_id = ?", (game,))
            assert steps.fetchone() == (referee_state["version"], referee_state["version"], referee_state["drawn"]), (
                "a post was half applied"
            )
        # The bot would rightly slow a real crash loop down.
        database.execute("DELETE FROM meta WHERE key = 'unfinished_runs'")
        return len(applied), database.execute("SELECT count(*) FROM owed").fetchone()[0]


def unreported(path, discord):
    """Steps that no message in their channel covers."""
    covered = set()
    for call in discord.sends:
        if found := re.search(r"-# Steps? (\d+)(?:–(\d+))?", call.message["content"]):
            steps = range(int(found[1]), int(found[2] or found[1]) + 1)
            covered |= {(int(call.path.split("/")[2]), step) for step in steps}
    with closing(sqlite3.connect(path)) as database:
        steps = "SELECT channel_id, number, coalesce(packed_record, steps.record) FROM steps JOIN games ON id = game_id"
        return {row[:2] for row in database.execute(steps) if json.loads(record_json(row[2]))["told"]} - covered


async def seat_players(game_service, seats):
    for seat in seats:
        if not seat or await next_order(game_service, seat["record_id"]) is None:
            channel = next(CHANNELS)
            seat |= {
                "channel": channel,
                "record_id": await begin(game_service, "ghost-front", guild=GUILD, channel=channel, user=channel),
            }


async def main(kills):
    rng, confirmed, seats, caught_owing = Random(0), set(), [{} for _ in range(AT_ONCE)], 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "veilpost.db"
        async with Loopback() as discord, service(path) as game_service:
            for _ in range(kills):
                await seat_players(game_service, seats)
                process = await discord.spawn(path)
                await discord.connected()
                players = [asyncio.create_task(keep_posting(discord, game_service, seat, confirmed)) for seat in seats]
                calls = len(discord.sends)
                await discord.until(lambda calls=calls: len(discord.sends) > calls)
                await asyncio.sleep(rng.uniform(0, LONGEST_LIFE))
                process.kill()
                await process.wait()
                for player in players:
                    player.cancel()
                await discord.disconnected()
                caught_owing += audit(path, confirmed)[1] > 0
            process = await discord.spawn(path)
            async with asyncio.timeout(120):
                while audit(path, confirmed)[1]:  # noqa: ASYNC110 (only the database can say)
                    await asyncio.sleep(1)
            process.terminate()
            await process.wait()
            missing = unreported(path, discord)
            assert not missing, f"never reported: {sorted(missing)}"
            repeats = len(discord.sends) - len({call.message["nonce"] for call in discord.sends})
            print(f"{kills} kills, {caught_owing} of them with a message owed; {audit(path, confirmed)[0]} actions")
            print(
                f"None lost, half applied or applied twice. Every step was reported; {repeats} sends repeated a nonce"
            )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
