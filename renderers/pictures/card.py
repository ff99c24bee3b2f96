"""Drawing cards, singly and by the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageOps

from renderers.pictures import sprites
from renderers.pictures.alt_text import describe_card, describe_sheet
from renderers.pictures.brush import clouds
from renderers.pictures.cache import SPRITES
from renderers.pictures.card_body import MARGIN, Body
from renderers.pictures.colours import RGB, WHITE, mix, rgb
from renderers.pictures.emblem import draw_emblem
from renderers.pictures.fonts import showable
from renderers.pictures.frame import HEADER, WIDTH, draw_heading
from renderers.pictures.lettering import fit, wrap, write
from renderers.pictures.picture import Picture, encode
from renderers.pictures.render_process import RENDER_PROCESS
from renderers.pictures.scene import Card, Section
from renderers.pictures.theme import Texture, Theme
from rules.core.model.refusals import OverLimit

MAX_SHEET = 24

_BORDER = 16
_SHORT_TEXT = 24


@dataclass(frozen=True)
class _Format:
    width: int
    text: int
    title: int
    emblem: int
    tallest: int


_FULL = _Format(width=750, text=29, title=54, emblem=196, tallest=3600)
_COMPACT = _Format(width=(WIDTH - 3 * _BORDER) // 2, text=25, title=38, emblem=104, tallest=900)


@RENDER_PROCESS.draws
def draw_card(card: Card, theme: Theme) -> Picture:
    face = _face(card, theme, _FULL, _strips(card, theme, _FULL))
    image = Image.new("RGB", (face.width + 2 * _BORDER, face.height + 2 * _BORDER), theme.frame)
    image.paste(face, (_BORDER, _BORDER), face)
    return encode(image, "card", describe_card(card))


@RENDER_PROCESS.draws
def draw_sheet(title: str, subtitle: str, cards: Sequence[Card], theme: Theme) -> Picture:
    """A sheet of cards, two abreast, each with its sections cut down to a list of names."""
    if len(cards) > MAX_SHEET:
        raise OverLimit("cards on a sheet", MAX_SHEET)
    rows = []
    for first in range(0, len(cards), 2):
        pair = [(card, _strips(_abridged(card), theme, _COMPACT)) for card in cards[first : first + 2]]
        height = max(_height(card, _COMPACT, strips) for card, strips in pair)
        rows.append([_face(card, theme, _COMPACT, strips, height) for card, strips in pair])
    y = HEADER + _BORDER
    image = Image.new("RGB", (WIDTH, y + sum(row[0].height + _BORDER for row in rows)), theme.frame)
    draw_heading(image, title, subtitle, theme)
    for row in rows:
        for column, face in enumerate(row):
            image.paste(face, (_BORDER + column * (face.width + _BORDER), y), face)
        y += row[0].height + _BORDER
    return encode(image, "sheet", describe_sheet(title, subtitle, cards))


def _abridged(card: Card) -> Card:
    def brief(name: str, text: str) -> str:
        return f"{name} ({text})" if name and 0 < len(text) <= _SHORT_TEXT else name or text

    rows = [(section.heading, ", ".join(brief(*row) for row in section.rows)) for section in card.sections]
    return replace(card, sections=(Section("", tuple(rows)),))


def _strips(card: Card, theme: Theme, form: _Format) -> list[Image.Image]:
    body = Body(theme, rgb(theme.paint(card.hue)), form.width, form.text)
    strips: list[Image.Image] = []
    height = 0
    for strip in body.strips(card):
        height += strip.height
        if height > form.tallest:
            return [*strips, body.ellipsis()]
        strips.append(strip)
    return strips


def _head_height(form: _Format) -> int:
    return round(form.emblem * 1.22)


def _foot_height(card: Card, form: _Format) -> int:
    return round(form.text * 1.7) if card.footer else 0


def _height(card: Card, form: _Format, strips: list[Image.Image]) -> int:
    return _head_height(form) + sum(strip.height for strip in strips) + form.text // 2 + _foot_height(card, form)


def _face(card: Card, theme: Theme, form: _Format, strips: list[Image.Image], height: int = 0) -> Image.Image:
    """The card with round corners, stretched to `height` if one is given."""
    image = Image.new("RGB", (form.width, height or _height(card, form, strips)), theme.paper)
    head = _head(card, theme, form)
    image.paste(ImageOps.grayscale(head) if card.fate else head)
    y = head.height
    for strip in strips:
        image.paste(strip, (0, y))
        y += strip.height
    if foot := _foot_height(card, form):
        image.paste(mix(theme.frame, theme.paint(card.hue), 0.2), (0, image.height - foot, *image.size))
        line = fit(card.footer, form.width - 2 * MARGIN, round(form.text * 0.86), smallest=18)
        write(image, (form.width / 2, image.height - foot / 2), line, theme.ink, "centre")
    _round_corners(image, mix(theme.frame, theme.accent, 0.7))
    return image


def _head(card: Card, theme: Theme, form: _Format) -> Image.Image:
    head = _banner(theme, rgb(theme.paint(card.hue)), (form.width, _head_height(form))).copy()
    sprites.stamp(head, draw_emblem(card, theme, form.emblem), (MARGIN + form.emblem / 2, head.height / 2 - 2))
    x = MARGIN + form.emblem * 1.12
    room, lines = form.width - MARGIN - x, 2 if form is _FULL else 1
    title = showable(card.title, card.label)
    titles = wrap(title, room, form.title, theme.title_face)
    if len(titles) > lines or " ".join(line.text for line in titles) != title:
        titles = wrap(title, room, round(form.title * 0.7), theme.title_face)
    if len(titles) > lines + 1 or lines == 1:
        titles = [fit(title, room, form.title, theme.title_face, smallest=round(form.title * 0.65))]
    subtitles = wrap(card.subtitle, room, form.text)
    if len(subtitles) > lines:
        rest = " ".join(line.text for line in subtitles[lines - 1 :])
        subtitles[lines - 1 :] = [fit(rest, room, form.text, smallest=round(form.text * 0.8))]
    texts = [*((line, theme.ink) for line in titles), *((line, theme.accent) for line in subtitles)]
    y = (head.height - sum(line.size * 1.2 for line, _ in texts)) / 2
    for line, colour in texts:
        write(head, (x, y + line.size * 0.55), line, colour)
        y += line.size * 1.2
    return head


@SPRITES.keep
def _banner(theme: Theme, paint: RGB, size: tuple[int, int]) -> Image.Image:
    """A card's banner: smoke in the card's own colour, thinning toward the right so that the title stays clear."""
    random = Random(0)
    smoke = ImageOps.autocontrast(clouds(random, size[0] / 150, size[1] / 110, octaves=5)).resize(size)
    fade = Image.linear_gradient("L").rotate(-90).resize(size).point(lambda level: 70 + level * 185 // 255)
    dark, light = mix(theme.frame, paint, 0.08), mix(theme.frame, paint, 0.7)
    banner = ImageOps.colorize(ImageChops.multiply(smoke, fade), dark, light)
    pen = ImageDraw.Draw(banner, "RGBA")
    if theme.texture in (Texture.STARS, Texture.SNOW):
        for _ in range(size[0] * size[1] // 1500):
            speck = random.uniform(0, size[0]), random.uniform(0, size[1])
            pen.circle(speck, random.choice((0.5, 0.5, 1)), (*WHITE, random.randint(30, 150)))
    pen.rectangle((0, size[1] - 5, *size), paint)
    return banner


def _round_corners(image: Image.Image, edge: RGB) -> None:
    """Cuts the corners and rules the edge. Only the corners need smoothing, so they come from one small plate."""
    radius, (width, height) = 18, image.size
    ImageDraw.Draw(image).rectangle((0, 0, width - 1, height - 1), None, edge, 2)
    image.putalpha(255)
    rim = sprites.plate(2 * radius, 2 * radius, radius, edge)
    inside = Image.new("L", rim.size)
    inside.paste(sprites.plate(2 * radius - 4, 2 * radius - 4, radius - 2, WHITE).getchannel("A"), (2, 2))
    for column, x in enumerate((0, width - radius)):
        for row, y in enumerate((0, height - radius)):
            quarter = column * radius, row * radius, (column + 1) * radius, (row + 1) * radius
            corner = image.crop((x, y, x + radius, y + radius))
            image.paste(Image.composite(corner, rim.crop(quarter), inside.crop(quarter)), (x, y))
