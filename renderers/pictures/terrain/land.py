"""Painters of natural terrain: hills, rocks and what grows on them."""

from itertools import pairwise

from renderers.pictures.colours import BLACK, WHITE, mix, shade
from renderers.pictures.outlines import (
    Pose,
    along,
    beads,
    girth,
    inset,
    lit,
    nudged,
    radial,
    rings,
    rounded,
    shifted,
)
from renderers.pictures.terrain.site import SNOW, Site


def hill(site: Site) -> None:
    """Paints a hill: terraces like a map's contours, with hachures down the lowest slope."""
    brush, foot = site.brush, rounded(site.shape)
    step = girth(foot) * 0.24
    for level in range(3):
        terrace = foot.buffer(-step * level)
        brush.wash(
            nudged(terrace, step * 0.5).difference(terrace),
            site.tone(-0.6 if site.snowy else -0.9),
            0.42,
            blur=step * 0.2,
        )
        brush.fill(terrace, site.tone(0.1 * level), 0.4)
        brush.wash(terrace.difference(nudged(terrace, step * 0.45)), WHITE, 0.25, blur=step * 0.15)
        brush.edge(terrace, site.tone(-0.55), 1.2, 0.35 if level else 0.7)
    for pose in (pose for ring in rings(foot) for pose in along(ring, 9)):
        brush.line([pose.point, pose.at(0, step * site.random.uniform(0.3, 0.65))], site.tone(-0.55), 1, 0.35)


def rock(site: Site) -> None:
    """Paints a rock. Facets rise from each stretch of the foot to the nearest corner of a small summit."""
    brush, size = site.brush, girth(site.shape)
    brush.fill(site.shape, site.colour)
    with brush.clipped(site.shape):
        brush.bevel(site.shape, size * 0.45, 0.4)
        for pose in site.scatter(max(14, size * 0.62), inset(site.shape, size * 0.15)):
            radius = max(8, size * site.random.uniform(0.4, 0.75))
            foot = radial(pose.point, [radius * site.random.uniform(0.8, 1.15) for _ in range(6)], pose.angle)
            top = shifted([((x + pose.x) / 2, (y + pose.y) / 2) for x, y in foot], -radius * 0.1)
            brush.polygon(shifted(foot, radius * 0.16), BLACK, 0.35)
            for one, other in pairwise([*range(6), 0]):
                light = lit(foot[one], foot[other])
                brush.polygon([foot[one], foot[other], top[other], top[one]], site.tone(light * 0.34 - 0.08))
            brush.polygon(top, mix(site.tone(0.14, 0.05), SNOW, 0.5 if site.snowy else 0))
    site.weather(site.shape, 0.2)
    site.outline()


def crater(site: Site) -> None:
    brush, rim = site.brush, rounded(site.shape)
    size = girth(rim)
    bowl = rim.buffer(-size * 0.24)
    brush.wash(rim.buffer(size * 0.15), site.tone(-0.6), 0.45, blur=size * 0.14)
    for pose in (pose for ring in rings(rim) for pose in along(ring, 11)):
        reach = size * site.random.random() ** 2 * 0.45
        brush.polygon([pose.at(-4, 2), pose.at(0, -reach), pose.at(4, 2)], site.tone(-0.55), 0.2)
    brush.wash(rim, site.tone(0.05), 1, blur=1.2)
    brush.wash(rim.difference(nudged(rim, size * 0.17)), site.tone(0.45), 0.8, blur=size * 0.04)
    brush.wash(rim.difference(nudged(rim, -size * 0.14)), site.tone(-0.6), 0.7, blur=size * 0.04)
    with brush.clipped(bowl):
        brush.fill(bowl, site.tone(0.16))
        brush.wash(nudged(bowl, -size * 0.2), site.tone(-0.42), 1, blur=size * 0.1)
        brush.wash(bowl.buffer(4).difference(nudged(bowl, size * 0.3)), site.tone(-0.8), 0.9, blur=size * 0.07)
        brush.wash(bowl.buffer(-size * 0.45), site.tone(-0.7), 0.7, blur=size * 0.08)
    brush.mottle(rim, site.tone(-0.6), 0.3, site.random, grain=8, cover=0.35)
    for pose in site.scatter(15, rim.buffer(5).difference(bowl)):
        site.stone(pose, site.random.uniform(1.3, 3))


def woods(site: Site) -> None:
    """Paints woods. The shaded floor shows the true outline, whatever the crowns overhang."""
    shade_of_trees = mix(site.tone(-0.45), site.theme.ground[0], 0.6 if site.snowy else 0.25)
    site.brush.wash(site.shape, shade_of_trees, 0.85, blur=2)
    radius = min(25, max(9, girth(site.shape) * 0.5))
    fringe = beads(site.shape, radius * 1.5, radius * 1.5, rows=1)
    trunks = [pose.moved(0, site.random.uniform(-3, 5), site.random.random()) for pose in fringe]
    trunks += site.scatter(radius * 1.45, inset(site.shape, radius * 1.5))
    trees = [(pose, radius * site.random.uniform(0.75, 1.15)) for pose in trunks]
    for pose, size in trees:
        site.brush.disc(shifted([pose.point], size * 0.45)[0], size, BLACK, 0.26)
    for pose, size in sorted(trees, key=lambda tree: tree[1]):
        (_conifer if site.snowy else _crown)(site, pose, size)


def hedge(site: Site) -> None:
    site.brush.fill(site.shape, site.tone(-0.55))
    radius = min(14, max(7, girth(site.shape) * 0.6))
    for pose in beads(site.shape, radius * 1.15, radius * 1.6, rows=5):
        bush = pose.moved(0, site.random.uniform(-1.5, 1.5), site.random.random())
        _crown(site, bush, radius * site.random.uniform(0.9, 1.15))
    if site.snowy:
        site.weather(site.shape)


def _crown(site: Site, pose: Pose, radius: float) -> None:
    leaf = mix(site.tone(0, 0.1), "#a39b3c", site.random.uniform(0, 0.2))
    for reach, lift, tone in ((1, 0, -0.5), (0.86, 0.1, -0.16), (0.6, 0.24, 0.04), (0.3, 0.4, 0.2)):
        centre, size, colour = shifted([pose.point], -radius * lift)[0], radius * reach, shade(leaf, tone)
        site.brush.disc(centre, size * 0.7, colour)
        for lobe in radial(centre, [size * 0.66] * 7, pose.angle + reach * 5):
            site.brush.disc(lobe, size * site.random.uniform(0.27, 0.42), colour)


def _conifer(site: Site, pose: Pose, radius: float) -> None:
    """Paints a conifer: tiers of boughs, with snow lying thickest on the side toward the light."""
    for reach, snow in ((1.1, 0.25), (0.78, 0.55), (0.45, 0.85)):
        centre = shifted([pose.point], (reach - 1) * 3)[0]
        boughs = [radius * reach * site.random.uniform(0.88, 1) * (1, 0.7)[index % 2] for index in range(22)]
        tips = radial(centre, boughs, pose.angle + reach * 3)
        site.brush.polygon(shifted(tips, 1.8), site.tone(-0.65))
        for index in range(0, len(tips), 2):
            bough = [centre, tips[index - 1], tips[index], tips[index + 1]]
            light = lit(bough[1], bough[3])
            site.brush.polygon(bough, mix(site.tone(-0.3), SNOW, snow * (0.55 + light * 0.45)))
