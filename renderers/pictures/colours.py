"""Mixing colours."""

from functools import lru_cache
from typing import TypeAlias

from PIL import ImageColor

RGB: TypeAlias = tuple[int, int, int]
RGBA: TypeAlias = tuple[int, int, int, int]
Colour: TypeAlias = str | RGB

WHITE: RGB = (255, 255, 255)
BLACK: RGB = (0, 0, 0)
SOOT: RGB = (17, 18, 23)


def rgb(colour: Colour) -> RGB:
    if isinstance(colour, str):
        red, green, blue, *_ = ImageColor.getrgb(colour)
        return red, green, blue
    return colour


def mix(one: Colour, other: Colour, share: float) -> RGB:
    """`one`, moved `share` of the way to `other`."""
    (r, g, b), (r2, g2, b2) = rgb(one), rgb(other)
    return round(r + (r2 - r) * share), round(g + (g2 - g) * share), round(b + (b2 - b) * share)


def shade(colour: Colour, amount: float) -> RGB:
    """A colour, lit by a positive amount and shadowed by a negative one, up to 1. Light is warm and shadow cool."""
    return mix(colour, (255, 252, 242) if amount > 0 else (6, 8, 18), min(abs(amount), 1))


def faded(colour: Colour, opacity: float) -> RGBA:
    return *rgb(colour), round(255 * opacity)


@lru_cache(maxsize=512)
def luminance(colour: Colour) -> float:
    """Relative luminance as WCAG defines it."""
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in rgb(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(background: Colour) -> RGB:
    """The colour for text on a background: white wherever bold type reads well in it, else near-black."""
    return WHITE if contrast(WHITE, background) >= 3 else SOOT


def legible(colour: Colour, background: Colour) -> RGB:
    """`colour`, darkened or lightened just enough to be read on `background`."""
    steps = (mix(colour, ink_on(background), tenth / 10) for tenth in range(10))
    return next((step for step in steps if contrast(step, background) >= 4.5), ink_on(background))
