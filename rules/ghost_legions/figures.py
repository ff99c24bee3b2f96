"""Reading a unit on the board: its figures, its strength, and how far it is from things."""

import math
from collections.abc import Sequence
from itertools import product, starmap
from typing import TypeAlias

from rules.core.context.cached_world import remembered_for_each_piece
from rules.core.geometry.space import Point, within
from rules.core.model.base import PieceId, SeatId
from rules.core.state.pieces import Piece
from rules.ghost_legions.profiles import UNIT, Troop, Weapon
from rules.ghost_legions.rosters.army import weapons_in
from rules.ghost_legions.state import ACTIVATED, DAMAGE, FIGURE, HITS, STRENGTH, Battlefield

_Bases: TypeAlias = dict[float, list[Point]]
"""The centres of some bases, by their radius."""


def units_of(world: Battlefield, seat: SeatId) -> list[Piece]:
    return [unit for unit in world.on_board(UNIT) if unit.controller == seat]


def yet_to_act(world: Battlefield, seat: SeatId) -> list[Piece]:
    return [unit for unit in units_of(world, seat) if ACTIVATED not in unit.statuses]


def enemy_units(world: Battlefield, unit: Piece) -> list[Piece]:
    """The enemy units, nearest first."""
    return enemies_within(world, unit, math.inf)


def enemies_within(world: Battlefield, unit: Piece, reach: float) -> list[Piece]:
    """The enemy units that are no further off than `reach`, nearest first."""
    return [enemy for distance, enemy in _enemies_by_distance(world, unit) if within(distance, reach)]


@remembered_for_each_piece
def _enemies_by_distance(world: Battlefield, unit: Piece) -> list[tuple[float, Piece]]:
    enemies = [other for other in world.on_board(UNIT) if unit.is_enemy_of(other)]
    return sorted(zip(distances(world, unit, enemies), enemies, strict=True), key=lambda pair: pair[0])


def figures(world: Battlefield, unit: Piece) -> list[Piece]:
    """The unit's figures that are on the board, the commanding piece first."""
    return ([unit] if unit.position else []) + _followers(world, unit)


@remembered_for_each_piece
def _followers(world: Battlefield, unit: Piece) -> list[Piece]:
    key, pieces = unit.id, world.state.pieces.values()
    return [each for each in pieces if each.group == key and each.position and each.kind == FIGURE]


def commander(world: Battlefield, piece: Piece) -> Piece:
    return world.state.pieces.get(piece.group or "", piece)


def troop_of(world: Battlefield, unit: Piece) -> Troop:
    return world.content.profile(unit.profile or "foot", Troop)


def kit_of(world: Battlefield, figure: Piece) -> tuple[str, ...]:
    return world.state.kits.get(figure.id, ())


def weapons_of(world: Battlefield, figure: Piece) -> list[tuple[str, Weapon]]:
    return weapons_in(world.content, kit_of(world, figure))


def longest_range(world: Battlefield, members: Sequence[Piece]) -> float | None:
    carried = {item for figure in members for item in kit_of(world, figure)}
    return max((weapon.range for _, weapon in weapons_in(world.content, carried)), default=None)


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


def base_gap(one: Piece, other: Piece) -> float:
    """The distance between two single bases, seen from above."""
    return max(0.0, math.dist(point_of(one), point_of(other)) - one.radius - other.radius)


def units_apart(world: Battlefield, unit: Piece, other: Piece) -> float:
    """The shortest distance from a whole unit to another, or to an objective, from base edge to base edge."""
    return distances(world, unit, [other])[0]


def distances(world: Battlefield, origin: Piece, units: Sequence[Piece]) -> list[float]:
    """`units_apart` for each of several units."""
    bases = world.remembered("bases", lambda: _bases_by_unit(world))
    return [_gap(bases[origin.id], bases[unit.id]) for unit in units]


def _gap(one: _Bases, other: _Bases) -> float:
    least = math.inf
    for first, near in one.items():
        for second, far in other.items():
            least = min(least, min(starmap(math.dist, product(near, far))) - first - second)
    return max(0.0, least)


def _bases_by_unit(world: Battlefield) -> dict[PieceId | None, _Bases]:
    bases: dict[PieceId | None, _Bases] = {}
    for piece in world.state.pieces.values():
        if position := piece.position:
            unit = bases.setdefault(piece.group if piece.kind == FIGURE else piece.id, {})
            unit.setdefault(piece.radius, []).append((position.x, position.y))
    return bases


def members_of(world: Battlefield, unit: Piece) -> list[Piece]:
    """The unit's figures, whether or not they have been put down yet."""
    return [unit, *(piece for piece in world.in_play(FIGURE) if piece.group == unit.id)]
