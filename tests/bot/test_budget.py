"""The limit on one piece of work. Each runaway here would never end by itself."""

import asyncio
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event

import pytest

from bot import budget
from bot.budget import BotStopping, TookTooLong, Workers, may_play_on, within

SHORT = 0.02


def spin():
    while True:
        pass


def stubborn():
    while True:
        with suppress(Exception):
            spin()


def swallows_everything_once():
    with suppress(BaseException):
        spin()
    spin()


def swallows_it_and_returns():
    with suppress(BaseException):
        spin()


def disguises_it():
    try:
        spin()
    except BaseException as error:
        raise ValueError from error


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass
    return "done"


def test_work_that_was_interrupted_gives_no_result():
    with pytest.raises(TookTooLong):
        within(SHORT, swallows_it_and_returns)


@pytest.mark.parametrize("work", [spin, stubborn, swallows_everything_once, disguises_it])
def test_a_runaway_is_abandoned_whatever_it_catches(work, caplog):
    with pytest.raises(TookTooLong):
        within(SHORT, work)
    assert work.__name__ in caplog.text
    assert burn(0.12) == "done"


def test_a_system_with_no_thread_clocks_abandons_it_too(monkeypatch):
    monkeypatch.delattr(time, "pthread_getcpuclockid", raising=False)
    with pytest.raises(TookTooLong):
        within(SHORT, spin)


def test_a_profiled_thread_runs_on_afterwards():
    """Withdrawing an interruption would hang it in Python 3.11."""
    script = """
import sys
from bot.budget import TookTooLong, within
try:
    within(0.01, lambda: any(False for _ in iter(int, 1)))
except TookTooLong:
    sys.setprofile(lambda *_: None)
    (lambda: print("ran"))()
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60, check=True).stdout == b"ran\n"
    )


def test_results_and_errors_pass_through():
    assert within(SHORT, lambda: 7) == 7
    with pytest.raises(ZeroDivisionError):
        within(SHORT, lambda: 1 / 0)


def test_waiting_costs_nothing():
    assert within(SHORT, lambda: Event().wait(0.3)) is False


def test_inner_work_has_a_limit_of_its_own():
    def outer():
        with pytest.raises(TookTooLong):
            within(SHORT, spin)
        return within(10, lambda: burn(0.4))

    assert within(0.2, outer) == "done"


def test_play_pauses_and_a_loop_that_will_not_is_abandoned(monkeypatch):
    monkeypatch.setattr(budget, "PLAY_SECONDS", 0.3)

    def steps():
        while may_play_on():
            pass
        return "paused"

    def deaf():
        while True:
            may_play_on()

    assert within(0.2, steps) == "paused"
    with pytest.raises(TookTooLong):
        within(0.2, deaf)


def test_closing_the_pool_ends_even_unlimited_work():
    with Workers() as pool:
        futures = [pool.submit(stubborn), pool.submit(within, budget.UNLIMITED, stubborn)]
    assert [type(future.exception()) for future in futures] == [BotStopping, BotStopping]


async def test_a_task_is_charged_only_while_it_holds_the_loop(monkeypatch):
    monkeypatch.setattr(budget, "LOOP_SECONDS", SHORT)

    async def other():
        return burn(0.2)

    with budget.guarding_the_loop():
        assert await asyncio.create_task(other()) == "done"
    with pytest.raises(TookTooLong), budget.guarding_the_loop():
        stubborn()
