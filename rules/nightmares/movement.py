"""Moving: what it costs, the roll for a paid Move, and getting out of melee."""

import math
from dataclasses import replace

import shapely

from rules.core.geometry.board import Tag
from rules.core.geometry.footing import ring
from rules.core.geometry.paths import Leg, Mobility, Mover, Path
from rules.core.geometry.space import Body, Position, at, gap, touching
from rules.core.pieces import Piece
from rules.core.tally import Tally
from rules.nightmares.attacks import free_attack
from rules.nightmares.events import MoveRolled, StanceChanged
from rules.nightmares.figures import adjacent_foes, figures, foes
from rules.nightmares.moments import Doing
from rules.nightmares.pool import forfeit
from rules.nightmares.rolls import ACTION, doing, roll_dice
from rules.nightmares.state import ACTING, DOWN, FLED, HUNTER, MONSTER, NEXUS, POINT, PORTAL, TASK, Night, Play

_CLIMB_COST = 2
_FLIGHT_CEILING = 3
_NIMBLE_DROP = 100


def mover_for(world: Night, piece: Piece, extra: float = 0, *, flying: bool = False) -> Mover:
    """Foes block the way. Friends, the fallen and the mission's sites can be passed, but not stood on."""
    allowance = max(0, world.stat(piece, "move")) + extra
    blocking: list[Body] = []
    passable: list[Body] = []
    for other in world.on_board(HUNTER, MONSTER, POINT, PORTAL, NEXUS, TASK):
        if other.id != piece.id:
            (blocking if piece.is_enemy_of(other) and DOWN not in other.statuses else passable).append(other.body)
    if flying:
        mobility = Mobility(flies=True)
    elif world.has(piece, "nimble"):
        mobility = Mobility(difficult=1, climb=1, max_climb=allowance, max_fall=_NIMBLE_DROP, jump=1)
    else:
        mobility = Mobility(climb=_CLIMB_COST, max_climb=allowance / _CLIMB_COST)
    return Mover(world.board, piece.body, allowance, mobility, blocking, passable)


def path_toward(world: Night, piece: Piece, target: Body, extra: float = 0) -> Path:
    """One Move into contact, or as near as it gets. A flier goes round whatever is too tall to fly over."""
    if world.has(piece, "fly"):
        flight = mover_for(world, piece, extra, flying=True).approach(target)
        if flight.legs and not _meets_tall_terrain(world, flight):
            return flight
    return mover_for(world, piece, extra).approach(target)


def _meets_tall_terrain(world: Night, path: Path) -> bool:
    tall = [piece for piece in world.board.terrain if Tag.SOLID in piece.tags and piece.top > _FLIGHT_CEILING]
    return any(shapely.LineString(path.points).intersects(shapely.Polygon(piece.outline)) for piece in tall)


def moving(piece: Piece, *, disengaging: bool) -> Doing:
    return doing(piece, ACTION, "disengage" if disengaging else "move")


def move_bonus(world: Night, piece: Piece, *, disengaging: bool) -> Tally:
    return world.tally("move-roll", moving(piece, disengaging=disengaging))


def pay_for_move(context: Play, piece: Piece, sides: int, *, disengaging: bool = False) -> int | None:
    """The extra inches that the roll earns, or None if it fails."""
    if not (disengaging or context.state.options.rolled_moves):
        return 0
    bonus = move_bonus(context, piece, disengaging=disengaging)
    roll = roll_dice(context, "move", moving(piece, disengaging=disengaging), [sides], bonus)
    context.emit(MoveRolled(piece=piece.ref, roll=roll, disengaging=disengaging))
    return roll.critical if roll.success else None


def suffer_parting_blows(context: Play, piece: Piece) -> None:
    for foe in adjacent_foes(context, piece):
        free_attack(context, foe, piece, "parting", to_defend=-1)


def leave_board(context: Play, hunter: Piece, how: str) -> None:
    context.emit(StanceChanged(piece=hunter.ref, stance="fled" if how == FLED else "left"))
    forfeit(hunter)
    hunter.set_status(ACTING, on=False)
    context.take_out(hunter, how)


def slip_away(context: Play, piece: Piece, inches: float) -> None:
    """Out of melee with no free attacks, as far from its foes as that distance allows, between them if need be."""
    mover = mover_for(context, piece)
    loose = replace(mover, allowance=inches, obstacles=(), occupied=(*mover.obstacles, *mover.occupied))
    start, threats = piece.body.position, [foe.body for foe in foes(context, piece)]
    spots = loose.in_reach(loose.footing.goals(ring(start.point, inches - 0.02, start.point), [start.z]))

    def clearance(spot: Position) -> float:
        return min((gap(piece.body.moved_to(spot), threat) for threat in threats), default=math.inf)

    if spots:
        context.move(piece, loose.toward(max(spots, key=clearance)), "slip")


def shift(context: Play, piece: Piece, end: Position, how: str) -> None:
    """Straight there, whatever lies between."""
    start = piece.body.position
    context.move(piece, Path(start=start, legs=(Leg(kind="fly", start=start, end=end, cost=0),)), how)


def pair_off(context: Play) -> None:
    """Where both sides have several models in a scrum, each creature turns to face a single Hunter."""
    for creature in figures(context, MONSTER):
        rivals = adjacent_foes(context, creature)
        crowds = {rival.id: len(adjacent_foes(context, rival)) for rival in rivals}
        if len(rivals) > 1 and max(crowds.values()) > 1:
            kept = min(rivals, key=lambda rival: crowds[rival.id])
            if spot := _beside_only(context, creature, kept):
                shift(context, creature, spot, "pair")


def _beside_only(world: Night, creature: Piece, kept: Piece) -> Position | None:
    mover, centre = mover_for(world, creature), kept.body.position
    others = [foe.body for foe in foes(world, creature) if foe.id != kept.id]
    for point in ring(centre.point, kept.radius + creature.radius, creature.body.position.point):
        spot = at(*point, centre.z, centre.surface)
        if mover.can_stand(spot) and not any(touching(creature.body.moved_to(spot), other) for other in others):
            return spot
    return None
