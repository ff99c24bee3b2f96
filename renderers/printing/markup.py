"""Any text as the markup of a reportlab paragraph: never read as tags, and with no letter lost to the font."""

import base64
import unicodedata
from collections.abc import Iterator
from functools import cache
from html import escape
from io import BytesIO
from itertools import groupby

from PIL import Image, ImageDraw
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from data.fonts import font_path
from renderers.pictures.fonts import Face, can_show, font, has_glyph

REGULAR, BOLD = "Veilpost", "Veilpost-Bold"

_VIEWERS_FONTS = {"shift_jis": "HeiseiKakuGo-W5", "gb2312": "STSong-Light", "euc_kr": "HYGothic-Medium"}
"""The East Asian fonts that PDF viewers supply, each under an encoding of the letters that it has."""
_PIXELS = 96
_WIDEST_PICTURE = 190
_UNSEEN = ("Cc", "Cf", "Cs")


@cache
def register_fonts() -> None:
    for name, face in ((REGULAR, Face.REGULAR), (BOLD, Face.BOLD)):
        pdfmetrics.registerFont(TTFont(name, str(font_path(face.value))))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


def markup(text: str, size: float) -> str:
    """Text as a paragraph's markup. `size` is that of the paragraph's font."""
    text = " ".join(text.split())
    if text.isascii() and text.isprintable():
        return escape(text)
    letters = (each if has_glyph(Face.REGULAR, each) else unicodedata.normalize("NFKC", each) for each in _seen(text))
    return "".join(_foreign(run, size) if foreign else escape(run) for foreign, run in _runs("".join(letters)))


def _seen(text: str) -> Iterator[str]:
    for each in unicodedata.normalize("NFC", text):
        if unicodedata.category(each) not in _UNSEEN and "VARIATION SELECTOR" not in unicodedata.name(each, ""):
            yield each


def _runs(text: str) -> Iterator[tuple[bool, str]]:
    """Whether the font lacks each run. Words that are read from right to left stay together, to keep their order."""
    lacking = [not has_glyph(Face.REGULAR, each) for each in text]
    for index in range(1, len(text) - 1):
        lacking[index] |= text[index] == " " and all(map(_is_right_to_left, (text[index - 1], text[index + 1])))
    for (foreign, _), run in groupby(zip(lacking, text, strict=True), lambda pair: (pair[0], _is_symbol(pair[1]))):
        yield foreign, "".join(each for _, each in run)


def _is_right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in ("R", "AL")


def _is_symbol(letter: str) -> bool:
    return unicodedata.category(letter)[0] == "S"


def _foreign(run: str, size: float) -> str:
    """Markup for text that the font lacks.

    It is drawn as on the boards if this machine has a font for it, since reportlab neither joins nor reorders letters.
    """
    if can_show(run):
        wide = unicodedata.east_asian_width(run[0]) == "W"
        return "".join(_picture(part, size) for part in (run if wide else [run]))
    for encoding, name in _VIEWERS_FONTS.items():
        if not _is_symbol(run[0]) and run.encode(encoding, "ignore").decode(encoding) == run and _is_wide(run):
            if name not in pdfmetrics.getRegisteredFontNames():
                pdfmetrics.registerFont(UnicodeCIDFont(name))
            return f'<font name="{name}">{run}</font>'
    if len(run) > 1:
        return "".join(_foreign(each, size) for each in run)
    return f"[{unicodedata.name(run).lower()}]" if _is_symbol(run) else f"[U+{ord(run):04X}]"


def _is_wide(run: str) -> bool:
    return all(unicodedata.east_asian_width(each) in "WFA" for each in run)


def _picture(text: str, size: float) -> str:
    face = font(Face.REGULAR, _PIXELS, text)
    image = Image.new("L", (max(1, round(face.getlength(text))), round(_PIXELS * 1.3)), "white")
    ImageDraw.Draw(image).text((0, _PIXELS), text, "black", face, "ls")
    image.save(saved := BytesIO(), "PNG")
    scale = min(size / _PIXELS, _WIDEST_PICTURE / image.width)
    width, height, drop = image.width * scale, image.height * scale, (image.height - _PIXELS) * scale
    source = f"data:image/png;base64,{base64.b64encode(saved.getvalue()).decode()}"
    return f'<img src="{source}" width="{width:.2f}" height="{height:.2f}" valign="{-drop:.2f}"/>'
