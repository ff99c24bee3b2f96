"""Icons, from the Material Design Icons font. One is named as the font names it, such as `wizard_hat`."""

from functools import lru_cache

from fonticon_mdi7 import MDI7  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import Colour, rgb
from rules.core.geometry.space import Point

_DRAWN_AT = 160
_THIN = {
    "axe_battle", "bow_arrow", "check_bold", "crosshairs", "fencing", "knife_military", "ladder", "mace", "magic_staff",
    "pentagram", "sleep", "smoke", "snowflake", "spear", "sword", "zodiac_aries",
}  # fmt: skip
"""Their lines would vanish on a phone, so they are thickened."""


def draw_icon(image: Image.Image, centre: Point, icon: str, size: int, colour: Colour) -> None:
    """Draws an icon so that its longer side is `size` pixels."""
    mask = _mask(icon, size)
    image.paste(rgb(colour), (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)


@SPRITES.keep
def _mask(icon: str, size: int) -> Image.Image:
    # The package's table gives each as "mdi7." and then its character.
    character = getattr(MDI7, icon)[-1]
    mask = Image.new("L", (_DRAWN_AT + 20, _DRAWN_AT + 20))
    ImageDraw.Draw(mask).text((10, 10), character, 255, _font(), stroke_width=3 if icon in _THIN else 0)
    mask = mask.crop(mask.getbbox())
    scale = size / max(mask.size)
    return mask.resize(
        (max(1, round(mask.width * scale)), max(1, round(mask.height * scale))), Image.Resampling.HAMMING
    )


@lru_cache(maxsize=1)
def _font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(MDI7.__font_file__, _DRAWN_AT, layout_engine=ImageFont.Layout.BASIC)
