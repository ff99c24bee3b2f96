"""Flat geometry in plain arithmetic, which for one small outline is many times faster than a shapely call."""

import math
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from rules.core.geometry.space import Point

Outline: TypeAlias = tuple[Point, ...]


def edges(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def signed_area(outline: Sequence[Point]) -> float:
    """Positive when the outline runs clockwise as drawn, with y pointing south."""
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges(outline)) / 2


def encloses(outline: Sequence[Point], x: float, y: float) -> bool:
    inside = False
    ax, ay = outline[-1]
    for bx, by in outline:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def nearest_on_rim(outline: Sequence[Point], x: float, y: float) -> Point:
    best, nearest = math.inf, outline[0]
    ax, ay = outline[-1]
    for bx, by in outline:
        dx, dy = bx - ax, by - ay
        along, span = (x - ax) * dx + (y - ay) * dy, dx * dx + dy * dy
        share = 0.0 if along <= 0 else 1.0 if along >= span else along / span
        px, py = ax + share * dx, ay + share * dy
        if (squared := (px - x) * (px - x) + (py - y) * (py - y)) < best:
            best, nearest = squared, (px, py)
        ax, ay = bx, by
    return nearest


def distance_to(outline: Sequence[Point], x: float, y: float) -> float:
    """Zero inside the outline."""
    return 0.0 if encloses(outline, x, y) else math.dist(nearest_on_rim(outline, x, y), (x, y))


def is_near(outline: Sequence[Point], x: float, y: float, distance: float) -> bool:
    """Whether the point is inside the outline or within `distance` of it. Most edges are ruled out by their bounds."""
    west, east, north, south = x - distance, x + distance, y - distance, y + distance
    ax, ay = outline[-1]
    for bx, by in outline:
        apart = (ax < west > bx) or (ax > east < bx) or (ay < north > by) or (ay > south < by)
        if not apart and math.dist(nearest_on_rim(((ax, ay), (bx, by)), x, y), (x, y)) <= distance:
            return True
        ax, ay = bx, by
    return encloses(outline, x, y)


def spans(outline: Sequence[Point], start: Point, end: Point) -> list[tuple[float, float]]:
    """The stretches of a segment that lie inside the outline, as shares of its length."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    squared = dx * dx + dy * dy
    if not squared:
        return [(0.0, 1.0)] if encloses(outline, x, y) else []
    cuts = []
    ax, ay = outline[-1]
    before = dx * (ay - y) - dy * (ax - x)
    for bx, by in outline:
        after = dx * (by - y) - dy * (bx - x)
        if (before > 0) != (after > 0):
            share = before / (before - after)
            cuts.append(((ax + share * (bx - ax) - x) * dx + (ay + share * (by - ay) - y) * dy) / squared)
        ax, ay, before = bx, by, after
    if not cuts:
        return []
    cuts.sort()
    pairs = zip(cuts[::2], cuts[1::2], strict=True)
    return [(max(enter, 0.0), min(leave, 1.0)) for enter, leave in pairs if leave > 0 and enter < 1]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def share_nearest(start: Point, end: Point, point: Point) -> float:
    """How far along a segment it comes nearest to `point`, from 0 to 1."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    squared = dx * dx + dy * dy
    along = (point[0] - start[0]) * dx + (point[1] - start[1]) * dy
    return min(1.0, max(0.0, along / squared)) if squared else 0.0


def rim_points(outline: Sequence[Point], spacing: float) -> Iterator[tuple[Point, Point]]:
    """Points along a clockwise outline, no further apart than `spacing`, each with its outward unit normal."""
    for start, end in edges(outline):
        if length := math.dist(start, end):
            normal = (end[1] - start[1]) / length, (start[0] - end[0]) / length
            count = math.ceil(length / spacing)
            for index in range(count):
                yield between(start, end, (index + 0.5) / count), normal
