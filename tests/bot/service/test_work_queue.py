"""A busy bot admits so many games at once, and works on keys before reports."""

import asyncio
import threading

import pytest

from bot.service.common import work_queue as rota_module
from bot.service.common.work_queue import WorkQueue

NEVER = 3600


@pytest.fixture
def work_queue(monkeypatch):
    for name, value in {"_POSTS_AT_ONCE": 2, "_LONGEST_POST": NEVER, "_LONGEST_THOUGHT": NEVER}.items():
        monkeypatch.setattr(rota_module, name, value)
    monkeypatch.setattr("bot.service.common.timed_semaphore.monotonic", lambda: 0)
    return WorkQueue(None)


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


async def test_a_flurry_in_one_game_takes_one_place_and_a_waiting_games_posts_keep_their_order(work_queue):
    begun, finish = [], asyncio.Event()

    async def post(record_id, name):
        async with work_queue.post(record_id):
            begun.append(name)
            await finish.wait()

    posts = [(1, "a1"), (1, "a2"), (1, "a3"), (2, "b"), (3, "c1"), (3, "c2")]
    everything = asyncio.gather(*(post(*each) for each in posts))
    await settle()
    assert begun == ["a1", "a2", "a3", "b"]
    finish.set()
    await everything
    assert begun[4:] == ["c1", "c2"]


async def test_a_key_goes_before_a_report_that_was_waiting_and_a_long_wait_is_felt(work_queue, monkeypatch):
    done, release = [], threading.Event()
    everything = asyncio.gather(
        work_queue.think(release.wait),
        work_queue.think(lambda: done.append("report")),
        work_queue.think(lambda: done.append("key"), urgent=True),
    )
    await settle()
    felt = []
    for waited in (0, 0.1, 1):
        monkeypatch.setattr("bot.service.common.timed_semaphore.monotonic", lambda waited=waited: waited)
        felt.append((work_queue.pressed, work_queue.behind))
    release.set()
    await everything
    assert (done, felt) == (["key", "report"], [(False, False), (True, False), (True, True)])
