"""Keeping drawn images for reuse, within a fixed amount of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from hashlib import blake2b
from threading import Lock
from typing import ParamSpec

from PIL import Image
from pydantic import BaseModel

P = ParamSpec("P")

_MEGABYTE = 2**20
_ENTRY_OVERHEAD = 1024


class ImageCache:
    """Drops the least recently used images past `limit` bytes. Its images are shared: copy one before changing it."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.size = 0
        self._images: OrderedDict[Hashable, Image.Image] = OrderedDict()
        self._lock = Lock()

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose image depends only on the values of its arguments."""

        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
            key = draw, *map(_compact, args), *((name, _compact(value)) for name, value in kwargs.items())
            with self._lock:
                if (image := self._images.get(key)) is not None:
                    self._images.move_to_end(key)
                    return image
            # Drawn outside the lock: two threads may then draw the same thing, but neither holds up the rest.
            image = draw(*args, **kwargs)
            self._store(key, image)
            return image

        return cached

    def clear(self) -> None:
        with self._lock:
            self._images.clear()
            self.size = 0

    def _store(self, key: Hashable, image: Image.Image) -> None:
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self.size += _cost(image)
            while self.size > self.limit:
                self.size -= _cost(self._images.popitem(last=False)[1])


def _compact(argument: object) -> object:
    """Uploads and boards are keyed by digest, so that keys take no memory to speak of."""
    if isinstance(argument, BaseModel):
        argument = argument.model_dump_json().encode()
    return blake2b(argument, digest_size=16).digest() if isinstance(argument, bytes) else argument


def _cost(image: Image.Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _ENTRY_OVERHEAD


LAYERS = ImageCache(7 * _MEGABYTE)
"""The ground and terrain of the last board drawn."""
SPRITES = ImageCache(14 * _MEGABYTE)
"""Tokens, badges, portraits, stencils and lines of text."""
