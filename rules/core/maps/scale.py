"""How large a map's squares are on the board."""

import math

import shapely

from rules.core.geometry.board import BASE, MAX_SIDE_INCHES, PER_INCH
from rules.core.maps.lines import as_lines, check_overlaps, segments_of, simplified
from rules.core.maps.notices import ScaleOutOfRange
from rules.core.maps.plan import Plan

LEAST_SIDE_BASES = 3

_ROOMY = 1.5
_TIGHT = (0.7, 1.2)
"""Gaps, in squares, that are meant to be walked through, but that a base a square wide would jam in."""


def board_size(plan: Plan, unit: str, scale: float | None = None) -> tuple[float, float]:
    """The board's width and depth for a map.

    `scale` is the side of one square. By default it is a base's width, or more if a base would then jam.
    """
    longest, shortest = max(plan.columns, plan.rows), min(plan.columns, plan.rows)
    most = math.floor(MAX_SIDE_INCHES * PER_INCH[unit] / longest * 100) / 100
    least = math.ceil(LEAST_SIDE_BASES * BASE[unit] / shortest * 100) / 100
    if scale is None:
        scale = min(most, max(least, BASE[unit] * (_ROOMY if _has_gaps(plan, *_TIGHT) else 1)))
    if not least <= scale <= most:
        raise ScaleOutOfRange(plan.columns, plan.rows, least, most, unit)
    return round(plan.columns * scale, 2), round(plan.rows * scale, 2)


def narrowest_passage(plan: Plan, square: float, unit: str) -> float | None:
    """The width in squares that a base needs, if that keeps it out of somewhere that was drawn to be walked."""
    needed = _TIGHT[1] * BASE[unit] / square
    return round(needed, 1) if needed > 1 and _has_gaps(plan, _TIGHT[0], needed) else None


def _has_gaps(plan: Plan, least: float, most: float) -> bool:
    solid = as_lines(wall.points for wall in plan.walls if wall.kind in ("wall", "object"))
    segments = segments_of(simplified(solid, 0.1))
    check_overlaps(segments, 0)
    tree, edge = shapely.STRtree(segments), shapely.box(0, 0, plan.columns, plan.rows).boundary
    for segment in segments:
        gaps = shapely.distance(segment, [edge, *segments[tree.query(segment, "dwithin", most)]])
        if (gaps[gaps <= most] >= least).any():
            return True
    return False
