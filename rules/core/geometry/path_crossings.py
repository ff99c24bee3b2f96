"""What a path meets on its way."""

import math
from collections.abc import Collection, Iterator

from rules.core.geometry.board import Board, Tag
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.plane import between, share_nearest, spans
from rules.core.geometry.prism import Prism, near_segment
from rules.core.geometry.shapes import terrain_at
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, gap, within
from rules.core.geometry.terrain_index import terrain_index

_HALVINGS = 30


def crosses_terrain(board: Board, path: Path, radius: float, tags: Collection[Tag]) -> bool:
    """Whether a base is ever in or on a piece with one of these tags. A jump or flight meets only its ends."""
    tagged = terrain_index(board).tagged(tuple(tags))
    return any(
        prism.terrain in terrain_at(board, Body(stop, radius))
        for leg in path.legs
        for prism in near_segment(tagged, leg.start.point, leg.end.point, radius + TOLERANCE)
        for stop in _closest_passes(prism, leg, radius)
    )


def first_within(path: Path, body: Body, other: Body, distance: float) -> Path | None:
    """The path up to where `body` first comes within `distance` of `other`, or None if it never does.

    A climb, jump or fall is finished first. A path that starts that near is cut to nothing. The cut may fall on a
    friend or in mid-flight: `Mover.afford` draws it back to a legal spot.
    """
    if within(gap(body.moved_to(path.start), other), distance):
        return Path.stay(path.start)
    for index, leg in enumerate(path.legs):
        share = _first_share(leg, body.radius + other.radius, other.position, distance)
        if share is None:
            continue
        if leg.divisible and share < 1:
            return path.cut(index, leg.part(share))
        lands_next = leg.kind == "jump" and leg.end.z > 0 and leg.end.surface is None
        return path.cut(index + 1 + lands_next)
    return None


def _first_share(leg: Leg, contact: float, other: Position, distance: float) -> float | None:
    start, end = leg.start, leg.end

    def gap_at(share: float) -> float:
        across = math.dist(between(start.point, end.point, share), other.point) - contact
        return math.hypot(max(0.0, across), start.z + (end.z - start.z) * share - other.z)

    nearest = share_nearest(start.point, end.point, other.point)
    if start.z != end.z:  # The gap is convex along the leg, so thirds close in on its least value.
        low, high = 0.0, 1.0
        for _ in range(_HALVINGS):
            one, two = low + (high - low) / 3, high - (high - low) / 3
            low, high = (low, two) if gap_at(one) <= gap_at(two) else (one, high)
        nearest = high
    if gap_at(nearest) > distance + TOLERANCE / 2:
        return 1.0 if within(gap_at(1), distance) else None
    outside, inside = 0.0, nearest
    for _ in range(_HALVINGS):
        middle = (outside + inside) / 2
        outside, inside = (outside, middle) if gap_at(middle) <= distance else (middle, inside)
    return inside


def _closest_passes(prism: Prism, leg: Leg, radius: float) -> Iterator[Position]:
    """The places along a leg where the base is most surely in the piece."""
    start, end = leg.start.point, leg.end.point

    def miss(point: Point) -> float:
        return math.dist(between(start, end, share_nearest(start, end, point)), point)

    yield from (stop for stop in (leg.start, leg.end) if prism.near(stop.x, stop.y, radius + TOLERANCE))
    if leg.kind != "walk" or not prism.reaches(leg.start.z):
        return
    shares = [
        share for enter, leave in spans(prism.outline, start, end) for share in ((enter + leave) / 2, enter, leave)
    ]
    if not shares and miss(corner := min(prism.outline, key=miss)) < radius:
        shares = [share_nearest(start, end, corner)]
    yield from (leg.part(share).end for share in shares)
