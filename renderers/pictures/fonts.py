"""Typefaces, and which of them can show a given text."""

import unicodedata
from enum import StrEnum
from functools import cache, lru_cache

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from data.fonts import font_path


class Face(StrEnum):
    REGULAR = "FiraSansCondensed-Regular.ttf"
    BOLD = "FiraSansCondensed-Bold.ttf"
    SERIF = "Vollkorn.ttf"


_SERIF_WEIGHT = 700
_PROBE_SIZE = 16
_NEVER_A_GLYPH = "\U0010ffff"

# Pillow looks for these in the system's font folders: Linux first, then macOS and Windows.
SYSTEM_FONTS = (
    "DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "wqy-zenhei.ttc", "DroidSansFallbackFull.ttf",
    "NotoSansArabic-Regular.ttf", "NotoSansHebrew-Regular.ttf", "NotoSansDevanagari-Regular.ttf",
    "NotoSansThai-Regular.ttf", "FreeSerif.ttf", "Arial Unicode.ttf", "arial.ttf", "msyh.ttc", "malgun.ttf",
    "Nirmala.ttf",
)  # fmt: skip


def font(face: Face, size: int, text: str = "") -> FreeTypeFont:
    """`face` at `size` pixels, or another font if only that one can show `text`."""
    return _load(_file_for(text, face) or face, size)


def can_show(text: str) -> bool:
    """Whether any one font has all of it."""
    return _file_for(text, Face.REGULAR) is not None


def showable(text: str, fallback: str = "") -> str:
    """`text` on one line, without the symbols that no font has; or `fallback`, if that would lose letters."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    if _file_for(text, Face.REGULAR):
        return text
    plain = unicodedata.normalize("NFKC", text)
    words = "".join(char for char in plain if _is_writing(char) or has_glyph(Face.REGULAR, char)).strip()
    if words and _file_for(words, Face.REGULAR):
        return " ".join(words.split())
    if fallback:
        return showable(fallback)
    return " ".join("".join(char for char in words if has_glyph(Face.REGULAR, char)).split())


def _is_writing(char: str) -> bool:
    return unicodedata.category(char)[0] in "LNM" and "VARIATION SELECTOR" not in unicodedata.name(char, "")


def _file_for(text: str, face: Face) -> str | None:
    if text.isascii():
        return face
    chars = set(text)
    for file in (face, Face.REGULAR if face is Face.REGULAR else Face.BOLD):
        if all(has_glyph(file, char) for char in chars):
            return file
    return next((file for file in _installed(SYSTEM_FONTS) if all(has_glyph(file, char) for char in chars)), None)


@lru_cache(maxsize=8192)
def has_glyph(file: str, char: str) -> bool:
    probe = _load(file, _PROBE_SIZE, ImageFont.Layout.BASIC)
    return bytes(probe.getmask(char)) != bytes(probe.getmask(_NEVER_A_GLYPH))


@cache
def _installed(names: tuple[str, ...]) -> tuple[str, ...]:
    paths = []
    for name in names:
        try:
            paths.append(str(ImageFont.truetype(name).path))
        except OSError:
            continue
    return tuple(paths)


@lru_cache(maxsize=8)
def _load(file: str, size: int, layout: ImageFont.Layout | None = None) -> FreeTypeFont:
    """Loads a font. Few are cached: each size maps its file anew, and what is drawn with it is cached anyway."""
    loaded = ImageFont.truetype(font_path(file.value) if isinstance(file, Face) else file, size, layout_engine=layout)
    if file is Face.SERIF:
        loaded.set_variation_by_axes([_SERIF_WEIGHT])
    return loaded
