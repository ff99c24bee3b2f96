"""Setting a battle up: the map, both armies drawn up on their edges, and the objectives."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from rules.core.content.entries import Entry
from rules.core.context.namesakes import qualify_namesakes
from rules.core.geometry.board import Board, Terrain
from rules.core.geometry.plane import distance_to
from rules.core.geometry.shapes import blob, rectangle, rounded
from rules.core.geometry.space import Point, Position, at, at_least, offset
from rules.core.model.base import SeatId
from rules.core.model.names import find, slug
from rules.core.rosters.roster import Entrant
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.formation import ELBOW_ROOM, form_up, spiral
from rules.ghost_legions.battle.ground import CLEARANCE, Box, Ground, is_impassable
from rules.ghost_legions.battle.movement import put
from rules.ghost_legions.battle.pieces import commanding_piece, fill_ranks
from rules.ghost_legions.battle.rounds import roll_off
from rules.ghost_legions.events import BattleJoined, EdgesTaken
from rules.ghost_legions.figures import members_of, point_of
from rules.ghost_legions.profiles import MAP, UNIT, Map
from rules.ghost_legions.refusals import BadObjectiveSpot, NoRoomForUnit
from rules.ghost_legions.rosters.army import Army, army_cost
from rules.ghost_legions.rosters.rules import ARMY_RULES, fielded
from rules.ghost_legions.state import DEPLOYMENT, FIGURE, OBJECTIVE, Battle, Battlefield, Edge, SetUpStep

SIDE = 60.0
ZONE_DEPTH = 10.0
OBJECTIVE_SPACING = 10.0
OBJECTIVE_FROM_HOME = 25.0
_SQUARE = 3.0
_FLANK_ROOM = 4.0
_OBJECTIVE_ASIDE = 16.0
_FACING = {Edge.SOUTH: 0, Edge.WEST: 90, Edge.NORTH: 180, Edge.EAST: 270}


def set_up(context: Battle, entrants: Sequence[Entrant]) -> None:
    state, content = context.state, context.content
    options, chosen = state.options, _choose_map(context)
    terrain = tuple(_terrain(content.profile(chosen.id, Map)))
    state.board = Board(width=SIDE, depth=SIDE, unit="cm", square=_SQUARE, terrain=terrain)
    state.phase = DEPLOYMENT
    points = {entrant.seat: _add_army(context, entrant, index) for index, entrant in enumerate(entrants)}
    count = options.objectives or context.roll("objectives", 3)
    rolled = options.objectives is None
    context.emit(BattleJoined(map=chosen.name, armies=state.armies, points=points, objectives=count, rolled=rolled))
    state.chooser = winner = roll_off(context, "edge")
    order = winner, state.opponent(winner)
    if count % 2:
        _add_objective(context).position = at(SIDE / 2, SIDE / 2)
    state.placed = {seat: _add_objective(context).id for seat in order if count > 1}
    take_edge(context, winner, Edge.SOUTH if winner == state.seats[0] else Edge.NORTH)
    if deploys_in_turn(context):
        state.duties = [SetUpStep(seat=seat, units=True) for seat in order]
        state.duties += [SetUpStep(seat=seat, objective=True) for seat in state.placed]
    else:
        state.duties = [SetUpStep(seat=seat, units=True, objective=seat in state.placed) for seat in order]


def deploys_in_turn(world: Battlefield) -> bool:
    return world.state.options.deploy_in_turn or world.state.options.as_printed


def open_duty(world: Battlefield, seat: SeatId) -> SetUpStep | None:
    duties = world.state.duties[:1] if deploys_in_turn(world) else world.state.duties
    return next((duty for duty in duties if duty.seat == seat), None)


def take_edge(context: Battle, seat: SeatId, edge: Edge) -> None:
    """Give a seat an edge, and draw both armies up afresh with the players' objectives."""
    state = context.state
    opposite = next(other for other, facing in _FACING.items() if abs(facing - _FACING[edge]) == 180)
    state.edges = {each: edge if each == seat else opposite for each in state.seats}
    context.emit(EdgesTaken(edges={each: side.value for each, side in state.edges.items()}))
    for piece in [*context.in_play(UNIT, FIGURE), *filter(None, map(state.pieces.get, state.placed.values()))]:
        if piece.kind == OBJECTIVE or piece.owner in state.seats:
            piece.position = None
    for each in state.seats:
        _draw_up(context, each)
        propose_objective(context, each)


def propose_objective(context: Battle, seat: SeatId) -> None:
    """Puts a seat's objective on its left flank, unless it is already somewhere legal."""
    state = context.state
    objective = state.pieces.get(state.placed.get(seat, ""))
    if objective and (objective.position is None or objective_fault(context, objective, point_of(objective))):
        board, edge = context.board, state.edges[seat]
        wanted = board.clamp(_from_edge(board, edge, -_OBJECTIVE_ASIDE, from_home(board, edge)))
        spots = (spot for spot in spiral(wanted, SIDE) if objective_fault(context, objective, spot) is None)
        objective.position = at(*next(spots, wanted))


def zone_of(board: Board, edge: Edge) -> Box:
    half = _sides(board, edge)[0] / 2
    (ax, ay), (bx, by) = rounded([_from_edge(board, edge, -half, 0), _from_edge(board, edge, half, ZONE_DEPTH)])
    return Box(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))


def deployed_at(world: Battlefield, unit: Piece, edge: Edge, near: Point, search: float = 2 * SIDE) -> list[Point]:
    ground = Ground(world, unit, bounds=zone_of(world.board, edge))
    points = form_up(ground, len(members_of(world, unit)), near, _FACING[edge], search)
    if points is None:
        raise NoRoomForUnit(unit.name)
    return points


def from_home(board: Board, edge: Edge) -> float:
    """How far a placed objective keeps from each player's edge. A small board still has a band across its middle."""
    return min(OBJECTIVE_FROM_HOME, (_sides(board, edge)[1] - OBJECTIVE_SPACING) / 2)


def objective_fault(world: Battlefield, objective: Piece, point: Point) -> BadObjectiveSpot | None:
    state, board = world.state, world.board
    if not board.contains(point, OBJECTIVE_SPACING):
        return BadObjectiveSpot("edge", OBJECTIVE_SPACING)
    edge = Edge.NORTH if Edge.NORTH in state.edges.values() else Edge.WEST
    depth, across = point[1] if edge is Edge.NORTH else point[0], _sides(board, edge)[1]
    anywhere = state.options.home_objectives or state.options.as_printed
    if not (anywhere or at_least(min(depth, across - depth), from_home(board, edge))):
        return BadObjectiveSpot("home", from_home(board, edge))
    # In turn, the winner places first, so the loser's objective is only a proposal and gives way.
    first = deploys_in_turn(world) and objective.id == state.placed.get(state.chooser or "")
    unplaced = state.placed.values() if first else (objective.id,)
    others = [other for other in world.on_board(OBJECTIVE) if other.id not in unplaced]
    if not all(at_least(math.dist(point, point_of(other)), OBJECTIVE_SPACING) for other in others):
        return BadObjectiveSpot("objective", OBJECTIVE_SPACING)
    solid = any(is_impassable(piece) and not distance_to(piece.outline, *point) for piece in world.board.terrain)
    return BadObjectiveSpot("terrain", 0) if solid else None


def line_spots(board: Board, edge: Edge, count: int, depth: float) -> list[Point]:
    """Evenly spaced places along an edge, from the middle outward."""
    frontage = _sides(board, edge)[0] - 2 * _FLANK_ROOM
    asides = [frontage * ((index + 0.5) / count - 0.5) for index in range(count)]
    return [_from_edge(board, edge, aside, depth) for aside in sorted(asides, key=lambda aside: round(abs(aside), 3))]


def _add_army(context: Battle, entrant: Entrant, index: int) -> int:
    """Add the pieces of a seat's army, and return the points fielded."""
    content = context.content
    army = Army.model_validate(entrant.roster) if entrant.roster else ARMY_RULES.ready(content)[index]
    units = fielded(content, army, context.state.options.points)
    context.state.armies[entrant.seat] = army.name
    for unit in units:
        leader = commanding_piece(content, unit, entrant.seat)
        leader.portrait = army.portraits.get(unit.name)
        qualify_namesakes(context, leader, context.state.armies)
        fill_ranks(context, context.add(leader), unit)
    return army_cost(content, units)


def _draw_up(context: Battle, seat: SeatId) -> None:
    edge = context.state.edges[seat]
    units = [unit for unit in context.in_play(UNIT) if unit.owner == seat]
    try:
        for index, unit in enumerate(units):
            near = line_spots(context.board, edge, len(units), ZONE_DEPTH - unit.radius)[index]
            put(members_of(context, unit), deployed_at(context, unit, edge, near))
    except NoRoomForUnit:
        _pack(context, units, edge)


def _pack(context: Battle, units: Sequence[Piece], edge: Edge) -> None:
    """Deploy an army that is too big to spread out in files as deep as its strip, from the left flank."""
    left = -_sides(context.board, edge)[0] / 2
    for unit in units:
        members, pitch = members_of(context, unit), 2 * unit.radius + ELBOW_ROOM
        cells = [divmod(index, int(ZONE_DEPTH // pitch)) for index in range(len(members))]
        front = ZONE_DEPTH - unit.radius
        put(
            members,
            [
                _from_edge(context.board, edge, left + unit.radius + file * pitch, front - rank * pitch)
                for file, rank in cells
            ],
        )
        left += cells[-1][0] * pitch + 2 * unit.radius + CLEARANCE


def make_objective(world: Battlefield, position: Position | None = None) -> Piece:
    number = 1 + sum(not objective.seen_by for objective in world.in_play(OBJECTIVE))
    return Piece(
        kind=OBJECTIVE,
        name=world.content.word("ghost-legions.numbered-objective", number=number),
        label=str(number),
        position=position,
        radius=0,
        height=0,
    )


def _add_objective(context: Battle) -> Piece:
    return context.add(make_objective(context))


def _sides(board: Board, edge: Edge) -> tuple[float, float]:
    """The length of an edge, and the way to the opposite one. A scenario may have resized the board."""
    return (board.width, board.depth) if edge in (Edge.NORTH, Edge.SOUTH) else (board.depth, board.width)


def _from_edge(board: Board, edge: Edge, aside: float, depth: float) -> Point:
    """The point at a depth from an edge. `aside` is to the right of the middle, as that edge's player sees it."""
    middle = board.width / 2, board.depth / 2
    return offset(offset(middle, _FACING[edge], depth - _sides(board, edge)[1] / 2), _FACING[edge] + 90, aside)


def _choose_map(context: Battle) -> Entry:
    wanted, maps = context.state.options.map, context.content.of_kind(MAP)
    return context.pick("map", maps) if wanted == "random" else find(wanted, maps, lambda each: (each.name, each.id))


def _terrain(layout: Map) -> Iterator[Terrain]:
    for feature in layout.features:
        if feature.shape == "blob":
            outline = blob(feature.centre, feature.size[0] / 2, Random(feature.name))
        else:
            outline = rectangle(feature.centre, *feature.size, feature.degrees)
        opposite = rounded((SIDE - x, SIDE - y) for x, y in outline)
        for name, points in ((feature.name, outline), (feature.twin, opposite)):
            yield Terrain(
                id=slug(name), name=name, look=feature.look, outline=points, tags=feature.tags, height=feature.height
            )
