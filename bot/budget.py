"""A limit on the processor time of each piece of work, so that no runaway loop can hold up the bot.

A watchdog thread reads each working thread's own CPU clock, which waiting for a busy machine does not move, and raises
an exception inside one that is past its limit. The work itself pays nothing, and needs to know nothing.
"""

import asyncio
import ctypes
import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Any, ParamSpec, TypeVar

from rules.core.model.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")

WORK_SECONDS = 10.0
"""For anything sent to a thread, unless it asks for another limit. Automatic play has this for each step."""
PLAY_SECONDS = 5.0
"""After this, automatic play stops between two steps, and carries on in another post."""
LIST_SECONDS = 3.0
"""For an autocomplete list or a seat's buttons, which can be done without."""
FORM_SECONDS = 2.0
"""For what a form suggests. Discord opens no form that takes three seconds to arrive."""
LOOP_SECONDS = 3.0
"""For a command on the event loop, where nothing should take more than milliseconds."""
TRIAL_SECONDS = 60.0
FILE_SECONDS = 120.0
UNLIMITED = inf

_SECONDS_WHEN_STOPPING = 0.05
_TICK_SECONDS = 0.05
_THREADS = 64
"""Started as they are needed. There are enough that quick work never queues behind work that will be abandoned."""
_FRAMES_LOGGED = 12

log = logging.getLogger(__name__)


class TookTooLong(Refusal):
    seconds: float


class BotStopping(Refusal):
    pass


class _Interrupt(BaseException):
    """Stops work that is past its budget.

    No `except Exception` catches it, and it is raised again at every tick until the work has ended.
    """


def _own_clock() -> int | None:
    """This thread's CPU clock, or None on Windows and macOS, which do not let one thread read another's."""
    find = getattr(time, "pthread_getcpuclockid", None)
    return find(threading.get_ident()) if find else None


@dataclass(eq=False)
class _Meter:
    seconds: float
    spent: float = 0
    renewed_at: float = 0
    struck: bool = False


@dataclass(eq=False)
class _Watched:
    """A thread, or one task on the thread of an event loop."""

    meter: _Meter | None = None
    task: "asyncio.Task[Any] | None" = None
    pool: "Workers | None" = None
    thread: int = field(default_factory=threading.get_ident)
    clock: int | None = field(default_factory=_own_clock)
    last_reading: float | None = None

    @property
    def running(self) -> bool:
        return self.task is None or asyncio.current_task(self.task.get_loop()) is self.task

    @property
    def stopping(self) -> bool:
        return self.pool is not None and self.pool.stopping

    def charge(self, sharers: int) -> _Meter | None:
        """Adds the time since the last tick. Where threads have no clocks, they share the process's equally."""
        meter, last = self.meter, self.last_reading
        if meter is None:
            return None
        if not self.running:
            # A task is charged only for a stretch in which it never gave way.
            meter.spent, self.last_reading = 0, None
            return None
        self.last_reading = time.process_time() if self.clock is None else time.clock_gettime(self.clock)
        if last is not None:
            meter.spent += (self.last_reading - last) / (sharers if self.clock is None else 1)
        return meter


def _interrupt(thread: int) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Interrupt))


def _take_pending() -> None:
    """Does nothing, so that a pending interruption is raised here.

    Calling any function raises an interruption that is on its way.

    Withdrawing it instead leaves a flag set in Python 3.11, which hangs a thread that is being profiled or traced.
    """


class _Watchdog:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self._watched: set[_Watched] = set()
        self._wanted = threading.Event()
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, watched: _Watched) -> Iterator[None]:
        with self.lock:
            self._watched.add(watched)
            if not self._wanted.is_set():
                self._wanted.set()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)
                self._thread.start()
        try:
            yield
        finally:
            watched.meter = None
            with self.lock:
                self._watched.discard(watched)

    def _run(self) -> None:
        while self._wanted.wait():
            time.sleep(_TICK_SECONDS)
            with self.lock:
                self._tick()

    def _tick(self) -> None:
        if not self._watched:
            self._wanted.clear()
        sharers = max(1, sum(watched.running for watched in self._watched))
        for watched in self._watched:
            if meter := watched.charge(sharers):
                limit = _SECONDS_WHEN_STOPPING if watched.stopping else meter.renewed_at + meter.seconds
                if meter.spent > limit and watched.running:
                    meter.struck = True
                    _interrupt(watched.thread)
                    if watched.task:
                        # A second blow while it unwinds might land in the event loop itself.
                        meter.spent = 0


class _ThisThread(threading.local):
    watched: _Watched | None = None


_WATCHDOG, _HERE = _Watchdog(), _ThisThread()


def within(seconds: float, work: Callable[[], T]) -> T:
    """Does the work, or raises `TookTooLong`. Inside other work, its time counts against this limit alone."""
    if (watched := _HERE.watched) is None:
        return _watch(None, seconds, work)
    outer, meter = watched.meter, _Meter(seconds)
    try:
        try:
            watched.meter = meter
            result = work()
        finally:
            # First, since until this is done the watchdog may strike again.
            watched.meter = outer
            with _WATCHDOG.lock:
                _take_pending()
        # If something swallowed the interruption, the result may lack whatever was then being worked out.
        if meter.struck:
            raise _Interrupt
        return result
    except BaseException as error:
        # A library may have wrapped the interruption in an error of its own.
        if not (meter.struck or isinstance(error, _Interrupt)):
            raise
        if outer and (watched.stopping or not meter.struck):
            outer.struck = True
            raise _Interrupt from None
        _note_where(error)
    # Outside the handler, so that the refusal keeps none of the work's memory.
    raise BotStopping if watched.stopping else TookTooLong(seconds)


def _watch(pool: "Workers | None", seconds: float, work: Callable[[], T]) -> T:
    _HERE.watched = watched = _Watched(pool=pool)
    try:
        with _WATCHDOG.watching(watched):
            return within(seconds, work)
    finally:
        _HERE.watched = None


def _note_where(error: BaseException) -> None:
    frames = traceback.extract_tb(error.__traceback__, limit=-_FRAMES_LOGGED)
    where = " > ".join(f"{each.name} ({each.filename}:{each.lineno})" for each in frames)
    log.warning("Work was abandoned in %s", where)


def may_play_on() -> bool:
    """Whether automatic play has time for another step. The next step, or the storing of these, gets a whole budget."""
    meter = _HERE.watched.meter if _HERE.watched else None
    if meter is None:
        return True
    going_on = meter.spent < PLAY_SECONDS
    # Past the pause it is renewed only once, so that a loop which ignores the answer still ends.
    if meter.renewed_at < PLAY_SECONDS:
        meter.renewed_at = meter.spent
    return going_on


@contextmanager
def guarding_the_loop() -> Iterator[None]:
    """Gives tasks on the event loop a budget too: a last resort, for rules that a command runs without a thread."""
    task = None
    with suppress(RuntimeError):
        task = asyncio.current_task()
    if task is None:
        yield
        return
    try:
        with _WATCHDOG.watching(_Watched(_Meter(LOOP_SECONDS), task)):
            yield
    except _Interrupt as error:
        _note_where(error)
        raise TookTooLong(LOOP_SECONDS) from None


class Workers(ThreadPoolExecutor):
    """The event loop's default executor, so that every `asyncio.to_thread` has a budget."""

    def __init__(self, _bot: object = None) -> None:
        super().__init__(_THREADS, "worker")
        self.stopping = False
        """Once it is set, all but the quickest work is abandoned with `BotStopping`."""

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(_watch, self, WORK_SECONDS, partial(work, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self.stopping = True
        super().shutdown(wait, cancel_futures=cancel_futures)
