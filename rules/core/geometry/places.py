"""Typed places: `M14`, `12.5,8`, `NE 4`, `toward the ghoul`, `cover from nearest enemy via K9`."""

import math
from dataclasses import replace

from rules.core.geometry.board import Board, Terrain
from rules.core.geometry.destinations import (
    edge_spots,
    point_beyond,
    shelter,
    shelter_is_ruled_out,
    spots_near,
    spots_on,
)
from rules.core.geometry.landmarks import Landmarks, PlaceLookup, TypedPoint
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.place_grammar import PLACE_WORDS, Aim, Phrase, both_ends, read, stages, tidy
from rules.core.geometry.place_refusals import (
    NoRoomAtPlace,
    NoShelterInReach,
    NoWayToPlace,
    PlaceNeedsDistance,
    PlaceNeedsFigure,
    PlaceOutOfReach,
    SearchGaveUp,
)
from rules.core.geometry.plane import between
from rules.core.geometry.prism import Prism
from rules.core.geometry.search_space import Goal
from rules.core.geometry.shapes import centre_of, gap_to
from rules.core.geometry.space import TOLERANCE, Body, Point, Position, at, bearing, gap, offset, within
from rules.core.model.base import Frozen
from rules.core.model.refusals import Refusal

__all__ = ["PLACE_WORDS", "Landmarks", "Route", "fault_in", "position_text", "route", "spot"]

_BESIDE, _CLEAR_OF = 0.25, 1
"""Inches left between a figure and one who stands by it, or something that is put by it."""


class Route(Frozen):
    path: Path
    arrived: bool = True
    """False when the move only gets nearer."""
    leaves: bool = False
    """The path ends at the edge that was asked for, and the figure goes off the board."""


def position_text(position: Position) -> str:
    """Text that means exactly this position, surface included."""
    point = f"{round(position.x, 2):g},{round(position.y, 2):g}"
    return f"{point} height {round(position.z, 2):g}" if position.z else point


def route(text: str, mover: Mover, landmarks: Landmarks) -> Route:
    """The move that the text asks for, which never costs more than the allowance."""
    text = tidy(text)
    lookup = PlaceLookup(mover.board, landmarks, mover.body)
    *waypoints, last = _phrases(text, lookup)
    lead_in, unbounded = Path.stay(mover.body.position), replace(mover, allowance=math.inf)
    for waypoint in waypoints:
        lead_in = lead_in.then(_follow(waypoint, unbounded.after(lead_in), lookup).path)
    if not waypoints:
        return _follow(last, mover, lookup)
    try:
        onward = _follow(last, mover.after(lead_in), lookup)
    except PlaceOutOfReach as short:
        raise PlaceOutOfReach(text, short.cost + lead_in.cost, mover.allowance) from None
    whole = lead_in.then(onward.path)
    if within(whole.cost, mover.allowance):
        return Route(path=whole, arrived=onward.arrived, leaves=onward.leaves)
    return Route(path=mover.afford(whole), arrived=False)


def spot(text: str, board: Board, origin: Body | None, landmarks: Landmarks, *, standing: bool = True) -> Position:
    """The position that the text names, where nothing has to walk there. A figure's name means its centre.

    It is moved to the nearest place where a base the size of `origin` could stand, unless `standing` is false.
    """
    lookup = PlaceLookup(board, landmarks, origin)
    phrase = _phrases(tidy(text), lookup)[-1]
    standing_base = Mover(board, origin or Body(at(board.width / 2, board.depth / 2)), math.inf)
    options = _positions(phrase, standing_base, lookup)
    if not standing:
        return options[0]
    found = next(filter(standing_base.can_stand, options), None) or standing_base.free_space.nearest(
        options[0].point, options[0].z
    )
    if found is None:
        raise NoRoomAtPlace(phrase.subject)
    return found


def fault_in(text: str, board: Board, origin: Body, landmarks: Landmarks) -> Refusal | None:
    """Why the text does not say where, if it does not. Whether there is a way is another matter."""
    lookup = PlaceLookup(board, landmarks, origin)
    try:
        for phrase in _phrases(tidy(text), lookup):
            if phrase.aim is Aim.BETWEEN:
                _midway(phrase, lookup)
            elif phrase.aim not in (Aim.HEADING, Aim.OFF, Aim.EDGE):
                lookup.look_up(phrase.subject)
    except Refusal as refusal:
        return refusal
    return None


def _phrases(text: str, lookup: PlaceLookup) -> list[Phrase]:
    """The waypoints and then the destination, with every bearing from north."""
    phrases = [read(part, lookup.board, lookup.is_name) for part in stages(text, lookup.is_name, lookup.mask)]
    return [_from_north(phrase, lookup) if phrase.relative else phrase for phrase in phrases]


def _from_north(phrase: Phrase, lookup: PlaceLookup) -> Phrase:
    marks = lookup.landmarks
    ahead = marks.front_of(lookup.body(phrase.subject).position.point) if phrase.aim is Aim.SIDE else marks.forward()
    return phrase._replace(degrees=(ahead + (phrase.degrees or 0)) % 360, relative=False)


def _midway(phrase: Phrase, lookup: PlaceLookup) -> Point:
    one, other = (lookup.body(end).position.point for end in both_ends(phrase.subject, lookup.is_name, lookup.mask))
    return between(one, other, 0.5)


def _relative_point(phrase: Phrase, mover: Mover, lookup: PlaceLookup, room: float) -> Point:
    """Midway between two things, or on one side of a thing with this much `room` to spare."""
    if phrase.aim is Aim.BETWEEN:
        return _midway(phrase, lookup)
    subject, body, way = lookup.look_up(phrase.subject), lookup.body(phrase.subject), phrase.degrees or 0
    if isinstance(subject, Terrain):
        return point_beyond(subject, way, mover.body.radius)
    return offset(body.position.point, way, body.radius + mover.body.radius + room * mover.board.inch)


def _to_relative(phrase: Phrase, mover: Mover, lookup: PlaceLookup) -> Route:
    point, start = _relative_point(phrase, mover, lookup, _BESIDE), mover.body.position
    if (place := mover.free_space.nearest(point)) is None:
        raise NoRoomAtPlace(phrase.subject)
    path = mover.toward(place) if math.dist(start.point, place.point) > mover.body.radius / 2 else Path.stay(start)
    return Route(path=path, arrived=math.dist(path.end.point, place.point) <= mover.body.radius)


def _follow(phrase: Phrase, mover: Mover, lookup: PlaceLookup) -> Route:
    match phrase.aim:
        case Aim.HEADING:
            return _head(phrase, mover)
        case Aim.OFF | Aim.EDGE:
            reached = _to_any(_capped(mover, phrase), edge_spots(mover, phrase.degrees), phrase.subject)
            return Route(path=reached.path, arrived=reached.arrived, leaves=reached.arrived and phrase.aim is Aim.OFF)
        case Aim.AWAY:
            return Route(path=_capped(mover, phrase).away_from(lookup.body(phrase.subject).position.point))
        case Aim.COVER | Aim.HIDE:
            return Route(path=mover.toward(_shelter(phrase, mover, lookup)))
        case Aim.SIDE | Aim.BETWEEN:
            return _to_relative(phrase, mover, lookup)
    return _to_subject(phrase, mover, lookup)


def _to_subject(phrase: Phrase, mover: Mover, lookup: PlaceLookup) -> Route:
    subject = lookup.look_up(phrase.subject)
    if isinstance(subject, Terrain):
        return _to_terrain(phrase, mover, subject)
    if isinstance(subject, TypedPoint) and phrase.aim is not Aim.WITHIN:
        return _to_mark(phrase, mover, subject)
    target = lookup.body(phrase.subject) if isinstance(subject, TypedPoint) else subject
    if phrase.aim is Aim.ON and mover.can_stand(target.position):
        path = mover.toward(target.position)
        return Route(path=path, arrived=path.end.point == target.position.point)
    stop_at = (phrase.distance or 0) if phrase.aim is Aim.WITHIN else 0
    path = _capped(mover, phrase).approach(target, stop_at)
    return Route(path=path, arrived=within(gap(mover.body.moved_to(path.end), target), stop_at))


def _capped(mover: Mover, phrase: Phrase) -> Mover:
    """For `3 toward X` and `3 away from X`."""
    if phrase.aim is Aim.WITHIN or phrase.distance is None:
        return mover
    return replace(mover, allowance=min(mover.allowance, phrase.distance))


def _head(phrase: Phrase, mover: Mover) -> Route:
    start = mover.body.position
    end = _along(mover, phrase.degrees or 0, mover.allowance if phrase.distance is None else phrase.distance)
    surfaces = sorted(mover.board.surfaces(end.point), key=lambda surface: abs(surface.z - start.z))
    path = mover.toward(next(filter(mover.can_stand, surfaces), end))
    return Route(path=path, arrived=phrase.distance is None or path.end.point == end.point)


def _along(mover: Mover, degrees: float, distance: float) -> Position:
    """That far in a straight line, or where the line meets the edge of the board."""
    board, start = mover.board, mover.body.position.point
    distance = min(distance, board.width + board.depth)
    end = offset(start, degrees, distance)
    pairs = zip(start, end, board.clamp(end, mover.body.radius), strict=True)
    share = min((max(0.0, (c - a) / (b - a)) for a, b, c in pairs if abs(b - a) > TOLERANCE), default=1.0)
    return at(*board.clamp(offset(start, degrees, distance * min(share, 1.0)), mover.body.radius))


def _shelter(phrase: Phrase, mover: Mover, lookup: PlaceLookup) -> Position:
    hiding = phrase.aim is Aim.HIDE
    threat = lookup.body(phrase.subject)
    found = shelter(mover, threat._replace(height=threat.height or mover.body.height), hiding=hiding)
    if found is None:
        raise NoShelterInReach(phrase.subject, hiding) if shelter_is_ruled_out(mover, threat) else SearchGaveUp
    return found


def _to_any(mover: Mover, spots: list[Goal], place: str) -> Route:
    path, gave_up = mover.cheapest_path(spots)
    if gave_up and not (path and path.legs):
        raise SearchGaveUp
    if path is None:
        raise NoWayToPlace(place) if spots else NoRoomAtPlace(place)
    afforded = mover.afford(path)
    return Route(path=afforded, arrived=afforded.end == path.end and not gave_up)


def _to_terrain(phrase: Phrase, mover: Mover, piece: Terrain) -> Route:
    prism, start = Prism(piece), mover.body.position
    distance = (phrase.distance or 0) if phrase.aim is Aim.WITHIN else 0
    beside = phrase.aim is Aim.WITHIN or (phrase.aim is not Aim.ON and prism.solid and not prism.base and prism.top > 0)
    if beside:
        there = within(gap_to(piece.outline, mover.body), distance)
    else:
        there = prism.near(start.x, start.y, 0) and (start.z == prism.top if prism.walkable else prism.reaches(start.z))
    if there:
        return Route(path=Path.stay(start))
    spots = spots_near(mover, piece, distance) if beside else spots_on(mover, piece)
    return _to_any(_capped(mover, phrase), spots, piece.name)


def _to_mark(phrase: Phrase, mover: Mover, mark: TypedPoint) -> Route:
    meant = mark.positions(mover.board)
    legal = [position for position in meant if mover.can_stand(position)]
    if phrase.aim is Aim.ON and any(position.z for position in legal):
        legal = [position for position in legal if position.z]
    # Other spots in a square will do only on the level of the best one.
    alternatives = [position for position in legal if position.z == legal[0].z]
    path, gave_up = mover.look_for(legal[:1])
    if path is None or gave_up:
        path, gave_up = mover.look_for(legal)
    if phrase.aim is Aim.TOWARD:
        mover = _capped(mover, phrase)
        path = mover.afford(path) if path else mover.toward(meant[0])
        return Route(path=path, arrived=path.end in legal or (mark.is_square and _is_in(mover, path.end, mark, legal)))
    if gave_up:
        raise SearchGaveUp
    if path is None:
        raise NoWayToPlace(mark.text) if legal else NoRoomAtPlace(mark.text)
    if within(path.cost, mover.allowance):
        return Route(path=path)
    if mark.is_square:
        if _is_in(mover, (short := mover.afford(path)).end, mark, legal):
            return Route(path=short)
        other, gave_up = mover.look_for(alternatives)
        path = other if other and not gave_up else path
    if not within(path.cost, mover.allowance):
        raise PlaceOutOfReach(mark.text, path.cost, mover.allowance)
    return Route(path=path)


def _is_in(mover: Mover, position: Position, square: TypedPoint, legal: list[Position]) -> bool:
    same_square = mover.board.square_name(position.point) == mover.board.square_name(square.point)
    return same_square and bool(legal) and position.z == legal[0].z


def _positions(phrase: Phrase, standing_base: Mover, lookup: PlaceLookup) -> list[Position]:
    """Everywhere that a phrase might mean when nothing walks, best first."""
    board, here = standing_base.board, standing_base.body.position
    if phrase.aim in (Aim.TO, Aim.ON) or (phrase.aim is Aim.TOWARD and phrase.distance is None):
        subject = lookup.look_up(phrase.subject)
        if isinstance(subject, Terrain):
            surfaces = board.surfaces(centre_of(subject.outline))
            return sorted(surfaces, key=lambda surface: surface.surface != subject.id)
        return subject.positions(board) if isinstance(subject, TypedPoint) else [subject.position]
    if phrase.aim in (Aim.SIDE, Aim.BETWEEN):
        return board.surfaces(board.clamp(_relative_point(phrase, standing_base, lookup, _CLEAR_OF)))
    if lookup.origin is None and phrase.aim is not Aim.WITHIN:
        raise PlaceNeedsFigure(phrase.subject)
    if phrase.aim in (Aim.COVER, Aim.HIDE):
        return [_shelter(phrase, standing_base, lookup)]
    if phrase.aim in (Aim.OFF, Aim.EDGE):
        ways = (0.0, 90.0, 180.0, 270.0) if phrase.degrees is None else (phrase.degrees,)
        return sorted(
            (_along(standing_base, way, math.inf) for way in ways), key=lambda end: math.dist(end.point, here.point)
        )
    if phrase.distance is None:
        raise PlaceNeedsDistance(phrase.subject)
    if phrase.aim is Aim.HEADING:
        return board.surfaces(_along(standing_base, phrase.degrees or 0, phrase.distance).point)
    target = lookup.body(phrase.subject)
    degrees, distance = bearing(here.point, target.position.point), phrase.distance
    if phrase.aim is Aim.WITHIN:
        distance = max(0.0, gap(standing_base.body, target.moved_to(at(*target.position.point, here.z))) - distance)
    return board.surfaces(_along(standing_base, degrees + 180 * (phrase.aim is Aim.AWAY), distance).point)
