"""Writing an animated WebP a frame at a time, each holding only the blocks that changed.

Pillow's own writer needs every frame in memory at once, and cannot say how large the file has grown. It still encodes
each frame here. The container is that of RFC 9649.
"""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image, ImageChops

_BLOCK = 16
"""The codec's own block. A patch that is cut along these leaves no seam."""
_ANIMATED_WITH_ALPHA = 0x12
_ANY_CHANGE = [0] + [255] * 255
_FILE_HEADER = 12


class AnimatedWebP:
    def __init__(self, size: tuple[int, int], quality: int) -> None:
        self._size, self.quality = size, quality
        self._shown: Image.Image | None = None
        self._frames: list[tuple[bytes, bytes]] = []
        self._durations: list[int] = []
        self.bytes_used = 0

    def add(self, image: Image.Image, milliseconds: int) -> None:
        """Shows an RGB image next, which the caller must not change afterwards."""
        changed = self._changed_part(image)
        self._shown = image
        if changed is None:
            self._durations[-1] += milliseconds
            return
        patch, (left, top) = changed
        buffer = BytesIO()
        patch.save(buffer, "WEBP", quality=self.quality, method=0)
        data = b"".join(chunk for chunk in _chunks(buffer.getvalue()) if chunk.startswith((b"ALPH", b"VP8 ")))
        self._frames.append((_numbers(left // 2, top // 2, patch.width - 1, patch.height - 1), data))
        self._durations.append(milliseconds)
        self.bytes_used += len(data)

    def finish(self) -> bytes:
        width, height = self._size
        chunks = [
            _chunk(b"VP8X", bytes([_ANIMATED_WITH_ALPHA, 0, 0, 0]) + _numbers(width - 1, height - 1)),
            # No background colour, and no end to the looping.
            _chunk(b"ANIM", bytes(6)),
            # The zero asks for each to be blended over the last.
            *(
                _chunk(b"ANMF", place + _numbers(duration) + b"\0" + data)
                for (place, data), duration in zip(self._frames, self._durations, strict=True)
            ),
        ]
        return _chunk(b"RIFF", b"WEBP" + b"".join(chunks))

    def _changed_part(self, image: Image.Image) -> tuple[Image.Image, tuple[int, int]] | None:
        if self._shown is None:
            return image, (0, 0)
        difference = ImageChops.difference(image, self._shown)
        if (box := difference.getbbox()) is None:
            return None
        left, top = (side // _BLOCK * _BLOCK for side in box[:2])
        box = (
            left,
            top,
            min(image.width, -(-box[2] // _BLOCK) * _BLOCK),
            min(image.height, -(-box[3] // _BLOCK) * _BLOCK),
        )
        patch = image.crop(box)
        # One changed pixel in a block of 256 still averages to 1.
        blocks = difference.crop(box).convert("L").point(_ANY_CHANGE).reduce(_BLOCK).point(_ANY_CHANGE)
        mask = blocks.resize((blocks.width * _BLOCK, blocks.height * _BLOCK), Image.Resampling.NEAREST)
        patch.putalpha(mask.crop((0, 0, *patch.size)))
        return patch, (left, top)


def _numbers(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + len(data).to_bytes(4, "little") + data + bytes(len(data) % 2)


def _chunks(file: bytes) -> Iterator[bytes]:
    start = _FILE_HEADER
    while start < len(file):
        length = int.from_bytes(file[start + 4 : start + 8], "little")
        end = start + 8 + length + length % 2
        yield file[start:end]
        start = end
