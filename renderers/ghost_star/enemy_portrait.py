"""A portrait for any enemy, grown from its card's id, so that a content pack's cards have one too."""

import math
from itertools import pairwise
from random import Random

from PIL import Image
from shapely import affinity, union_all
from shapely.geometry import Polygon, box
from shapely.geometry.base import BaseGeometry

from renderers.ghost_star.canvas import NIGHT, PAPER, Painter
from renderers.ghost_star.glyphs import disc, star
from renderers.pictures.cache import SPRITES
from renderers.pictures.colours import WHITE, mix

SIZE = 500, 196
_HEAD = 250, 84


@SPRITES.keep
def apparition(card: str, colour: str, *, crowned: bool) -> Image.Image:
    rng, canvas = Random(card), Painter(Image.new("RGB", SIZE, NIGHT))
    canvas.mottle(box(0, 0, *SIZE), colour, 0.22, rng, grain=110, softness=0.9)
    canvas.glow(_HEAD, 105, colour, 0.5)
    if crowned:
        rays = affinity.affine_transform(star(rng.randint(9, 15), 0.5), [128, 0, 0, 112, *_HEAD])
        canvas.fill(rays, mix(colour, WHITE, 0.3), 0.55)
    for ring in range(rng.randint(1, 3)):
        canvas.circle(_HEAD, 68 + 15 * ring, mix(colour, WHITE, 0.5), 2, 0.7 - 0.2 * ring)
    body = _body(rng)
    canvas.wash(body.buffer(4), mix(colour, WHITE, 0.45), 0.95, blur=4)
    canvas.fill(body, mix(NIGHT, colour, 0.07))
    _eyes(canvas, rng, colour, many=crowned)
    canvas.wash(box(-60, SIZE[1] - 14, SIZE[0] + 60, SIZE[1] + 60), PAPER, 1, blur=14)
    return canvas.finish()


def _body(rng: Random) -> BaseGeometry:
    x, y = _HEAD
    head = disc(x, y - 6, rng.uniform(36, 46)).union(disc(x, y + rng.uniform(16, 34), 20)).convex_hull
    spread = rng.uniform(62, 92)
    robe = Polygon([(x, y), (x + spread, y + 66), (x + spread + 26, 230), (x - spread - 26, 230), (x - spread, y + 66)])
    limbs = rng.choice((_tendrils, _wings, _chorus, _shards))(rng)
    if rng.random() < 0.45:
        limbs.append(_tendril(rng, (x + 20, y - 18), rng.uniform(-1, -0.4), length=7))
    mirrored = [affinity.scale(limb, -1, origin=_HEAD) for limb in limbs]
    return union_all([head, robe.buffer(-14).buffer(14), *limbs, *mirrored])


def _tendrils(rng: Random) -> list[BaseGeometry]:
    x, y = _HEAD
    return [_tendril(rng, (x + 40, y + rng.uniform(55, 100)), rng.uniform(-0.8, 0.1)) for _ in range(rng.randint(2, 4))]


def _wings(rng: Random) -> list[BaseGeometry]:
    x, y = _HEAD
    wrist = x + rng.uniform(100, 135), y - rng.uniform(35, 62)
    tips = [
        (x + 232 - 34 * feather + rng.uniform(-8, 8), y + 24 * feather + rng.uniform(-8, 14)) for feather in range(5)
    ]
    arm = Polygon([(x + 35, y + 62), wrist, (x + 96, y + 104)])
    return [arm, *(Polygon([wrist, tip, (wrist[0] - 34, wrist[1] + 58)]) for tip in tips)]


def _chorus(rng: Random) -> list[BaseGeometry]:
    """Lesser figures, dwindling into the distance."""
    x, y = _HEAD
    figures = []
    for rank, size in enumerate((25, 19, 14), 1):
        head = x + 52 + 56 * rank, y + 16 * rank + rng.uniform(-14, 14)
        skull = affinity.scale(disc(*head, size), 0.9, 1.15)
        cloak = disc(head[0], head[1] + 2 * size, 1.25 * size).union(disc(head[0], 240, 1.7 * size)).convex_hull
        eyes = union_all([disc(head[0] + side * size / 2.8, head[1], size / 5) for side in (-1, 1)])
        figures.append(skull.union(cloak).difference(eyes))
    return figures


def _shards(rng: Random) -> list[BaseGeometry]:
    shards: list[BaseGeometry] = []
    for bearing in range(-50, 30, 11):
        start, length, girth = rng.uniform(78, 135), rng.uniform(45, 105), rng.uniform(4, 11)
        shard = Polygon([(start, 0), (start + length / 3, -girth), (start + length, 0), (start + length / 3, girth)])
        shards.append(affinity.translate(affinity.rotate(shard, bearing, origin=(0, 0)), _HEAD[0], _HEAD[1] + 30))
    return shards


def _tendril(rng: Random, root: tuple[float, float], heading: float, length: int = 20) -> BaseGeometry:
    (x, y), curl, phase = root, rng.uniform(0.12, 0.3), rng.uniform(0, math.tau)
    joints = []
    for step in range(length):
        joints.append(disc(x, y, 11 * (1 - step / length) + 0.5))
        heading += curl * math.sin(phase + step / 2.5)
        x, y = x + 10 * math.cos(heading), y + 10 * math.sin(heading)
    return union_all([one.union(other).convex_hull for one, other in pairwise(joints)])


def _eyes(canvas: Painter, rng: Random, colour: str, *, many: bool) -> None:
    x, y = _HEAD
    rows = 3 if many else rng.choice((1, 1, 2))
    slant, height = rng.uniform(-25, 30), rng.uniform(0.4, 1.1)
    for row in range(rows):
        for side in (-1, 1):
            centre = x + side * (17 - 3 * row), y + 6 * (rows - 1) - 16 * row
            eye = affinity.rotate(affinity.scale(disc(*centre, 9 - 2 * row), 1, height), -side * slant)
            canvas.glow(centre, 12, colour, 0.8)
            canvas.fill(eye, mix(colour, WHITE, 0.85))
    if rng.random() < 0.5:
        canvas.fill(affinity.scale(disc(x, y + 36, 5), 1, rng.uniform(1.5, 3)), colour, 0.75)
