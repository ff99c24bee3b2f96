"""Process-wide settings that keep a busy bot quick to answer, and small."""

import ctypes
import gc
import platform
import sys
from functools import partial
from pathlib import Path

from renderers.pictures.shelf import TERRAIN
from renderers.pictures.studio import STUDIO

_MEGABYTE = 2**20
_SWITCH_SECONDS = 0.002
_COLLECT_AFTER = 5_000, 5, 4
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune(database: Path, cache_mb: int) -> None:
    prepare = partial(_prepare_to_draw, database.with_name(f"{database.name}.terrain"), cache_mb)
    # In this process too, which draws whatever the other cannot.
    prepare()
    STUDIO.open(prepare)
    # The event loop gives up the interpreter at every socket call, and by default then waits 5 ms behind a rule.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # A post makes thousands of short-lived objects, which need not be looked at 700 at a time.
    gc.set_threshold(*_COLLECT_AFTER)


def _prepare_to_draw(terrain: Path, cache_mb: int) -> None:
    TERRAIN.open(terrain, cache_mb * _MEGABYTE)
    if platform.libc_ver()[0] == "glibc":
        _tame_the_heap()


def _tame_the_heap() -> None:
    """Left alone, each thread gets a heap, and each heap grows to hold the largest picture and never shrinks."""
    mallopt = ctypes.CDLL(None).mallopt
    mallopt(_M_ARENA_MAX, 1)
    mallopt(_M_MMAP_THRESHOLD, 2 * _MEGABYTE)
    mallopt(_M_TRIM_THRESHOLD, 8 * _MEGABYTE)
