"""Keeping drawn images for reuse, within a fixed amount of memory."""

from collections.abc import Callable, Hashable
from hashlib import blake2b
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from PIL import Image
from pydantic import BaseModel

P = ParamSpec("P")

_MEGABYTE = 2**20
_ENTRY_OVERHEAD = 1024


class ImageCache:
    """A cache that drops the least recently used images past `limit` bytes.

    Its images are shared: copy one before changing it.
    """

    def __init__(self, limit: int) -> None:
        self._images = LRUCache[Hashable, Image.Image](limit, _cost)
        self._lock = Lock()

    @property
    def size(self) -> float:
        return self._images.currsize

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose image depends only on the values of its arguments."""

        def key(*args: object, **kwargs: object) -> Hashable:
            return draw, *map(_compact, args), *((name, _compact(value)) for name, value in kwargs.items())

        # It draws outside the lock: two threads may then draw the same thing, but neither holds up the rest.
        return cached(self._images, key, self._lock)(draw)

    def clear(self) -> None:
        with self._lock:
            self._images.clear()


def _compact(argument: object) -> object:
    """An argument as a cache key. Uploads and boards are keyed by digest, so that keys take no memory to speak of."""
    if isinstance(argument, BaseModel):
        argument = argument.model_dump_json().encode()
    return blake2b(argument, digest_size=16).digest() if isinstance(argument, bytes) else argument


def _cost(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _ENTRY_OVERHEAD


LAYERS = ImageCache(7 * _MEGABYTE)
"""The ground and terrain of the last board drawn."""
GROUNDS = ImageCache(11 * _MEGABYTE)
"""The bare ground of the last two kinds of board painted."""
SPRITES = ImageCache(14 * _MEGABYTE)
"""Tokens, badges, portraits, stencils and lines of text."""
