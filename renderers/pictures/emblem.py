"""The picture at the head of a card: a portrait, or else a medallion."""

import math
from io import BytesIO
from random import Random

from PIL import Image, ImageOps

from renderers.pictures import sprites
from renderers.pictures.brush import Brush
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import RGB, WHITE, ink_on, rgb, shade
from renderers.pictures.fonts import Face, showable
from renderers.pictures.lettering import fit, write
from renderers.pictures.outlines import Pose, radial
from renderers.pictures.scene import Card, Token
from renderers.pictures.theme import Theme
from renderers.pictures.tokens import draw_token
from rules.core.geometry.space import at


def draw_emblem(card: Card, theme: Theme, side: int) -> Image.Image:
    """A card's portrait or medallion.

    Either kind bears the figure's token, so that card and board can be matched at a glance. A card with no icon,
    such as a warband's, bears its initials.
    """
    paint, accent = rgb(theme.paint(card.hue)), rgb(theme.accent)
    if card.portrait:
        emblem = _portrait(card.portrait, paint, accent, side).copy()
        radius, centre = round(side * 0.14), (side * 0.81, side * 0.73)
    else:
        emblem = _medallion(card.title, paint, accent, side).copy()
        radius, centre = round(side * 0.29), (side / 2, side / 2)
    if card.icon:
        token = Token(card.label, card.title, at(0, 0), 0, card.shape, card.hue, icon=card.icon)
        if card.label:
            draw_token(emblem, token, centre, radius, theme)
        else:
            sprites.stamp(emblem, sprites.counter(card.shape, paint, radius, card.icon), centre)
    elif not card.portrait:
        initials = showable(card.label) or "".join(word[0] for word in showable(card.title).split()[:2]).upper()
        sprites.stamp(emblem, sprites.counter(card.shape, paint, radius), centre)
        line = fit(initials, radius * 1.4, round(radius * 1.1), Face.BOLD, smallest=6)
        write(emblem, centre, line, ink_on(paint), "centre")
    return emblem


@SPRITES.keep
def _portrait(portrait: bytes, paint: RGB, accent: RGB, side: int) -> Image.Image:
    with Image.open(BytesIO(portrait)) as source:
        picture = ImageOps.fit(source.convert("RGBA"), (side - 8, side - 8), centering=sprites.FACE_CENTRE)
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, shade(paint, -0.5)), picture)
    emblem = sprites.plate(side, side, 16, accent).copy()
    emblem.paste(picture, (4, 4), sprites.plate(side - 8, side - 8, 12, WHITE))
    return emblem


@SPRITES.keep
def _medallion(name: str, paint: RGB, accent: RGB, side: int) -> Image.Image:
    """A medallion engraved like a banknote's rosette, in a pattern that the name decides.

    Lengths are hundredths of its radius.
    """
    random, centre = Random(name), (0, 0)
    brush = Brush(Image.new("RGB", (side, side), accent), (-100, -100), side / 200)
    brush.disc(centre, 96, shade(paint, -0.8))
    points = random.choice((6, 8, 10, 12))
    tips = radial(centre, [82, random.uniform(38, 52), random.uniform(62, 78), 46] * points)
    for index, tip in enumerate(tips):
        brush.polygon([centre, tips[index - 1], tip], shade(paint, -0.3 if index % 2 else -0.6))
    lobes, depth = random.choice((5, 7, 9, 11)), random.uniform(8, 14)
    for phase in (0, math.tau / 3, 2 * math.tau / 3):
        wave = [80 - depth + depth * math.sin(step * math.tau / 180 * lobes + phase) for step in range(180)]
        thread = radial(centre, wave)
        brush.line([*thread, thread[0]], accent, 0.9, 0.6)
    brush.circle(centre, 84, accent, 1.6)
    for index in range(points * 4):
        spoke = Pose(0, 0, index * math.tau / points / 4 - math.pi / 2)
        if index % 4:
            brush.disc(spoke.at(90), 1.2, accent, 0.8)
        else:
            brush.polygon(radial(spoke.at(90), [4.4] * 4, spoke.angle), accent)
    medallion = brush.finish()
    medallion.putalpha(sprites.plate(side, side, side / 2, WHITE).getchannel("A"))
    return medallion
