"""Painters of buildings, whole and ruined."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise

from shapely import Polygon, union_all

from renderers.pictures.colours import BLACK, WHITE, mix, shade
from renderers.pictures.outlines import (
    Pose,
    along,
    axis,
    beads,
    corners,
    facets,
    girth,
    inset,
    lit,
    nudged,
    radial,
    rings,
)
from renderers.pictures.terrain.site import SNOW, TIMBER, Site
from rules.core.geometry.board import Tag
from rules.core.geometry.space import Point

_TILE = 9
_DOOR, _WINDOW = (255, 150, 40), (90, 200, 255)
_WALL = 12
_LAMPLIGHT = "#ffd487"


def building(site: Site) -> None:
    if site.modern:
        _flat_roof(site)
    elif site.snowy and Tag.WALKABLE in site.piece.tags:
        _battlements(site)
    else:
        _pitched_roof(site)


def _pitched_roof(site: Site) -> None:
    brush = site.brush
    with brush.clipped(site.shape):
        brush.fill(site.shape, site.colour)
        for facet, light in _slopes(site):
            brush.polygon(facet, site.tone(light * (0.24 if light > 0 else 0.45)))
        for step in count(1):
            if not (level := rings(inset(site.shape, step * _TILE))):
                break
            for start, end in (edge for ring in level for edge in pairwise(ring)):
                brush.line([start, end], BLACK, 1.1, 0.28)
                for pose in along([start, end], _TILE):
                    tile = pose.moved(0, -_TILE / 2).box(_TILE - 1.5, _TILE - 1.5)
                    brush.polygon(tile, site.tone(lit(start, end) * 0.3, 0.35), 0.25)
    if site.snowy:
        _snow_cap(site)
    site.weather(site.shape, 0.3)
    site.outline()
    if girth(site.shape) > 30:
        spot = site.random.choice(site.scatter(40, inset(site.shape, girth(site.shape) * 0.4)))
        chimney = Pose(spot.x, spot.y, axis(site.shape)[0].angle)
        site.block(chimney.box(15, 12), "#8d8378", 6)
        brush.polygon(chimney.box(8, 5), "#1c1a19")


def _snow_cap(site: Site) -> None:
    """Paints the snow on a roof.

    Snow has slid from the eaves, and lies blue on the slopes that face away from the light.
    """
    slips = [
        Polygon(radial(pose.point, [site.random.uniform(7, 22)] * 10))
        for ring in rings(site.shape)
        for pose in along(ring, 15)
    ]
    with site.brush.clipped(site.shape.difference(union_all(slips).buffer(5).buffer(-5)), 0.93):
        for facet, light in _slopes(site):
            site.brush.polygon(facet, mix("#8fa6c6", SNOW, 0.58 + light * 0.42))


def _slopes(site: Site) -> Iterator[tuple[list[Point], float]]:
    """A roof's facets, and how each is lit.

    Ever smaller outlines, each edge lit by the way it faces, add up to a hipped roof on any plan.
    """
    for step in count():
        if not (level := rings(inset(site.shape, step * _TILE / 4))):
            return
        for ring in level:
            yield from facets(ring, _TILE / 4 + 0.4)


def _flat_roof(site: Site) -> None:
    brush, deck = site.brush, inset(site.shape, 6)
    for pose in (pose for ring in rings(site.shape) for pose in along(ring, 30)):
        if site.random.random() < 0.4:
            for reach in (8, 14, 20):
                spill = [pose.at(-5), pose.at(5), pose.at(5 + reach / 4, -reach), pose.at(-5 - reach / 4, -reach)]
                brush.polygon(spill, _LAMPLIGHT, 0.13)
    brush.fill(site.shape, site.tone(0.2))
    brush.bevel(site.shape, 2, 0.35)
    brush.fill(deck, site.tone(-0.2))
    site.weather(deck, 0.5)
    brush.bevel(deck, 4, -0.22)
    site.outline()
    angle = axis(site.shape)[0].angle
    for index, spot in enumerate(site.scatter(62, inset(deck, 22))):
        pose = Pose(spot.x, spot.y, angle)
        if index % 3 == 1:
            site.block(pose.box(30, 18), site.tone(0.1))
            for pane in (-9, 0, 9):
                brush.polygon(pose.moved(pane).box(7, 13), _LAMPLIGHT, 0.85)
        elif index % 3 == 0:
            site.block(pose.box(28, 16), site.tone(0.3), 4)
            for fan in (-6.5, 6.5):
                brush.disc(pose.at(fan), 5, site.tone(-0.6))
                brush.disc(pose.at(fan), 1.5, site.tone(0.3))
        else:
            site.block(radial(pose.point, [5] * 10), site.tone(0.15), 4)


def _battlements(site: Site) -> None:
    site.pave(site.shape, 24, 18, 0.12)
    site.weather(site.shape)
    site.brush.edge(inset(site.shape, 4), site.tone(-0.3), 8)
    for pose in beads(site.shape, 21, 9, rows=1):
        site.block(pose.box(13, 9), site.tone(0.2, 0.1), 3)
    site.outline()


def wall(site: Site) -> None:
    site.pave(site.shape, 17, 9, 0.08)
    site.weather(site.shape, 0.25)
    site.brush.bevel(site.shape, min(2.5, girth(site.shape) / 4), 0.45)
    site.outline()


def line(site: Site) -> None:
    """Paints a map file's wall light on dark, to show on any picture. A door is orange and a window blue."""
    tags = site.piece.tags
    colour = _DOOR if Tag.SOLID not in tags else site.colour if Tag.OPAQUE in tags else _WINDOW
    width = 2 if Tag.OPAQUE in tags else 5
    site.brush.edge(site.shape, BLACK, width + 5)
    site.brush.fill(site.shape, colour, 0.35)
    site.brush.edge(site.shape, colour, width)


def ruin(site: Site) -> None:
    """Paints a ruin. A thin outline is a length of broken wall; a broad one is the shell of a house."""
    for pose in site.scatter(15, site.shape.buffer(11).difference(site.shape)):
        if site.random.random() < 0.45:
            site.stone(pose, site.random.uniform(2, 4.5))
    if girth(site.shape) < 2.2 * _WALL:
        wall(site)
        for pose in beads(site.shape, 30, 2.2 * _WALL, rows=1):
            _breach(site, pose, min(girth(site.shape), _WALL))
        return
    _ruined_floor(site)
    solid = Tag.SOLID in site.piece.tags
    places = beads(site.shape, 17, _WALL, rows=1)
    phase = site.random.uniform(0, math.tau)
    heights = [math.sin(phase + index * 0.55) + site.random.uniform(-0.3, 0.3) for index in range(len(places))]
    standing = [(pose, height) for pose, height in zip(places, heights, strict=True) if solid or height > -0.55]
    walls = union_all([Polygon(pose.box(19, _WALL)) for pose, _ in standing])
    site.brush.wash(nudged(walls, 7), BLACK, 0.45, blur=2.5)
    site.brush.fill(walls.buffer(1.3, join_style="mitre"), site.tone(-0.75))
    for pose, height in standing:
        site.block(pose.box(15.5, _WALL - 1), site.tone(0.16 + height * 0.16, 0.06), 2)
    site.weather(walls, 0.2)


def _breach(site: Site, pose: Pose, size: float) -> None:
    if site.random.random() < 0.55:
        gap = radial(pose.point, [size * site.random.uniform(0.4, 0.9) for _ in range(6)], pose.angle)
        with site.brush.clipped(site.shape):
            site.brush.polygon(gap, site.tone(-0.5))
        site.stone(pose.moved(2, 1), size * 0.35)


def _ruined_floor(site: Site) -> None:
    site.pave(site.shape, 26, 20, -0.18)
    site.brush.mottle(site.shape, site.theme.ground[0], 0.85, site.random, grain=40, cover=0.35, softness=0.12)
    site.weather(site.shape, 0.3)
    inside = inset(site.shape, _WALL + 4)
    with site.brush.clipped(site.shape):
        for pose in site.scatter(75, inside):
            site.block(pose.box(site.random.uniform(28, 46), 4.5), shade(TIMBER, -0.25))
        for pose in site.scatter(24, inside):
            site.stone(pose, site.random.uniform(2, 6))


def floor(site: Site) -> None:
    """Paints a floor: boards upstairs, faintly showing what is under them; flagstones on the ground."""
    if not site.piece.base and site.snowy:
        _snowed_in(site)
        return
    if not site.piece.base:
        paved = replace(site, colour=mix(site.colour, "#8b8a86", 0.75))
        paved.pave(site.shape, 28, 22, 0)
        paved.weather(site.shape)
        site.brush.bevel(site.shape, 2, 0.3)
        return
    with site.brush.clipped(site.shape, 0.88):
        site.pave(site.shape, 64, 10, 0.05)
    site.weather(site.shape, 0.2)
    site.brush.edge(inset(site.shape, 2.5), site.tone(0.5), 2.5)
    site.outline()


def _snowed_in(site: Site) -> None:
    """Paints a floor under snow, plain and pale, so that nobody takes it for something to climb."""
    stone = mix(site.theme.ground[0], "#8b8a86", 0.45)
    site.brush.wash(site.shape, stone, 0.75, blur=1.5)


def bridge(site: Site) -> None:
    pose, _, _ = axis(site.shape)
    site.pave(site.shape, 400, 9, 0.05, across=True)
    site.weather(site.shape, 0.2)
    for start, end in (
        edge for ring in rings(inset(site.shape, min(3, girth(site.shape) / 3))) for edge in pairwise(ring)
    ):
        if abs(math.cos(math.atan2(end[1] - start[1], end[0] - start[0]) - pose.angle)) > 0.6:
            site.brush.line([start, end], site.tone(-0.7), 7)
            site.brush.line([start, end], site.tone(0.1), 4)
            for post in along([start, end], 30):
                site.block(post.box(8, 8), site.tone(-0.15))


def statue(site: Site) -> None:
    """A robed figure with a sword, seen from above, on a stepped plinth."""
    brush, size = site.brush, min(girth(site.shape), 44)
    for step in (0, 1):
        tier = inset(site.shape, step * size * 0.2)
        brush.fill(tier, site.tone(-0.3 + step * 0.14))
        brush.bevel(tier, size * 0.08, 0.45)
    site.outline()
    figure = Pose(*corners(site.shape.representative_point())[0], site.random.uniform(-0.5, 0.5))
    bronze = mix(site.colour, "#63b8a0", 0.6)
    site.block(figure.moved(0, -size * 0.1).box(size * 0.85, size * 0.7, size * 0.22), shade(bronze, -0.2), size * 0.25)
    site.block(figure.moved(size * 0.48, size * 0.3).box(size * 0.11, size * 0.95), site.tone(0.6), 2)
    site.block(figure.moved(size * 0.48, size * 0.12).box(size * 0.36, size * 0.1), site.tone(0.6), 1)
    site.block(figure.box(size * 1.15, size * 0.42, size * 0.15), bronze, 3)
    brush.disc(figure.at(size * 0.04, size * 0.1), size * 0.26, BLACK, 0.4)
    brush.disc(figure.at(0, size * 0.04), size * 0.23, shade(bronze, 0.3))
    brush.disc(figure.at(-size * 0.06, -size * 0.03), size * 0.09, WHITE, 0.5)


def rubble(site: Site) -> None:
    site.brush.wash(site.shape, site.tone(-0.45), 0.7, blur=3)
    site.weather(site.shape, 0.25)
    for pose in site.scatter(12):
        site.brush.polygon(pose.box(4, 3), site.tone(0, 0.3))
    for pose in site.scatter(60, inset(site.shape, 12)):
        site.block(pose.box(32, 4.5), TIMBER)
    for pose in site.scatter(18):
        if site.random.random() < 0.3:
            site.block(pose.box(13, 8), site.tone(0.15, 0.15), 3)
        else:
            site.stone(pose, site.random.uniform(4, 8))
