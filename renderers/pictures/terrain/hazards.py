"""Painters of hazardous terrain: water, mire, flame and magic."""

import math

from renderers.pictures.colours import WHITE, mix
from renderers.pictures.outlines import Pose, along, beads, girth, inset, nudged, rings, rounded
from renderers.pictures.terrain.site import Site


def _pool(site: Site) -> None:
    brush, size = site.brush, girth(site.shape)
    pool = rounded(site.shape)
    brush.wash(pool.buffer(4), mix(site.theme.ground[0], "#1d1810", 0.5), 0.7, blur=2)
    with brush.clipped(pool):
        brush.fill(pool, site.tone(0.22))
        brush.wash(pool.buffer(-size * 0.2), site.tone(-0.18), 1, blur=size * 0.14)
        brush.wash(pool.buffer(3).difference(nudged(pool, 4)), site.tone(-0.7), 0.55, blur=1.5)
    brush.edge(pool.buffer(-4), site.tone(0.6), 1, 0.35)


def water(site: Site) -> None:
    _pool(site)
    for x, y, _ in site.scatter(30, site.shape.buffer(-11)):
        reach = site.random.randint(4, 7)
        ripple = [(x + step * 1.8, y + math.sin(step * 0.9) * 1.5) for step in range(-reach, reach + 1)]
        site.brush.line(ripple, site.tone(0.65), 1.3, site.random.uniform(0.3, 0.7))


def toxic(site: Site) -> None:
    site.brush.wash(site.shape.buffer(5), site.colour, 0.45, blur=8)
    _pool(site)
    site.brush.mottle(site.shape.buffer(-5), site.tone(0.5), 0.6, site.random, grain=18, cover=0.3, softness=0.08)
    for pose in site.scatter(22, site.shape.buffer(-9)):
        radius = site.random.uniform(2, 6)
        site.brush.disc(pose.point, radius, site.tone(-0.4))
        site.brush.circle(pose.point, radius, site.tone(0.65), 1.2)
        site.brush.disc((pose.x - radius / 3, pose.y - radius / 3), radius / 4, WHITE, 0.8)


def mud(site: Site) -> None:
    brush, mire = site.brush, rounded(site.shape)
    brush.wash(mire, site.colour, 0.95, blur=2.5)
    brush.mottle(mire, site.tone(-0.5), 0.8, site.random, grain=16, softness=0.2, blur=2)
    for pose in site.scatter(20, mire.buffer(-6)):
        ridge = [pose.at(-6, 2), pose.at(-2, 0), pose.at(2, 0), pose.at(6, 2)]
        brush.line(ridge, site.tone(0.25), 1.4, 0.5)
    puddle = mix(site.colour, "#93a3ad", 0.55)
    brush.mottle(mire.buffer(-8), puddle, 0.85, site.random, grain=24, cover=0.2, softness=0.03, blur=2)


def ice(site: Site) -> None:
    brush = site.brush
    with brush.clipped(site.shape):
        brush.fill(site.shape, site.colour)
        brush.mottle(site.shape, site.tone(-0.3), 0.55, site.random, grain=45)
        for x, y, _ in site.scatter(55):
            brush.polygon(Pose(x, y, -0.8).box(70, site.random.uniform(3, 11)), WHITE, 0.2)
        for pose in site.scatter(65):
            for turn in (0, 2.2, 4.1):
                ray = pose.moved(0, 0, turn)
                crack = [pose.point, *(ray.at(step * 11, site.random.uniform(-4, 4)) for step in range(1, 4))]
                brush.line(crack, WHITE, 1.1, 0.85)
    brush.edge(site.shape, site.tone(-0.35), 3.5, 0.6)
    brush.edge(inset(site.shape, 2), WHITE, 2, 0.9)


def fire(site: Site) -> None:
    brush = site.brush
    brush.wash(site.shape.buffer(7), site.colour, 0.5, blur=10)
    brush.wash(site.shape, "#2a120b", 0.9, blur=2)
    brush.mottle(site.shape, site.colour, 0.9, site.random, grain=12, softness=0.3, blur=2)
    for x, y, _ in site.scatter(19, inset(site.shape, min(5, girth(site.shape) / 3))):
        size, lean = site.random.uniform(8, 13), site.random.uniform(-0.35, 0.35)
        for share, colour in ((1, mix(site.colour, "#b3170b", 0.55)), (0.74, site.tone(0.1)), (0.42, "#ffe98a")):
            tongue = [(x + (u - lean * v) * size * share, y + size / 2 + v * size * share) for u, v in _FLAME]
            brush.polygon(tongue, colour)


_FLAME = (
    (0, 0.1), (-0.45, -0.05), (-0.68, -0.5), (-0.58, -1.25), (-0.32, -0.95), (-0.2, -1.5), (0.12, -2.1),
    (0.25, -1.4), (0.6, -0.9), (0.68, -0.45), (0.45, -0.05),
)  # fmt: skip


def fog(site: Site) -> None:
    """Paints fog as a bank of billows, darker than snow and paler than any other ground. It counts inside the dots."""
    brush, tone = site.brush, -0.3 if site.snowy else 0.15
    brush.wash(site.shape.buffer(6), site.tone(tone - 0.2), 0.6, blur=5)
    size = min(20, max(9, girth(site.shape) * 0.5))
    for pose in (pose for ring in rings(site.shape) for pose in along(ring, size * 1.3)):
        radius = size * site.random.uniform(0.6, 0.9)
        brush.disc(pose.point, radius, site.tone(tone, 0.08), 0.7)
    brush.wash(site.shape, site.tone(tone), 0.7, blur=2)
    brush.mottle(site.shape, site.tone(0.7), 0.6, site.random, grain=24, softness=0.6, blur=4)
    for pose in (pose for ring in rings(site.shape) for pose in along(ring, 9)):
        brush.disc(pose.point, 1.6, site.tone(-0.7))


def arcane(site: Site) -> None:
    brush = site.brush
    brush.wash(site.shape.buffer(5), site.colour, 0.75, blur=7)
    brush.fill(site.shape, site.tone(-0.5), 0.75)
    brush.mottle(site.shape, site.colour, 0.8, site.random, grain=18)
    brush.edge(site.shape, site.tone(0.75), 2)
    size = min(6, max(3, girth(site.shape) * 0.28))
    for pose in beads(site.shape, size * 3, size * 4.5, rows=1):
        brush.line([pose.at(0, -size), pose.at(0, size)], WHITE, 1.3)
        for _ in range(2):
            start, end = site.random.sample((-size, 0, size), 2)
            brush.line([pose.at(0, start), pose.at(size * site.random.choice((-0.8, 0.8)), end)], WHITE, 1.3)
