"""Painted terrain, and the places for its captions, kept on disk.

A game played by post is drawn a few times a day, by when memory has long forgotten its board. Reading the terrain back
is many times quicker than painting it again.
"""

import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b
from itertools import count
from pathlib import Path
from threading import get_ident
from typing import Generic, TypeVar

from PIL import Image

T = TypeVar("T")

_QUALITY = 88
_DRAWING_CODE = Path(__file__).parent
_WRITES_BETWEEN_TRIMS = 50
_LEFT_FREE = 2**30
"""The database needs the disk more than pictures do."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FileType(Generic[T]):
    """How one kind of thing is kept. `read` raises `OSError` or `ValueError` if the file is damaged."""

    suffix: str
    read: Callable[[Path], T]
    write: Callable[[Path, T], object]


def _read_jpeg(path: Path) -> Image.Image:
    with Image.open(path, formats=["JPEG"]) as stored:
        stored.load()
        return stored


JPEG = FileType[Image.Image](".jpg", _read_jpeg, lambda path, image: image.save(path, "JPEG", quality=_QUALITY))


class DiskCache:
    """A cache in a folder, which keeps nothing until it is opened.

    Any of its files may be lost or deleted at any time.
    """

    def __init__(self) -> None:
        self._folder = Path()
        self._limit = 0
        self._edition = b""
        self._writes = count()

    def open(self, folder: Path, limit: int) -> None:
        """Starts keeping files in a folder.

        Past `limit` bytes, the files that were used longest ago are deleted.
        """
        self._folder, self._limit, self._writes = folder, limit, count()
        self._edition = _drawing_code_digest()

    def fetch(self, key: str, make: Callable[[], T], file_type: FileType[T]) -> T:
        if not self._limit:
            return make()
        path = self._folder / (blake2b(self._edition + key.encode(), digest_size=16).hexdigest() + file_type.suffix)
        with suppress(OSError, ValueError):
            stored = file_type.read(path)
            path.touch()
            return stored
        made = make()
        try:
            self._store(path, made, file_type)
        except OSError as error:
            log.warning("Terrain could not be kept: %s", error)
        return made

    def _store(self, path: Path, made: T, file_type: FileType[T]) -> None:
        self._folder.mkdir(exist_ok=True)
        if shutil.disk_usage(self._folder).free < _LEFT_FREE:
            return
        partial = path.with_suffix(f".{get_ident()}")
        file_type.write(partial, made)
        partial.replace(path)
        if next(self._writes) % _WRITES_BETWEEN_TRIMS == 0:
            self._trim()

    def _trim(self) -> None:
        kept = 0
        for path, facts in sorted(((p, p.stat()) for p in self._folder.iterdir()), key=lambda pair: -pair[1].st_mtime):
            kept += facts.st_size
            if kept > self._limit:
                path.unlink(missing_ok=True)


def _drawing_code_digest() -> bytes:
    """Part of every key, so that a release which draws differently never reads an earlier one's files."""
    return blake2b(b"".join(path.read_bytes() for path in sorted(_DRAWING_CODE.rglob("*.py")))).digest()


TERRAIN = DiskCache()
