"""A finished image, ready to attach to a message."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

MAX_ALT = 1024
QUALITY = 80
_HURRIED_QUALITY = 60
"""JPEG makes larger files, and this keeps a full board near the size of its WebP."""

_hurried = ContextVar("hurried", default=False)
is_hurried = _hurried.get


@dataclass(frozen=True)
class Picture:
    """`name` is the attachment's file name, such as "board.webp". `alt` has at most `MAX_ALT` characters."""

    name: str
    data: bytes = field(repr=False)
    alt: str


@contextmanager
def hurrying(hurried: bool) -> Iterator[None]:
    """Hurried pictures are JPEG: a little rougher, but encoded several times as fast."""
    before = _hurried.set(hurried)
    try:
        yield
    finally:
        _hurried.reset(before)


def encode(image: Image.Image, name: str, alt: str, quality: int = QUALITY) -> Picture:
    """Encodes as WebP unless hurried, gives `name` the right suffix, and shortens `alt` to Discord's limit."""
    buffer = BytesIO()
    if is_hurried():
        suffix = ".jpg"
        image.save(buffer, "JPEG", quality=_HURRIED_QUALITY)
    else:
        suffix = ".webp"
        image.save(buffer, "WEBP", quality=quality, method=0)
    if len(alt) > MAX_ALT:
        alt = alt[: MAX_ALT - 1] + "…"
    return Picture(name.removesuffix(".webp") + suffix, buffer.getvalue(), alt)
