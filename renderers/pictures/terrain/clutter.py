"""Painters of the small terrain that people leave on a field, such as wrecks."""

import math
from itertools import product

from shapely import contains_xy

from renderers.pictures.colours import BLACK, WHITE, shade
from renderers.pictures.outlines import Pose, axis, beads, girth, radial, shifted
from renderers.pictures.terrain.site import TIMBER, Site
from renderers.pictures.theme import Texture

_RUBBER = "#1b1b1d"
_RUST = "#8a4524"


def sandbags(site: Site) -> None:
    site.brush.fill(site.shape, site.tone(-0.55))
    width = min(13, max(9, girth(site.shape)))
    for pose in beads(site.shape, 19, width, rows=4):
        bag = pose.moved(0, 0, site.random.uniform(-0.12, 0.12))
        site.brush.polygon(bag.box(22, width + 2.5, 4), site.tone(-0.7))
        site.brush.polygon(bag.box(19.5, width, 3.2), site.tone(-0.15, 0.08))
        site.brush.polygon(shifted(bag.box(15, width - 4.5, 2), -1.2), site.tone(0.14, 0.08))
        site.brush.line([bag.at(6, -width / 3), bag.at(6, width / 3)], site.tone(-0.45), 0.8)


def crates(site: Site) -> None:
    brush = site.brush
    brush.fill(site.shape, site.tone(-0.65))
    centre, length, width = axis(site.shape)
    side = max(10, width / max(1, round(width / min(30, girth(site.shape) * 1.3))))
    columns, rows = max(1, round(length / side)), max(1, round(width / side))
    spots = [
        centre.moved((column + 0.5) * length / columns - length / 2, (row + 0.5) * width / rows - width / 2)
        for column, row in product(range(columns), range(rows))
    ]
    for spot in (spot for spot in spots if contains_xy(site.shape, *spot.point)):
        pose, size = spot.moved(0, 0, site.random.uniform(-0.1, 0.1)), side * site.random.uniform(0.84, 0.98)
        lid = site.tone(0, 0.14)
        brush.polygon(pose.box(size + 2, size + 2), site.tone(-0.75))
        site.block(pose.box(size, size), shade(lid, 0.15))
        panel = pose.box(size * 0.7, size * 0.7)
        brush.polygon(panel, shade(lid, -0.3))
        for diagonal in (panel[::2], panel[1::2]):
            brush.line(diagonal, shade(lid, 0.15), size * 0.12)
    site.weather(site.shape, 0.15)


def wreck(site: Site) -> None:
    """A car in a town, a tank in the mud, and a wagon anywhere else."""
    site.brush.wash(site.shape.buffer(3), BLACK, 0.4, blur=4)
    for scrap in site.scatter(16, site.shape.buffer(6)):
        site.brush.polygon(scrap.box(6, 2.5), site.tone(-0.1, 0.3))
    vehicle = _car if site.modern else _tank if site.theme.texture is Texture.EARTH else _wagon
    with site.brush.clipped(site.shape.buffer(7)):
        vehicle(site, *axis(site.shape))
    site.brush.mottle(site.shape, _RUST, 0.45, site.random, grain=22, cover=0.2, softness=0.25)
    site.weather(site.shape, 0.25)


def _tank(site: Site, pose: Pose, length: float, width: float) -> None:
    for side in (-0.38, 0.38):
        track = pose.moved(0, width * side)
        site.brush.polygon(track.box(length, width * 0.24, 2), _RUBBER)
        for link in range(int(length / 5)):
            site.brush.polygon(track.moved(3 + link * 5 - length / 2).box(1.6, width * 0.2), "#6a665e")
    site.block(pose.box(length * 0.9, width * 0.62, width * 0.08), site.colour, 3)
    for vent in range(4):
        site.brush.polygon(pose.moved(-length * (0.38 - vent * 0.04)).box(1.6, width * 0.4), site.tone(-0.6))
    turret = pose.moved(0, 0, site.random.uniform(0.2, 0.45))
    site.block(turret.moved(length * 0.33).box(length * 0.45, width * 0.09), site.tone(0.2), 4)
    site.block(turret.box(width * 0.62, width * 0.5, width * 0.14), site.tone(0.15), 5)
    site.brush.disc(turret.at(-width * 0.08), width * 0.11, _RUBBER)


def _car(site: Site, pose: Pose, length: float, width: float) -> None:
    for end in (-0.3, 0.3):
        site.brush.polygon(pose.moved(length * end).box(length * 0.17, width * 1.04), _RUBBER)
    site.block(pose.box(length, width * 0.9, width * 0.14), site.colour, 3)
    site.brush.polygon(pose.moved(-length * 0.06).box(length * 0.58, width * 0.74, width * 0.1), "#151d29")
    site.block(pose.moved(-length * 0.09).box(length * 0.3, width * 0.62, 2), site.tone(0.15), 1.5)
    impact = pose.at(length * 0.15, width * 0.1)
    for tip in radial(impact, [width * 0.16] * 7):
        site.brush.line([impact, tip], WHITE, 0.7, 0.7)
    for side in (-0.28, 0.28):
        site.brush.polygon(pose.moved(length * 0.47, width * side).box(3, width * 0.17), "#f4ecc2")
        site.brush.polygon(pose.moved(-length * 0.48, width * side).box(2.5, width * 0.17), "#d2372f")


def _wagon(site: Site, pose: Pose, length: float, width: float) -> None:
    for end, side in ((-0.3, -0.46), (-0.3, 0.46), (0.2, -0.46)):
        site.block(pose.moved(length * end, width * side).box(length * 0.26, width * 0.09), shade(TIMBER, -0.4))
    for plank in range(-2, 3):
        board = pose.moved(-length * 0.05, plank * width * 0.155, site.random.uniform(-0.05, 0.05))
        timber = shade(TIMBER, site.random.uniform(0, 0.3))
        site.block(board.box(length * site.random.uniform(0.65, 0.88), width * 0.14), timber, 1.5)
    for end in (-0.36, 0.2):
        site.block(pose.moved(length * end).box(4, width * 0.8), shade(TIMBER, -0.2))
    hub, radius = pose.at(length * 0.32, width * 0.2), width * 0.3
    for tip in radial(hub, [radius] * 8):
        site.brush.line([hub, tip], shade(TIMBER, 0.35), 1.8)
    site.brush.circle(hub, radius + 1, shade(TIMBER, -0.5), 3.5)


def wire(site: Site) -> None:
    brush = site.brush
    brush.wash(site.shape, BLACK, 0.2, blur=2)
    radius = min(11, max(6, girth(site.shape) * 0.55))
    for post in beads(site.shape, 46, radius * 2.2, rows=5):
        for turn in (0.9, -0.9):
            site.block(post.moved(0, 0, turn).box(radius * 2.9, 3.4), TIMBER, 2)
    steel = site.tone(-0.6) if site.snowy else site.colour
    for pose in beads(site.shape, 8, radius * 2.2, rows=5):
        lean = pose.moved(0, site.random.uniform(-1, 1), 0.25)
        loop = [lean.at(math.cos(turn) * radius * 0.62, math.sin(turn) * radius) for turn in _LOOP]
        brush.line(shifted(loop, 1.6), BLACK, 1.3, 0.45)
        brush.line(loop, steel, 1.1)
        for x, y in site.random.sample(loop, 2):
            brush.line([(x - 2, y - 2), (x + 2, y + 2)], steel, 0.9)
            brush.line([(x - 2, y + 2), (x + 2, y - 2)], steel, 0.9)


_LOOP = [step * math.tau / 12 for step in range(13)]
