"""Magic that changes the terrain."""

from collections.abc import Iterable
from itertools import count

import shapely

from rules.core.effects.registry import Held
from rules.core.geometry.board import MAX_CORNERS, Look, Tag, Terrain
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import circle, gap_to, rectangle, rounded
from rules.core.geometry.space import Position, at, bearing, offset
from rules.core.pieces import Piece
from rules.frostgrave.battle.damage import fall
from rules.frostgrave.battle.movement import free_spot, mover_for, transport
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import TREASURE, figures
from rules.frostgrave.magic.conditions import castings
from rules.frostgrave.magic.lasting import keep_only, new_effect
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play

_DOORWAY = 1.6
_DOORWAY_DEPTH = 3
_SMALLEST_REMNANT = 0.2
_FINEST_DETAIL = 0.02
_PLANK = 0.1


def _facing(invocation: Invocation) -> float:
    return bearing(invocation.user.body.position.point, invocation.spot.point)


def _raise(
    play: Play, invocation: Invocation, look: Look, outline: Outline, tags: list[Tag], height: float, base: float = 0
) -> Held | None:
    name = play.content[invocation.entry].name
    if not play.admits_terrain(name):
        return None
    effect = new_effect(play, invocation)
    taken = {piece.name for piece in play.board.terrain}
    name = next(each for number in count(1) if (each := f"Magic {name.lower()} {number}") not in taken)
    effect.terrain = [play.state.next_id(f"magic-{invocation.entry}")]
    piece = Terrain(
        id=effect.terrain[0], name=name, look=look, outline=outline, tags=tuple(tags), height=height, base=base
    )
    play.add_terrain(piece)
    _make_room(play)
    return play.add_effect(effect, quiet=True)


def _make_room(play: Play) -> None:
    """Whatever the new terrain would bury is nudged clear of it."""
    for piece in (*figures(play), *play.on_board(TREASURE)):
        here = piece.body.position
        if not mover_for(play, piece, 0).footing.levels[here.z].is_clear(*here.point):
            piece.position = free_spot(play, piece, here)


@VOCABULARY.reaction
def raise_barrier(play: Play, held: Held, moment: Invocation, look: Look, tags: list[Tag], size: list[float]) -> None:
    """Square across the caster's line of sight. `size` is its length, thickness and height."""
    length, thickness, height = size
    outline = rectangle(moment.spot.point, length, thickness, _facing(moment))
    _raise(play, moment, Look(look), outline, [Tag(tag) for tag in tags], height)


@VOCABULARY.reaction
def mire(play: Play, held: Held, moment: Invocation, radius: float) -> None:
    _raise(play, moment, Look.MUD, circle(moment.spot.point, radius), [Tag.DIFFICULT], 0)


@VOCABULARY.reaction
def span(play: Play, held: Held, moment: Invocation, length: float, width: float) -> None:
    """It runs from the chosen place toward the caster, level with the higher of the two."""
    keep_only(play, moment, 1)
    centre = offset(moment.spot.point, _facing(moment) + 180, length / 2 - 0.5)
    outline, top = rectangle(centre, width, length, _facing(moment)), max(moment.spot.z, moment.user.body.position.z)
    thickness = min(top, _PLANK)
    if bridge := _raise(play, moment, Look.BRIDGE, outline, [Tag.WALKABLE], thickness, top - thickness):
        bridge.effect.area = outline


@VOCABULARY.reaction
def crumble(play: Play, held: Held, moment: Invocation, needed: int) -> None:
    if moment.other:
        _collapse_under(play, moment.other, needed, held.entry.name)
        return
    wall = play.board.piece(moment.choice or "")
    for eye in castings(play, "wizard-eye"):
        if eye.bearer and gap_to(wall.outline, eye.bearer.body) <= 1:
            play.end_effect(eye)
    conjured = [each for each in play.effects() if wall.id in each.effect.terrain]
    if conjured:
        play.end_effect(conjured[0])
    else:
        _breach(play, wall, moment.user)


def _collapse_under(play: Play, piece: Piece, needed: int, why: str) -> None:
    if stat_roll(play, piece, "move", needed, why, tags=("falling",)):
        here = piece.body.position
        below = _below(play, piece, here)
        transport(play, piece, below, "fall")
        fall(play, piece, here.z - below.z)


def _below(play: Play, piece: Piece, here: Position) -> Position:
    footing = mover_for(play, piece, 0).footing
    lower = [z for z in footing.levels if z < here.z][::-1]
    goals = (goal for _, ring in footing.rings(here.point, here.point) for goal in footing.goals(ring, lower))
    return next(map(footing.position, goals), at(*here.point))


def _breach(play: Play, wall: Terrain, caster: Piece) -> None:
    face = face_of(wall, caster).point
    doorway = rectangle(face, _DOORWAY, _DOORWAY_DEPTH, bearing(caster.body.position.point, face))
    parts = shapely.get_parts(shapely.Polygon(wall.outline).difference(shapely.Polygon(doorway)))
    if leave_remnants(play, wall, parts):
        play.emit(Noted(what="breached", detail=wall.name))


def leave_remnants(play: Play, terrain: Terrain, parts: Iterable[shapely.Polygon]) -> bool:
    """Replace a piece with what is left of it. If the board cannot hold that many more, it stays whole."""
    outlines = [_outline_of(part) for part in parts if part.area >= _SMALLEST_REMNANT]
    outlines = [outline for outline in outlines if len(outline) > 2 and shapely.Polygon(outline).is_valid]
    if not play.admits_terrain(f"The gap in {terrain.name}", len(outlines) - 1):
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
    """Each cut adds corners, and a board with too many in one outline could not be opened again."""
    shape, tolerance = shapely.Polygon(part.exterior), _FINEST_DETAIL
    while len(shape.exterior.coords) - 1 > MAX_CORNERS:
        shape, tolerance = shapely.Polygon(shape.simplify(tolerance).boundary.coords), 2 * tolerance
    return rounded((point[0], point[1]) for point in shape.exterior.coords[:-1])
