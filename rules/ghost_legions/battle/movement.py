"""Finding a way for a whole unit. One figure pilots it, and the formation follows."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.core.context.cached_world import CachedWorld
from rules.core.geometry.free_space import ring
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.place_refusals import PlaceOutOfReach
from rules.core.geometry.places import Route, route
from rules.core.geometry.space import Body, Point, at, within
from rules.core.model.names import fold
from rules.core.offers.naming import PieceLandmarks, find_landmark, namesakes, refuse_if_gone
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.cover import counted_sight
from rules.ghost_legions.battle.formation import FormationMove, march
from rules.ghost_legions.battle.ground import CLEARANCE, Ground, belongs, other_units_figures
from rules.ghost_legions.figures import base_gap, figures, point_of
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.refusals import NoLeavingTheField
from rules.ghost_legions.state import Battle, Battlefield

WORTH_MOVING = 0.1
_BERTH = 0.9
"""A pilot passes enemies this far off, leaving room for those behind it."""
_LOOK_AHEAD = 6.0
"""Figures further than this beyond a move's reach cannot matter to it."""
_BACK_OFF = 0.75
_HELD_UP = 1.5
"""A move that ends this far short has met something, and is worth a second try."""
_CHARGE_PILOTS = 3


class PlannedRoute(Route):
    """A unit's route to a place.

    `path` is as far as the commander could go this activation, and `whole` leads on past whatever stops it.
    """

    whole: Path


class UnitMove(NamedTuple):
    """A legal move of a whole unit: the pilot's path, and where everybody ends."""

    path: Path
    points: Sequence[Point]
    cost: float


def mover_for(world: Battlefield, unit: Piece, pilot: Piece, allowance: float, target: Piece | None = None) -> Mover:
    key = "mover", unit.id, pilot.id, allowance, target and target.id
    return world.remembered(key, lambda: _mover(world, unit, pilot, allowance, target))


def _mover(world: Battlefield, unit: Piece, pilot: Piece, allowance: float, target: Piece | None) -> Mover:
    start, reach = point_of(pilot), allowance + _LOOK_AHEAD
    near = [other for other in other_units_figures(world, unit) if math.dist(start, point_of(other)) <= reach]
    return Mover(
        world.board,
        pilot.body,
        allowance,
        Mobility(difficult=2 if world.state.options.rough_ground else 1, water=1, climb=None),
        obstacles=[_wider(other, 0 if belongs(other, target) else _BERTH) for other in near if unit.is_enemy_of(other)],
        occupied=[_wider(other, CLEARANCE) for other in near if not belongs(other, target)],
        sight=counted_sight,
    )


def way_to(world: Battlefield, unit: Piece, text: str, allowance: float) -> PlannedRoute:
    """The route to a typed place. One that is too far is approached, since the AP may not have been rolled yet."""
    mover, landmarks = mover_for(world, unit, unit, allowance), _UnitLandmarks(world, unit)
    with suppress(PlaceOutOfReach):
        found = route(text, mover, landmarks)
        if found.leaves:
            raise NoLeavingTheField
        if found.arrived or found.path.cost > allowance - _HELD_UP:
            return PlannedRoute(path=found.path, arrived=found.arrived, whole=found.path)
    whole = route(text, replace(mover, allowance=math.inf), landmarks).path
    return PlannedRoute(path=mover.afford(whole), arrived=False, whole=whole)


def path_toward(
    world: Battlefield, unit: Piece, point: Point, allowance: float, *, round_friends: bool = False
) -> Path:
    """The whole path to a point, minding the figures that a move of this length could meet."""
    mover = mover_for(world, unit, unit, allowance)
    obstacles = [body._replace(radius=body.radius - CLEARANCE + _BERTH) for body in mover.occupied]
    return replace(mover, allowance=math.inf, obstacles=obstacles if round_friends else mover.obstacles).toward(
        at(*point)
    )


def stride_along(world: Battlefield, unit: Piece, path: Path, allowance: float) -> UnitMove:
    """The unit's move along the commander's path.

    It goes as far as it can get, or round any friends that it has not the AP to clear.
    """
    direct = _follow(world, unit, path, allowance)
    if direct.path.cost > min(path.cost, allowance) - _HELD_UP:
        return direct
    goal = path.end.point
    detour = _follow(world, unit, path_toward(world, unit, goal, allowance, round_friends=True), allowance)
    nearer = math.dist(detour.path.end.point, goal) < math.dist(direct.path.end.point, goal)
    return detour if nearer or not direct.cost else direct


def stride_into(world: Battlefield, unit: Piece, target: Piece, allowance: float) -> UnitMove | None:
    """A move that ends touching the target and no other unit, if there is one."""
    starts, ground = [point_of(figure) for figure in figures(world, unit)], Ground(world, unit, target)
    for pilot, path in _ways_into(world, unit, target, ground, allowance):
        if found := march(ground, starts, pilot, path.points, allowance):
            return _stride(path if pilot == 0 else straight_path(unit, found.points[0], path.cost), found, allowance)
    return None


def straight_path(unit: Piece, end: Point, cost: float = 0) -> Path:
    start = unit.body.position
    return Path(start=start, legs=(Leg(kind="walk", start=start, end=at(*end), cost=cost),))


def take_stride(context: Battle, unit: Piece, stride: UnitMove, how: str) -> None:
    put(figures(context, unit), stride.points)
    context.move(unit, stride.path, how)


def put(members: Sequence[Piece], points: Sequence[Point]) -> None:
    for figure, point in zip(members, points, strict=True):
        figure.position = at(*point)


def with_unit_at(world: Battlefield, unit: Piece, points: Sequence[Point]) -> Battlefield:
    """A copy of the battlefield, only for looking at, in which the unit's figures stand at these points."""
    moved = [figure.copy() for figure in figures(world, unit)]
    put(moved, points)
    state = world.state.model_copy(update={"pieces": world.state.pieces | {figure.id: figure for figure in moved}})
    return CachedWorld(state, world.content, world.vocabulary)


def _ways_into(
    world: Battlefield, unit: Piece, target: Piece, ground: Ground, allowance: float
) -> Iterator[tuple[int, Path]]:
    """Figures' paths into contact: the best for each of the nearest pairs, and then any that is straight."""
    members, foes = figures(world, unit), figures(world, target)
    contact = unit.radius + target.radius
    pairs = sorted((base_gap(own, foe), i, j) for i, own in enumerate(members) for j, foe in enumerate(foes))
    in_reach = [(pilot, foes[foe]) for distance, pilot, foe in pairs if within(distance, allowance)]
    for pilot, foe in in_reach[:_CHARGE_PILOTS]:
        path = mover_for(world, unit, members[pilot], allowance, target).approach(foe.body)
        if within(math.dist(path.end.point, point_of(foe)), contact):
            yield pilot, path
    for pilot, foe in in_reach:
        start = point_of(members[pilot])
        spots = (at(*spot).point for spot in ring(point_of(foe), contact, start))
        for spot in (spot for spot in spots if within(math.dist(start, spot), allowance) and ground.allows(spot)):
            if within(cost := ground.cost(start, spot), allowance):
                yield pilot, straight_path(members[pilot], spot, cost)
                break


def _follow(world: Battlefield, unit: Piece, path: Path, allowance: float) -> UnitMove:
    starts = [point_of(figure) for figure in figures(world, unit)]
    ground = world.remembered(("ground", unit.id), lambda: Ground(world, unit))
    free_space = mover_for(world, unit, unit, allowance).free_space
    part = free_space.shorten(path, allowance)
    while part.length > WORTH_MOVING:
        # Followers first try to make do with the pilot's own distance, which spares the unit's AP.
        for limit in dict.fromkeys((part.cost, allowance)):
            if found := march(ground, starts, 0, part.points, limit):
                return _stride(part, found, allowance)
        part = free_space.shorten(part, part.cost - max(_BACK_OFF, part.cost / 6))
    return UnitMove(Path.stay(path.start), starts, 0)


def _stride(path: Path, found: FormationMove, allowance: float) -> UnitMove:
    return UnitMove(path, found.points, min(allowance, max(path.cost, found.cost)))


def _wider(figure: Piece, margin: float) -> Body:
    body = figure.body
    return Body(body.position, body.radius + margin, body.height)


class _UnitLandmarks(PieceLandmarks):
    """The landmarks that a unit can be sent to.

    As a place to go, another unit is its nearest figure, with the gap that must be left.
    """

    def __init__(self, world: Battlefield, unit: Piece) -> None:
        super().__init__(world, unit)
        self._unit = unit
        self._pieces = [piece for piece in world.on_board() if piece.group is None and piece.id != unit.id]

    def names(self) -> list[str]:
        return [name for piece in self._pieces for name in piece.names()]

    def exact(self, text: str) -> Body | None:
        named = [piece for piece in self._pieces if piece.handle == text or fold(text) in map(fold, piece.names())]
        if not named and fold(text) == fold(self._unit.name):
            return self._unit.body
        return next(map(self._body, namesakes(text, named, self._unit)), None)

    def refuse_absent(self, text: str) -> None:
        refuse_if_gone(text, self._world)

    def find(self, text: str) -> Body:
        return self._body(find_landmark(text, self._unit, self._pieces, self._world))

    def _body(self, piece: Piece) -> Body:
        if piece.kind != UNIT:
            return piece.body
        return _wider(min(figures(self._world, piece), key=lambda figure: base_gap(figure, self._unit)), CLEARANCE)
