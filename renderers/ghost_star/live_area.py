"""The Live Area: the room from above, with its doors and whatever it holds."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from shapely import affinity
from shapely.geometry import Polygon, box
from shapely.geometry.base import BaseGeometry

from renderers.ghost_star import canvas as paint
from renderers.ghost_star.canvas import Area, Canvas, Painter
from renderers.ghost_star.glyphs import disc, stamp, star
from renderers.markdown import plain
from renderers.pictures.colours import BLACK, WHITE, mix
from renderers.pictures.fonts import Face
from renderers.text import Wording
from rules.core.geometry.space import Point
from rules.ghost_star.battle.decks import COLONEL
from rules.ghost_star.battle.enemies import enemies
from rules.ghost_star.profiles import GATE, Corner, RoomCard, Wall
from rules.ghost_star.state import Station

AREA = Area(30, 116, 640, 716)
_X, _Y = AREA.centre
_HALF, _CHAMFER = 252, 76
_BEARINGS = {Wall.NORTH: 0, Wall.EAST: 90, Wall.SOUTH: 180, Wall.WEST: 270}
_DIAGONALS = {Corner.NORTH_EAST: 45, Corner.SOUTH_EAST: 135, Corner.SOUTH_WEST: 225, Corner.NORTH_WEST: 315}
_FLOORS = ("#1f4652", "#33346b", "#54263f")
_HULL = "#5d708a"
_MOST_THINGS = 4
_PLATES = 7


class Thing(NamedTuple):
    glyph: str
    label: str
    colour: str
    spent: bool = False


def draw_chamber(canvas: Canvas, world: Station, words: Wording) -> None:
    state, room = world.state, world.state.room
    if state.sector == GATE:
        _gate(canvas, won=bool(state.outcome and state.outcome.winners))
        return
    _vents(canvas, Random(room.card if room else "dock"))
    for wall in Wall:
        colour = room.doors.get(wall) if room else "blue"
        if colour:
            _door(canvas, wall, colour, blocked=bool(room and wall in room.blocked))
    for corner in room.corners if room else ():
        _mission_door(canvas, corner)
    things = list(_things(world))[:_MOST_THINGS]
    has_sub_room = bool(room and world.content.profile(room.card, RoomCard).sub_room)
    lift = 58 * has_sub_room
    for place, thing in enumerate(things):
        _thing(canvas, thing, (_X + (place - (len(things) - 1) / 2) * min(140, 420 / len(things)), _Y - 62 - lift))
    if room and has_sub_room:
        _sub_room(canvas, words, world.content[room.card].profile["sub_room"], locked=room.locked)
    _captain(canvas, (_X, _Y + ((30 if has_sub_room else 112) if things else -lift)))


def _things(world: Station) -> Iterator[Thing]:
    room = world.state.room
    if room is None:
        yield Thing("colonel", "The Colonel", paint.ACCENT)
        return
    card = world.content.profile(room.card, RoomCard)
    yield from (Thing(spirit, spirit.title(), paint.SPIRITS[spirit]) for spirit in card.icons)
    if card.encounters:
        label = "Entity" if card.encounters == 1 else f"{card.encounters} entities"
        yield Thing("ghost", label, paint.RED, spent=not (enemies(world) or room.encounters))
    for find in card.finds:
        if find == COLONEL:
            yield Thing("colonel", "Colonel", paint.ACCENT)
        else:
            yield Thing(world.content[find].kind, world.content[find].name, paint.FLAME)


@lru_cache(maxsize=64)
def _turned(shape: BaseGeometry, bearing: float) -> BaseGeometry:
    """A shape drawn about the origin for the north wall, in its place on another."""
    return affinity.translate(affinity.rotate(shape, bearing, origin=(0, 0)), _X, _Y)


@cache
def _spot(reach: float, bearing: float) -> Point:
    centre = _turned(disc(0, -reach, 1), bearing).centroid
    return centre.x, centre.y


def draw_shell(canvas: Painter, sector: int) -> None:
    tint, floor = _FLOORS[sector - 1], _floor()
    hull = floor.buffer(17, join_style="mitre")
    canvas.fill(hull, mix(_HULL, BLACK, 0.35))
    canvas.bevel(hull, 6, 0.35)
    canvas.fill(floor, mix(tint, BLACK, 0.45))
    with canvas.clipped(floor):
        canvas.glow((_X, _Y), 190, tint, 0.95)
        canvas.mottle(floor, BLACK, 0.3, Random(sector), grain=120, cover=0.4, softness=0.8)
        canvas.wash(floor.boundary.buffer(12), BLACK, 0.75, blur=14)
    canvas.edge(floor, _HULL, 3)
    rng = Random(sector)
    for plate in _plates():
        canvas.fill(box(*plate).intersection(floor), WHITE, rng.uniform(0.015, 0.05))


def _floor() -> BaseGeometry:
    near = _HALF - _CHAMFER
    half = [(-near, -_HALF), (near, -_HALF), (_HALF, -near), (_HALF, near)]
    return _turned(Polygon([*half, *((-x, -y) for x, y in half)]), 0)


def _plates() -> Iterator[Area]:
    side = 2 * _HALF / _PLATES
    for column, row in product(range(_PLATES), repeat=2):
        x, y = _X - _HALF + column * side, _Y - _HALF + row * side
        yield Area(x + 2, y + 2, x + side - 2, y + side - 2)


@cache
def _plates_by_the_walls() -> list[Area]:
    floor = _floor()
    return [
        plate for plate in _plates() if 0 < floor.boundary.distance(box(*plate)) < 3 and floor.contains(box(*plate))
    ]


def _vents(canvas: Canvas, rng: Random) -> None:
    for plate in _plates_by_the_walls():
        if rng.random() < 0.3:
            for y in range(int(plate.top) + 12, int(plate.top) + 60, 11):
                canvas.line([(plate.left + 11, y), (plate.right - 11, y)], BLACK, 5, 0.4)


def _door(canvas: Canvas, wall: Wall, colour: str, *, blocked: bool) -> None:
    bearing, hue = _BEARINGS[wall], paint.RED if colour == "red" else paint.BLUE
    leaf = _turned(Area(-70, -_HALF - 38, 70, -_HALF + 20).rounded(10), bearing)
    if not blocked:
        spill = Polygon([(-66, -_HALF), (66, -_HALF), (92, -_HALF + 70), (-92, -_HALF + 70)])
        canvas.wash(_turned(spill, bearing), hue, 0.3, blur=16)
        canvas.wash(leaf, hue, 0.8, blur=10)
    canvas.fill(leaf, mix(hue, BLACK, 0.68) if blocked else hue)
    canvas.edge(leaf, mix(hue, BLACK, 0.3) if blocked else mix(hue, WHITE, 0.55), 3)
    centre = _spot(_HALF + 9, bearing)
    if blocked:
        stamp(canvas, "cross", centre, 34, paint.INK)
        return
    canvas.text(centre, wall[0].upper(), 44, paint.NIGHT, "centre")
    for side in (-1, 1) if colour == "red" else ():
        # Arrows tell a Sector door from a blue one without relying on colour.
        flank = _turned(disc(side * 44, -_HALF - 9, 1), bearing).centroid
        stamp(canvas, "arrow", (flank.x, flank.y), 16, paint.NIGHT, bearing)


def _mission_door(canvas: Canvas, corner: Corner) -> None:
    reach = (2 * _HALF - _CHAMFER) / 2**0.5 + 8
    leaf = _turned(Area(-42, -reach - 21, 42, -reach + 21).rounded(8), _DIAGONALS[corner])
    canvas.wash(leaf, paint.YELLOW, 0.7, blur=10)
    canvas.fill(leaf, paint.YELLOW)
    canvas.text(_spot(reach, _DIAGONALS[corner]), "M", 30, paint.NIGHT, "centre")


def _thing(canvas: Canvas, thing: Thing, at: Point) -> None:
    colour = mix(paint.MUTED, BLACK, 0.25) if thing.spent else thing.colour
    if not thing.spent:
        canvas.glow(at, 52, colour, 0.5)
    canvas.disc(at, 47, paint.NIGHT, 0.92)
    canvas.circle(at, 47, colour, 3)
    stamp(canvas, thing.glyph, at, 29, colour)
    canvas.text((at[0], at[1] + 72), thing.label, 30, colour if thing.spent else paint.INK, "centre", width=150)


def _sub_room(canvas: Canvas, words: Wording, printed: object, *, locked: bool) -> None:
    area = Area(_X - 188, _Y + 82, _X + 188, _Y + 196)
    colour = paint.PURPLE if locked else mix(paint.PURPLE, BLACK, 0.5)
    canvas.panel(area, colour, 5)
    contents, price = plain(words.say("sub_room_plaque", printed, locked)).splitlines()
    if locked:
        stamp(canvas, "lock", (area.left + 38, area.centre[1]), 22, colour)
    x = _X + 26 * locked
    canvas.text((x, area.top + 36), contents, 33, paint.INK if locked else paint.MUTED, "centre", width=290)
    canvas.text((x, area.top + 79), price, 30, paint.PURPLE, "centre", face=Face.REGULAR, width=296)


def _captain(canvas: Canvas, at: Point) -> None:
    canvas.glow(at, 46, WHITE, 0.22)
    canvas.disc((at[0], at[1] - 3), 26, paint.NIGHT)
    stamp(canvas, "helmet", at, 35, paint.INK)


def _gate(canvas: Canvas, *, won: bool) -> None:
    """Draws the dead star itself, with the captain at its brink; or at its heart, once she keeps it."""
    colour, centre, rng = paint.ACCENT if won else paint.PURPLE, (_X, _Y - 24), Random(0)
    canvas.glow(centre, 200, colour, 0.75)
    for points, reach, opacity in ((23, 290, 0.16), (14, 240, 0.25)):
        canvas.fill(affinity.affine_transform(star(points, 0.5), [reach, 0, 0, reach, *centre]), WHITE, opacity)
    for ring in range(9):
        canvas.circle(centre, 150 + ring * ring * 1.6, mix(colour, WHITE, 0.6), rng.uniform(1, 3), 0.7 - ring * 0.07)
    canvas.wash(disc(*centre, 146), WHITE, 1, blur=8)
    canvas.disc(centre, 138, mix(colour, BLACK, 0.75) if won else BLACK)
    bridge = Polygon([(_X - 26, _Y + 150), (_X + 26, _Y + 150), (_X + 120, AREA.bottom), (_X - 120, AREA.bottom)])
    canvas.fill(bridge, mix(_HULL, BLACK, 0.6))
    canvas.edge(bridge, _HULL, 3)
    _captain(canvas, centre if won else (_X, _Y + 232))
