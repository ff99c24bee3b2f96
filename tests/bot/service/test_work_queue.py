"""A busy bot admits so many games at once, and works on keys before reports."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot.service.common import work_queue as module
from bot.service.common.notices import TooBusy
from bot.service.common.work_queue import WorkQueue

NEVER = 3600


@pytest.fixture
def work_queue(monkeypatch):
    for name, value in {"_POSTS_AT_ONCE": 2, "_LONGEST_POST": NEVER, "_LONGEST_JOB": NEVER}.items():
        monkeypatch.setattr(module, name, value)
    monkeypatch.setattr("bot.service.common.timed_semaphore.monotonic", lambda: 0)
    return WorkQueue(SimpleNamespace(changed_by_this_task=False))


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


async def test_a_key_goes_before_a_report_that_was_waiting(work_queue):
    done, release = [], threading.Event()
    everything = asyncio.gather(
        work_queue.run(release.wait),
        work_queue.run(lambda: done.append("report")),
        work_queue.run(lambda: done.append("key"), urgent=True),
    )
    await settle()
    release.set()
    await everything
    assert done == ["key", "report"]


async def test_the_queue_is_bounded_for_each_game_and_for_all_and_empties_again(work_queue, monkeypatch):
    monkeypatch.setattr(module, "MOST_POSTS", 4)
    monkeypatch.setattr(module, "MOST_POSTS_IN_A_GAME", 2)
    finish = asyncio.Event()

    async def post(record_id):
        async with work_queue.post(record_id):
            await finish.wait()

    for _ in range(2):
        finish.clear()
        everything = asyncio.gather(*map(post, [1, 1, 1, 2, 3, 4]), return_exceptions=True)
        await settle()
        finish.set()
        assert [isinstance(each, TooBusy) for each in await everything] == [False, False, True, False, False, True]
