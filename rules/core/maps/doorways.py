"""Closing the cracks between a map's walls, and opening its doorways."""

import numpy as np
import shapely
from shapely import LineString

from rules.core.maps.lines import Lines, segments_of

_PARALLEL = 0.8
"""The least cosine between a doorway and the wall that it is in."""


def welds(lines: Lines, others: Lines, reach: float) -> Lines:
    """Short lines from each loose end to whatever it nearly touches, so that no sight passes between."""
    ends, counts = np.unique(
        shapely.get_coordinates([shapely.get_point(lines, 0), shapely.get_point(lines, -1)]), axis=0, return_counts=True
    )
    loose, segments = np.asarray(shapely.points(ends[counts == 1])), segments_of(np.concatenate([lines, others]))
    which, near = shapely.STRtree(segments).query(loose, "dwithin", reach)
    links = shapely.shortest_line(loose[which], segments[near])
    # One that runs back along its own wall would only add corners.
    own = shapely.STRtree(shapely.buffer(segments[near[shapely.length(links) == 0]], reach / 20))
    return np.asarray(np.delete(links, own.query(links, "within")[0]))


def cut_doorways(walls: Lines, doorways: Lines, least_width: float, reach: float) -> tuple[Lines, Lines]:
    """The walls' segments without what lies within `reach` along a doorway, and the doorways as widened.

    Some programs draw the wall straight through a door. Only that wall is cut, never one that meets it.
    """
    segments = segments_of(walls)
    tree, headings, widened = shapely.STRtree(segments), _headings(segments), []
    remaining = segments.copy()
    for doorway in doorways:
        start, end = (complex(*point) for point in shapely.get_coordinates(doorway)[[0, -1]])
        if start == end:
            widened.append(doorway)
            continue
        heading, lacking = (end - start) / abs(end - start), max(0, least_width - abs(end - start))
        near = tree.query(doorway, "dwithin", lacking + reach)
        along = np.abs((headings[near] / heading).real) > _PARALLEL
        # Each side gives all that is lacking, since the other may be in a corner.
        jambs = [
            _pushed(jamb, way * lacking, segments[near[~along]], reach)
            for jamb, way in ((start, -heading), (end, heading))
        ]
        widened.append(line := _line(*jambs))
        remaining[near[along]] = shapely.difference(remaining[near[along]], line.buffer(reach, cap_style="flat"))
    return segments_of(shapely.get_parts(remaining)), np.array(widened, dtype=object)


def _pushed(jamb: complex, push: complex, crosswise: Lines, reach: float) -> complex:
    """Where a door's jamb is pushed to. It stops at any wall that stands across its way."""
    if not push:
        return jamb
    way = _line(jamb, jamb + push)
    in_the_way = crosswise[shapely.dwithin(crosswise, way, reach)]
    distances = shapely.distance(in_the_way, shapely.Point(jamb.real, jamb.imag))
    return jamb + push * min([1.0, *(distances / abs(push)).tolist()])


def _line(start: complex, end: complex) -> LineString:
    return LineString([(start.real, start.imag), (end.real, end.imag)])


def _headings(segments: Lines) -> Lines:
    points = shapely.get_coordinates(segments) @ np.array([1, 1j])
    steps = points[1::2] - points[::2]
    return np.asarray(steps / np.abs(steps))
