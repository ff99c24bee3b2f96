"""Reading a unit on the board: its figures, its strength, and how far it is from things."""

import math
from collections.abc import Sequence
from itertools import product, starmap

from rules.core.geometry.space import Point
from rules.core.model.base import SeatId
from rules.core.state.pieces import Piece
from rules.ghost_legions.profiles import UNIT, Troop, Weapon
from rules.ghost_legions.rosters.army import weapons_in
from rules.ghost_legions.state import ACTIVATED, DAMAGE, FIGURE, HITS, STRENGTH, Battlefield


def units_of(world: Battlefield, seat: SeatId) -> list[Piece]:
    return [unit for unit in world.on_board(UNIT) if unit.controller == seat]


def yet_to_act(world: Battlefield, seat: SeatId) -> list[Piece]:
    return [unit for unit in units_of(world, seat) if ACTIVATED not in unit.statuses]


def enemy_units(world: Battlefield, unit: Piece) -> list[Piece]:
    """The enemy units, nearest first."""
    own = figures(world, unit)
    enemies = [other for other in world.on_board(UNIT) if unit.is_enemy_of(other)]
    return sorted(enemies, key=lambda enemy: apart(own, figures(world, enemy)))


def figures(world: Battlefield, unit: Piece) -> list[Piece]:
    """The unit's figures that are on the board, the commanding piece first."""
    found, key = [unit] if unit.position else [], unit.id
    found += [
        each for each in world.state.pieces.values() if each.group == key and each.position and each.kind == FIGURE
    ]
    return found


def commander(world: Battlefield, piece: Piece) -> Piece:
    return world.state.pieces.get(piece.group or "", piece)


def troop_of(world: Battlefield, unit: Piece) -> Troop:
    return world.content.profile(unit.profile or "foot", Troop)


def kit_of(world: Battlefield, figure: Piece) -> tuple[str, ...]:
    return world.state.kits.get(figure.id, ())


def weapons_of(world: Battlefield, figure: Piece) -> list[tuple[str, Weapon]]:
    return weapons_in(world.content, kit_of(world, figure))


def longest_range(world: Battlefield, members: Sequence[Piece]) -> float | None:
    return max((weapon.range for figure in members for _, weapon in weapons_of(world, figure)), default=None)


def hits_on(unit: Piece) -> int:
    return max(0, unit.counters.get(HITS, 0))


def strength(world: Battlefield, unit: Piece) -> tuple[int, int]:
    """What is left and what it began with: figures, or a machine's damage points."""
    if troop_of(world, unit).is_machine:
        return unit.counters.get(DAMAGE, 0), int(unit.stats.get(DAMAGE, 0))
    return len(figures(world, unit)), int(unit.stats.get(STRENGTH, 0))


def may_rout(world: Battlefield, unit: Piece) -> bool:
    left, full = strength(world, unit)
    return left * 2 <= full and (world.state.options.machines_rout or not troop_of(world, unit).is_machine)


def point_of(piece: Piece) -> Point:
    if piece.position is None:
        raise LookupError(f"{piece.id} is not on the board")
    return piece.position.x, piece.position.y


def centre(members: Sequence[Piece]) -> Point:
    xs, ys = zip(*map(point_of, members), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def apart(one: Sequence[Piece], other: Sequence[Piece]) -> float:
    """The shortest distance between two groups, from base edge to base edge."""
    pairs = product(_by_radius(one).items(), _by_radius(other).items())
    gaps = (min(starmap(math.dist, product(near, far))) - first - second for (first, near), (second, far) in pairs)
    return max(0.0, min(gaps))


def _by_radius(pieces: Sequence[Piece]) -> dict[float, list[Point]]:
    points: dict[float, list[Point]] = {}
    for piece in pieces:
        points.setdefault(piece.radius, []).append(point_of(piece))
    return points


def members_of(world: Battlefield, unit: Piece) -> list[Piece]:
    """The unit's figures, whether or not they have been put down yet."""
    return [unit, *(piece for piece in world.in_play(FIGURE) if piece.group == unit.id)]
