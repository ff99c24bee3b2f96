"""Users' portraits and maps, made safe to store and quick to draw."""

import math
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.WebPImagePlugin import WebPImageFile

from rules.core.model.refusals import OverLimit, Refusal

MAX_MEGABYTES = 8
MAX_MEGAPIXELS = 25
MAX_SIDE = 25_000
MAX_MEGAPIXELS_IN_FILE = 35
"""A map and 99 portraits, at the sizes that are stored, come to 30."""
MAP_MEGAPIXELS = {"PNG": 105, "JPEG": 105, "WEBP": 52}
"""Within a map file. Decoding WebP takes three times the memory."""
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")

Image.MAX_IMAGE_PIXELS = max(MAP_MEGAPIXELS.values()) * 10**6
"""Pillow would warn of pictures that are within the limits here."""

_METADATA = {"exif", "icc_profile", "xmp"}
_DECODING = threading.Lock()
"""The largest take hundreds of megabytes while they are open."""


class PictureTooHeavy(Refusal):
    megabytes: int


class PictureTooLarge(Refusal):
    megapixels: int


class UnreadablePicture(Refusal):
    formats: tuple[str, ...]


class DamagedPicture(Refusal):
    pass


def clean_upload(data: bytes, longest_side: int) -> bytes:
    """The picture as WebP: upright, in sRGB, no larger than `longest_side`, and stripped of all metadata."""
    with _DECODING, _opened(data) as upload:
        image = _normalised(upload, longest_side)
    return _as_webp(image)


def clean_map_picture(data: bytes, longest_side: int) -> tuple[bytes, tuple[int, int]]:
    """As `clean_upload`, for the far larger picture in a map file. Its size as it came follows."""
    with _DECODING, _decoder(data, MAP_MEGAPIXELS) as upload:
        size = upload.size
        upload.draft(None, (longest_side, longest_side))
        image = _normalised(_reduced(_pixels_of(upload), max(upload.size) // longest_side), longest_side)
    return _as_webp(image), size


def _pixels_of(upload: Image.Image) -> Image.Image:
    """An upload's pixels.

    Pillow's own loading of a WebP makes a fourth copy of it, which the largest leave no memory for.
    """
    if not isinstance(upload, WebPImageFile):
        return upload
    return Image.frombuffer(upload.rawmode, upload.size, upload._get_next()[0], "raw", upload.rawmode, 0, 1)


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """An image shrunk by a factor.

    It is done a strip at a time, since converting or resizing the whole would first copy it.
    """
    if factor < 2 or image.mode.startswith("I"):
        return image
    mode, step = "RGBA" if image.has_transparency_data else "RGB", 128 * factor
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(top + step, image.height)))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _as_webp(image: Image.Image) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "WEBP", quality=88, method=2)
    return buffer.getvalue()


def clean_uploads(pictures: Mapping[str, bytes], longest_side: int) -> dict[str, bytes]:
    """Cleans the pictures that came in one file. All are measured before any is decoded."""
    if sum(math.prod(_size(data)) for data in pictures.values()) > MAX_MEGAPIXELS_IN_FILE * 10**6:
        raise OverLimit("megapixels of pictures in a file", MAX_MEGAPIXELS_IN_FILE)
    return {
        name: data if _is_clean(data, longest_side) else clean_upload(data, longest_side)
        for name, data in pictures.items()
    }


def fitted(pictures: Mapping[str, bytes], most_bytes: int) -> dict[str, bytes]:
    """Stored pictures for one file. They shrink, all alike, only if it could not otherwise be sent and read back."""
    shrunk, scale = dict(pictures), 1.0
    while True:
        pixels = sum(math.prod(_size(data)) for data in shrunk.values())
        excess = max(sum(map(len, shrunk.values())) / most_bytes, pixels / (MAX_MEGAPIXELS_IN_FILE * 10**6))
        if excess <= 1 or pixels <= len(shrunk):
            return shrunk
        scale *= 0.95 / math.sqrt(excess)
        shrunk = {name: clean_upload(data, math.ceil(max(_size(data)) * scale)) for name, data in pictures.items()}


def _size(data: bytes) -> tuple[int, int]:
    with _opened(data) as upload:
        return upload.size


def _is_clean(data: bytes, longest_side: int) -> bool:
    """Whether it is as `clean_upload` leaves one. Cleaning it again would blur it, and store it a second time."""
    with _DECODING, _opened(data) as upload:
        plain = upload.format == "WEBP" and getattr(upload, "n_frames", 1) == 1 and not upload.info.keys() & _METADATA
        if not plain or max(upload.size) > longest_side or len(data) > 2 * math.prod(upload.size) + 1000:
            return False
        upload.load()
    return True


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise PictureTooHeavy(MAX_MEGABYTES)
    with _decoder(data, {}) as upload:
        yield upload


@contextmanager
def _decoder(data: bytes, larger: Mapping[str, int]) -> Iterator[Image.Image]:
    """Opens an upload, within the limit on its size.

    `larger` has the megapixels allowed to some formats in place of the usual.
    """
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as upload:
            megapixels = (
                MAX_MEGAPIXELS if upload.mode.startswith("I") else larger.get(upload.format or "", MAX_MEGAPIXELS)
            )
            if upload.width * upload.height > megapixels * 10**6:
                raise PictureTooLarge(megapixels)
            if max(upload.size) > MAX_SIDE:
                raise OverLimit("pixels along a picture's side", MAX_SIDE)
            yield upload
    except UnidentifiedImageError:
        raise UnreadablePicture(FORMATS) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise PictureTooLarge(max(larger.values(), default=MAX_MEGAPIXELS)) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise DamagedPicture from error


def _normalised(image: Image.Image, longest_side: int) -> Image.Image:
    profile = image.info.get("icc_profile")
    image.draft(None, (longest_side, longest_side))
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    elif image.mode not in ("RGB", "RGBA", "L", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(image, in_place=True)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    return (_in_srgb(image, profile, mode) if profile else image).convert(mode)


def _in_srgb(image: Image.Image, profile: bytes, mode: str) -> Image.Image:
    try:
        source, target = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(image, source, target, outputMode=mode) or image
    except (ImageCms.PyCMSError, OSError):
        # A broken colour profile is no reason to refuse a picture that can be read without it.
        return image
