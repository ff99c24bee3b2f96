"""Cards as pictures."""

from collections.abc import Sequence

from PIL import Image

from renderers.pictures.lettering import fit, write
from renderers.pictures.picture import Picture, encode
from renderers.pictures.theme import Theme
from rules.core.scene import Card


def draw_card(card: Card, theme: Theme) -> Picture:
    return _listing("card", [card.title, card.subtitle, *(" ".join(stat) for stat in card.stats)], theme)


def draw_sheet(title: str, subtitle: str, cards: Sequence[Card], theme: Theme) -> Picture:
    return _listing("sheet", [title, subtitle, *(card.title for card in cards)], theme)


def _listing(name: str, lines: list[str], theme: Theme) -> Picture:
    image = Image.new("RGB", (750, 50 * len(lines) + 50), theme.frame)
    for row, line in enumerate(lines, 1):
        write(image, (30, 50 * row), fit(line, 690, 36), theme.ink)
    return encode(image, name, ". ".join(lines))
