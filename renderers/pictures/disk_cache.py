"""Painted terrain kept on disk.

A game played by post is drawn a few times a day, by when memory has long forgotten its board. Reading the terrain back
is many times quicker than painting it again.
"""

import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from itertools import count
from pathlib import Path
from threading import get_ident

from PIL import Image

_QUALITY = 88
_WRITES_BETWEEN_TRIMS = 50
_LEFT_FREE = 2**30
"""The database needs the disk more than pictures do."""

log = logging.getLogger(__name__)


class DiskCache:
    """A cache of images in a folder, which keeps nothing until it is opened.

    Any of its files may be lost or deleted at any time.
    """

    def __init__(self) -> None:
        self._folder = Path()
        self._limit = 0
        self._writes = count()

    def open(self, folder: Path, limit: int) -> None:
        """Starts keeping images in a folder.

        Past `limit` bytes, the pictures that were used longest ago are deleted.
        """
        self._folder, self._limit, self._writes = folder, limit, count()

    def fetch(self, key: str, paint: Callable[[], Image.Image]) -> Image.Image:
        if not self._limit:
            return paint()
        path = self._folder / f"{blake2b(key.encode(), digest_size=16).hexdigest()}.jpg"
        with suppress(OSError), Image.open(path, formats=["JPEG"]) as stored:
            stored.load()
            path.touch()
            return stored
        image = paint()
        try:
            self._store(path, image)
        except OSError as error:
            log.warning("Terrain could not be kept: %s", error)
        return image

    def _store(self, path: Path, image: Image.Image) -> None:
        self._folder.mkdir(exist_ok=True)
        if shutil.disk_usage(self._folder).free < _LEFT_FREE:
            return
        partial = path.with_suffix(f".{get_ident()}")
        image.save(partial, "JPEG", quality=_QUALITY)
        partial.replace(path)
        if next(self._writes) % _WRITES_BETWEEN_TRIMS == 0:
            self._trim()

    def _trim(self) -> None:
        kept = 0
        for path, facts in sorted(((p, p.stat()) for p in self._folder.iterdir()), key=lambda pair: -pair[1].st_mtime):
            kept += facts.st_size
            if kept > self._limit:
                path.unlink(missing_ok=True)


TERRAIN = DiskCache()
