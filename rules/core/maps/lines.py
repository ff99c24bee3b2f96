"""Arrays of shapely lines."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.core.geometry.space import Point
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key

Lines: TypeAlias = NDArray[Any]

MAX_OVERLAPS = 100_000
MAX_CROSSINGS = 5000
_BATCH = 50


def as_lines(paths: Iterable[Sequence[Point]]) -> Lines:
    return np.array([shapely.LineString(path) for path in paths], dtype=object)


def segments_of(lines: Lines) -> Lines:
    points, owners = shapely.get_coordinates(lines, return_index=True)
    joined = (owners[:-1] == owners[1:]) & (points[:-1] != points[1:]).any(axis=1)
    return np.asarray(shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)[joined]))


def merged(lines: Lines) -> Lines:
    """The lines joined end to end wherever just two meet. A stretch that is there twice counts once."""
    ends = shapely.get_coordinates(shapely.normalize(segments_of(lines))).reshape(-1, 2, 2)
    return shapely.get_parts(shapely.line_merge(shapely.multilinestrings(np.unique(ends, axis=0))))


def runs(lines: Lines, most_segments: int) -> Lines:
    """The same lines, with the long ones in parts."""
    paths = (list(map(tuple, shapely.get_coordinates(line).tolist())) for line in lines)
    return as_lines(
        path[start : start + most_segments + 1] for path in paths for start in range(0, len(path) - 1, most_segments)
    )


def simplified(lines: Lines, tolerance: float) -> Lines:
    """The lines with fewer corners. None moves further than `tolerance`, and the ends of each stay where they are."""
    # GEOS takes time by the square of a line's points, and recurses once for each.
    simple = shapely.simplify(runs(lines, 400), tolerance, preserve_topology=False)
    return np.asarray(simple[shapely.length(simple) > 0])


def check_overlaps(segments: Lines, reach: float) -> None:
    """Refuse a map with too many lines that lie together.

    Joining lines takes time by the number of pairs that lie together, which a small file can make vast.
    """
    tree, pairs, crossings = shapely.STRtree(segments), 0, 0
    for start in range(0, len(segments), _BATCH):
        ones, others = tree.query(segments[start : start + _BATCH], "dwithin", reach)
        pairs += len(ones)
        if pairs > 2 * MAX_OVERLAPS + len(segments):
            raise OverLimit(text_key("core.pairs-of-walls-that-touch"), MAX_OVERLAPS)
        crossings += int(shapely.crosses(segments[start + ones], segments[others]).sum())
        if crossings > 2 * MAX_CROSSINGS:
            raise OverLimit(text_key("core.places-where-walls-cross"), MAX_CROSSINGS)
