"""Who goes next, and that nobody can keep the others waiting."""

import asyncio

import pytest

from bot.service.common.timed_semaphore import TimedSemaphore

NEVER = 3600


class Queue:
    def __init__(self, places=1, longest_turn=NEVER):
        self.semaphore = TimedSemaphore(places, longest_turn)
        self.entered, self.tasks, self._done = [], {}, {}

    async def join(self, name, patience=0):
        self._done[name] = asyncio.Event()
        self.tasks[name] = asyncio.create_task(self._take_turn(name, patience))
        await settle()

    async def finish(self, *names):
        for name in names:
            self._done[name].set()
        await settle()

    async def _take_turn(self, name, patience):
        async with self.semaphore.turn(patience):
            self.entered.append(name)
            await self._done[name].wait()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_only_so_many_go_at_once_and_in_the_order_that_they_came():
    queue = Queue(places=2)
    for name in "abcd":
        await queue.join(name)
    assert queue.entered == ["a", "b"]
    await queue.finish("b")
    assert queue.entered == ["a", "b", "c"]
    await queue.finish(*"acd")


@pytest.mark.parametrize(("waited", "first"), [(1, "hasty"), (3, "patient")])
async def test_the_patient_are_overtaken_only_while_their_patience_lasts(monkeypatch, waited, first):
    now, queue = [0], Queue()
    monkeypatch.setattr("bot.service.common.timed_semaphore.monotonic", lambda: now[0])
    await queue.join("inside")
    await queue.join("patient", patience=2)
    now[0] = waited
    await queue.join("hasty")
    await queue.finish("inside")
    assert queue.entered == ["inside", first]
    await queue.finish("patient", "hasty")


async def test_a_long_turn_goes_on_but_gives_up_its_place():
    queue = Queue(longest_turn=0.02)
    for name in "ab":
        await queue.join(name)
    await queue.finish("b")
    await asyncio.wait_for(queue.tasks["b"], 60)
    assert (queue.entered, queue.tasks["a"].done()) == (["a", "b"], False)
    await queue.finish("a")


@pytest.mark.parametrize(("cancelled", "entered"), [("a", "ab"), ("b", "a"), ("ab", "ac"), ("ba", "ac")])
async def test_giving_up_in_line_or_inside_loses_no_place_and_makes_none(cancelled, entered):
    queue = Queue()
    for name in "abc":
        await queue.join(name)
    for name in cancelled:
        queue.tasks[name].cancel()
    await settle()
    assert queue.entered == list(entered)
    await queue.finish(*"abc")
    assert queue.entered[-1] == "c"


async def test_a_turn_that_fails_frees_its_place():
    queue = Queue()
    with pytest.raises(ZeroDivisionError):
        async with queue.semaphore.turn():
            raise ZeroDivisionError
    await queue.join("a")
    assert queue.entered == ["a"]
    await queue.finish("a")
