"""A finished image, ready to attach to a message."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

MAX_ALT = 1024
QUALITY = 80


@dataclass(frozen=True)
class Picture:
    """An image or other file to attach to a message.

    `name` is the attachment's file name, such as "board.webp". `alt` has at most `MAX_ALT` characters.
    """

    name: str
    data: bytes = field(repr=False)
    alt: str


def encode(image: Image.Image, name: str, alt: str, quality: int = QUALITY) -> Picture:
    """Encodes as WebP, gives `name` its suffix, and shortens `alt` to Discord's limit."""
    buffer = BytesIO()
    image.save(buffer, "WEBP", quality=quality, method=0)
    if len(alt) > MAX_ALT:
        alt = alt[: MAX_ALT - 1] + "…"
    return Picture(name.removesuffix(".webp") + ".webp", buffer.getvalue(), alt)
