"""Cutting holes in terrain."""

from collections.abc import Iterable

import shapely
from shapely.ops import split

from rules.core.geometry.board import MAX_CORNERS, Terrain
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import rectangle, rounded
from rules.core.geometry.space import Point, bearing
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.events import Noted
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.state import Play

_DOORWAY = 1.6
_DOORWAY_DEPTH = 3
_SMALLEST_REMNANT = 0.2
_FINEST_DETAIL = 0.02


def cut_out(play: Play, terrain: Terrain, patch: shapely.Polygon, centre: Point) -> None:
    """Cut a patch out of a piece of terrain. An outline cannot have a hole, so a piece that would get one is halved."""
    parts = shapely.get_parts(shapely.Polygon(terrain.outline).difference(patch))
    if any(part.interiors for part in parts):
        across = shapely.LineString([(-1, centre[1]), (play.board.width + 1, centre[1])])
        parts = shapely.get_parts(split(parts[0], across))
    leave_remnants(play, terrain, parts)


def cut_doorway(play: Play, wall: Terrain, caster: Piece) -> None:
    face = face_of(wall, caster).point
    doorway = rectangle(face, _DOORWAY, _DOORWAY_DEPTH, bearing(caster.body.position.point, face))
    parts = shapely.get_parts(shapely.Polygon(wall.outline).difference(shapely.Polygon(doorway)))
    if leave_remnants(play, wall, parts):
        play.emit(Noted(what="breached", detail=wall.name))


def leave_remnants(play: Play, terrain: Terrain, parts: Iterable[shapely.Polygon]) -> bool:
    """Replace a piece with what is left of it. If the board cannot hold that many more, it stays whole."""
    outlines = [_outline_of(part) for part in parts if part.area >= _SMALLEST_REMNANT]
    outlines = [outline for outline in outlines if len(outline) > 2 and shapely.Polygon(outline).is_valid]
    if not play.admits_terrain(text_key("frostgrave.gap-in", name=terrain.name), len(outlines) - 1):
        return False
    # The original goes last, so that nobody on what is left of it has nothing to stand on meanwhile.
    for outline in outlines[1:]:
        part_id = play.state.next_id(f"{terrain.id}-part")
        play.add_terrain(terrain.model_copy(update={"id": part_id, "outline": outline}))
    if outlines:
        play.add_terrain(terrain.model_copy(update={"outline": outlines[0]}))
    else:
        play.remove_terrain(terrain.id)
    return True


def _outline_of(part: shapely.Polygon) -> Outline:
    """A shape's outline, simplified if need be.

    Each cut adds corners, and a board with too many in one outline could not be opened again.
    """
    shape, tolerance = shapely.Polygon(part.exterior), _FINEST_DETAIL
    while len(shape.exterior.coords) - 1 > MAX_CORNERS:
        shape, tolerance = shapely.Polygon(shape.simplify(tolerance).boundary.coords), 2 * tolerance
    return rounded((point[0], point[1]) for point in shape.exterior.coords[:-1])
