"""Moving: what it costs, the roll for a paid Move, and getting out of melee."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import shapely

from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.free_space import ring
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Leg, Path
from rules.core.geometry.space import TOLERANCE, Body, Position, at, gap, touching
from rules.core.model.tally import Tally
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import forfeit
from rules.nightmares.battle.attacks import free_attack
from rules.nightmares.battle.flight import Flier
from rules.nightmares.battle.rolls import ACTION, doing, roll_dice
from rules.nightmares.events import MoveRolled, StanceChanged
from rules.nightmares.figures import adjacent_foes, figures, foes, is_up
from rules.nightmares.moments import Doing
from rules.nightmares.state import (
    ACTING,
    DOWN,
    FLED,
    HUNTER,
    MONSTER,
    NEXUS,
    POINT,
    PORTAL,
    PRONE,
    SPAWN,
    TASK,
    Play,
    View,
)

MOST_ATTACKERS = 3
_CLIMB_COST = 2
_NIMBLE_DROP = 100
_OBSTACLE_DEPTH = 1
_ELBOW_ROOM = 0.1


def mover_for(world: View, piece: Piece, extra: float = 0) -> Mover:
    """The `Mover` for a figure.

    Foes block the way. Friends, the fallen and the mission's sites can be passed, but not stood on.
    """
    allowance = 0 if world.forbidder("move", piece) else max(0, world.stat(piece, "move")) + extra
    blocking: list[Body] = []
    passable: list[Body] = []
    for other in world.on_board(HUNTER, MONSTER, POINT, PORTAL, NEXUS, TASK):
        if piece.is_enemy_of(other) and DOWN not in other.statuses:
            blocking.append(other.body)
            if piece.team == SPAWN and _is_mobbed_by_others(world, other, piece):
                passable.append(other.body._replace(radius=other.radius + _ELBOW_ROOM))
        elif other.id != piece.id:
            passable.append(other.body)
    board, mobility = world.board, Mobility(climb=_CLIMB_COST, max_climb=allowance / _CLIMB_COST)
    if world.has(piece, "fly"):
        return Flier(board, piece.body, allowance, replace(mobility, flies=True), blocking, passable)
    if world.has(piece, "nimble"):
        board = _without_obstacles(board)
        mobility = Mobility(climb=1, max_climb=allowance, max_fall=_NIMBLE_DROP, jump=1)
    return Mover(board, piece.body, allowance, mobility, blocking, passable)


def _is_mobbed_by_others(world: View, hunter: Piece, creature: Piece) -> bool:
    """Whether the creature would be a fourth attacker of this Hunter.

    None stops there, however it comes to be moving.
    """
    return sum(each.id != creature.id for each in adjacent_foes(world, hunter)) >= MOST_ATTACKERS


@lru_cache(maxsize=16)
def _without_obstacles(board: Board) -> Board:
    """The board with its obstacles made open ground.

    An obstacle is a strip of difficult ground, no deeper than the inch that it costs.
    """

    def cleared(piece: Terrain) -> Terrain:
        if not shapely.Polygon(piece.outline).buffer(-_OBSTACLE_DEPTH / 2 - TOLERANCE).is_empty:
            return piece
        return piece.model_copy(update={"tags": tuple(tag for tag in piece.tags if tag is not Tag.DIFFICULT)})

    return board.with_terrain(map(cleared, board.terrain))


def moving(piece: Piece, *, disengaging: bool) -> Doing:
    return doing(piece, ACTION, "disengage" if disengaging else "move")


def move_bonus(world: View, piece: Piece, *, disengaging: bool) -> Tally:
    return world.tally("move-roll", moving(piece, disengaging=disengaging))


def pay_for_move(context: Play, piece: Piece, dice: Sequence[int], *, disengaging: bool = False) -> int | None:
    """Roll for a paid Move. Returns the extra inches that it earns, or None if it fails."""
    if not (disengaging or context.state.options.rolled_moves):
        return 0
    bonus = move_bonus(context, piece, disengaging=disengaging)
    roll = roll_dice(context, "move", moving(piece, disengaging=disengaging), dice, bonus)
    context.emit(MoveRolled(piece=piece.ref, roll=roll, disengaging=disengaging))
    return roll.critical if roll.success else None


def leave_melee(context: Play, piece: Piece) -> bool:
    """Give each adjacent foe its free attack. Returns whether the figure is still on its feet where it was."""
    start = piece.position
    for foe in adjacent_foes(context, piece):
        free_attack(context, foe, piece, "parting", to_defend=-1)
    return is_up(piece) and piece.position == start and PRONE not in piece.statuses


def leave_board(context: Play, hunter: Piece, how: str) -> None:
    context.emit(StanceChanged(piece=hunter.ref, stance="fled" if how == FLED else "left"))
    forfeit(hunter)
    hunter.set_status(ACTING, on=False)
    context.take_out(hunter, how)


def slip_away(context: Play, piece: Piece, inches: float) -> None:
    """Move out of melee with no free attacks, as far from the foes as `inches` allows, between them if need be."""
    mover = mover_for(context, piece)
    loose = replace(mover, allowance=inches, obstacles=(), occupied=(*mover.obstacles, *mover.occupied))
    start, threats = piece.body.position, [foe.body for foe in foes(context, piece)]
    spots = loose.in_reach(loose.free_space.goals(ring(start.point, inches - 0.02, start.point), [start.z]))

    def clearance(spot: Position) -> float:
        return min((gap(piece.body.moved_to(spot), threat) for threat in threats), default=math.inf)

    if spots and not context.forbidder("move", piece):
        context.move(piece, loose.toward(max(spots, key=clearance)), "slip")


def shift(context: Play, piece: Piece, end: Position, how: str) -> None:
    """Move a figure straight to a position, whatever lies between."""
    start = piece.body.position
    context.move(piece, Path(start=start, legs=(Leg(kind="fly", start=start, end=end, cost=0),)), how)


def pair_off(context: Play) -> None:
    """Turn each creature to face a single Hunter, where both sides have several models in one melee."""
    for creature in figures(context, MONSTER):
        rivals = adjacent_foes(context, creature)
        crowds = {rival.id: len(adjacent_foes(context, rival)) for rival in rivals}
        if len(rivals) > 1 and max(crowds.values()) > 1 and not context.forbidder("move", creature):
            kept = min(rivals, key=lambda rival: crowds[rival.id])
            if spot := _beside_only(context, creature, kept):
                shift(context, creature, spot, "pair")


def _beside_only(world: View, creature: Piece, kept: Piece) -> Position | None:
    mover, centre = mover_for(world, creature), kept.body.position
    others = [foe.body for foe in foes(world, creature) if foe.id != kept.id]
    for point in ring(centre.point, kept.radius + creature.radius, creature.body.position.point):
        spot = at(*point, centre.z, centre.surface)
        if mover.can_stand(spot) and not any(touching(creature.body.moved_to(spot), other) for other in others):
            return spot
    return None
