"""Magic that changes the terrain."""

import math
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import shapely

from rules.core.effects.moments import Moment
from rules.core.effects.vocabulary import HeldEffect
from rules.core.geometry.board import MAX_CORNERS, Look, Tag, Terrain
from rules.core.geometry.plane import Outline, between
from rules.core.geometry.shapes import circle, gap_to, rectangle, rounded
from rules.core.geometry.space import Position, at, bearing
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.collapses import make_room, with_falls
from rules.frostgrave.battle.forced_moves import straight_to
from rules.frostgrave.battle.movement import mover_for, shift
from rules.frostgrave.battle.rolls import stat_roll
from rules.frostgrave.events import Noted
from rules.frostgrave.magic.conditions import castings
from rules.frostgrave.magic.lasting import keep_only, new_effect
from rules.frostgrave.magic.spots import face_of
from rules.frostgrave.magic.wall_placement import barrier_ends, bridge_ends
from rules.frostgrave.moments import VOCABULARY, Invocation
from rules.frostgrave.state import Play

_DOORWAY = 1.6
_DOORWAY_DEPTH = 3
_SMALLEST_REMNANT = 0.2
_FINEST_DETAIL = 0.02
_PLANK = 0.1
_TREAD = 0.6
"""The least depth of one step of a ramp, on which a base still has room."""


class _Slab(NamedTuple):
    outline: Outline
    height: float
    base: float = 0


def _raise(play: Play, invocation: Invocation, look: Look, tags: Sequence[Tag], *slabs: _Slab) -> None:
    name = play.content[invocation.entry].name
    if not play.admits_terrain(name, len(slabs)):
        return
    effect = new_effect(play, invocation)
    taken = {piece.name for piece in play.board.terrain}
    numbered = (play.content.word("frostgrave.magic-terrain", name=name.lower(), number=number) for number in count(1))
    stem = next(each for each in numbered if each not in taken)
    for index, slab in enumerate(slabs):
        effect.terrain.append(terrain_id := play.state.next_id(f"magic-{invocation.entry}"))
        part = play.content.word("frostgrave.terrain-step", name=stem, number=len(slabs) - index) if index else stem
        play.add_terrain(Terrain(id=terrain_id, name=part, look=look, tags=tuple(tags), **slab._asdict()))
    play.add_effect(effect, quiet=True)
    make_room(play)


@VOCABULARY.reaction
def raise_barrier(
    play: Play, held: HeldEffect, moment: Invocation, look: Look, tags: list[Tag], size: list[float]
) -> None:
    """Raise a wall or a fog. `size` is its length, thickness and height."""
    length, thickness, height = size
    one, other = barrier_ends(moment.user, moment.spot, moment.second_place, length)
    outline = rectangle(between(one, other, 0.5), thickness, length, bearing(one, other))
    _raise(
        play, moment, Look(look), [Tag(tag) for tag in tags], _Slab(outline, height, play.board.beneath(moment.spot).z)
    )


@VOCABULARY.reaction
def mire(play: Play, held: HeldEffect, moment: Invocation, radius: float) -> None:
    _raise(
        play,
        moment,
        Look.MUD,
        [Tag.DIFFICULT],
        _Slab(circle(moment.spot.point, radius), 0, play.board.beneath(moment.spot).z),
    )


@VOCABULARY.reaction
def span(play: Play, held: HeldEffect, moment: Invocation, length: float, width: float) -> None:
    """Raise a bridge from the chosen place toward the second, or else the caster.

    Between two heights it is a flight of treads.
    """
    keep_only(play, moment, 1)
    high, low = bridge_ends(play.board, moment.user, moment.spot, moment.second_place, length)
    way, run, rise = bearing(high.point, low.point), math.dist(high.point, low.point), high.z - low.z
    treads = min(math.ceil(rise) + 2, int(run / _TREAD)) if rise else 1
    slabs = []
    for index in range(treads):
        top = round(high.z - rise * index / max(1, treads - 1), 2)
        outline = rectangle(between(high.point, low.point, (index + 0.5) / treads), width, run / treads, way)
        slabs.append(_Slab(outline, min(top, _PLANK), top - min(top, _PLANK)))
    _raise(play, moment, Look.BRIDGE, [Tag.WALKABLE, Tag.RAMP], *slabs)


@VOCABULARY.reaction
def give_way(play: Play, held: HeldEffect, moment: Moment) -> None:
    """Remove a spell's terrain as it ends, from under whoever is on it."""
    with with_falls(play):
        play.remove_terrain(*held.effect.terrain)


@VOCABULARY.reaction
def crumble(play: Play, held: HeldEffect, moment: Invocation, needed: int) -> None:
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
        with with_falls(play):
            _breach(play, wall, moment.user)


def _collapse_under(play: Play, piece: Piece, needed: int, why: str) -> None:
    if stat_roll(play, piece, "move", needed, why, tags=("falling",)):
        here = piece.body.position
        below = _below(play, piece, here)
        shift(play, piece, straight_to(here, below), "fall", here.z - below.z)


def _below(play: Play, piece: Piece, here: Position) -> Position:
    free_space = mover_for(play, piece, 0).free_space
    lower = [z for z in free_space.levels if z < here.z][::-1]
    return next(free_space.outward(here.point, lower), at(*here.point))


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
