"""Process-wide settings that keep a busy bot quick to answer, and small."""

import ctypes
import gc
import os
import platform
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from renderers.pictures.disk_cache import TERRAIN
from renderers.pictures.render_process import RENDER_PROCESS

_MEGABYTE = 2**20
_DRAWING_NICENESS = 5
_SWITCH_SECONDS = 0.002
_COLLECT_AFTER = 12_000, 3, 6
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


class _Heap(NamedTuple):
    largest_block_mb: int
    spare_mb: int


_BOT_HEAP = _Heap(largest_block_mb=2, spare_mb=4)
_DRAWING_HEAP = _Heap(largest_block_mb=32, spare_mb=64)
"""Each picture reuses the memory of the last, since fresh pages cost more than copying a board into them."""


def tune(database: Path, cache_mb: int) -> None:
    prepare = partial(_prepare_to_draw, database.with_name(f"{database.name}.terrain"), cache_mb)
    # In this process too, which draws whatever the other cannot.
    prepare(_BOT_HEAP)
    RENDER_PROCESS.open(partial(_in_the_background, partial(prepare, _DRAWING_HEAP)))
    # The event loop gives up the interpreter at every socket call, and by default then waits 5 ms behind a rule.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A post makes thousands of short-lived objects, which need not be looked at 700 at a time.
    gc.set_threshold(*_COLLECT_AFTER)


def _in_the_background(prepare: Callable[[], None]) -> None:
    """Lowers the render process's priority, then calls `prepare`.

    On a crowded machine a picture can wait, and somebody who is typing cannot.
    """
    if sys.platform != "win32":
        os.nice(_DRAWING_NICENESS)
    prepare()


def _prepare_to_draw(terrain: Path, cache_mb: int, heap: _Heap) -> None:
    TERRAIN.open(terrain, cache_mb * _MEGABYTE)
    if platform.libc_ver()[0] == "glibc":
        _limit_heaps(heap)


def _limit_heaps(heap: _Heap) -> None:
    """Gives malloc one heap, which hands memory back.

    Left alone, each thread gets a heap, and each heap grows to hold the largest picture and never shrinks.
    """
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(_M_ARENA_MAX, 1)
    mallopt(_M_MMAP_THRESHOLD, heap.largest_block_mb * _MEGABYTE)
    mallopt(_M_TRIM_THRESHOLD, heap.spare_mb * _MEGABYTE)
