"""Making a battle whole again after a GM's edit."""

import math
from itertools import combinations

from rules.core.geometry.space import at_least
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.activation import pass_turn
from rules.ghost_legions.battle.formation import form_up
from rules.ghost_legions.battle.ground import Ground
from rules.ghost_legions.battle.movement import put
from rules.ghost_legions.battle.pieces import fill_ranks
from rules.ghost_legions.battle.scoring import end_if_decided, lose_unit, remove_figure
from rules.ghost_legions.figures import members_of, point_of, strength, yet_to_act
from rules.ghost_legions.profiles import UNIT
from rules.ghost_legions.rosters.text import ready_unit
from rules.ghost_legions.state import BATTLE, FIGURE, Battle


def reconcile(context: Battle) -> None:
    """Repair the battle after a GM's edit.

    A unit goes wherever its commanding piece was put, and leaves play with it.
    """
    for unit in context.in_play(UNIT):
        _fill_if_spawned(context, unit)
    for figure in context.in_play(FIGURE):
        _follow_commander(context, figure)
    for unit in context.on_board(UNIT):
        if strength(context, unit)[0] <= 0:
            lose_unit(context, unit, "destroyed")
        else:
            _close_ranks(context, unit)
    if context.state.phase == BATTLE:
        _mend_turn(context)


def _fill_if_spawned(context: Battle, leader: Piece) -> None:
    """Fill the ranks of a spawned piece, which until then names the ready unit that it stands for."""
    if leader.profile and leader.profile in context.content and context.content[leader.profile].kind == UNIT:
        unit = ready_unit(context.content, leader.profile)
        leader.profile = unit.troop
        fill_ranks(context, leader, unit)


def _follow_commander(context: Battle, figure: Piece) -> None:
    leader = context.state.pieces.get(figure.group or "")
    if leader is None or leader.out:
        remove_figure(context, figure)
        return
    figure.owner, figure.side, figure.seen_by = leader.controller, leader.team, leader.seen_by
    figure.radius = leader.radius
    figure.position = leader.position and (figure.position or leader.position)


def _close_ranks(context: Battle, unit: Piece) -> None:
    members, ground = members_of(context, unit), Ground(context, unit)
    points = [point_of(figure) for figure in members]
    stacked = any(not at_least(math.dist(*pair), 2 * unit.radius) for pair in combinations(points, 2))
    if (stacked or not ground.suits(points)) and (formed := form_up(ground, len(members), points[0])):
        put(members, formed)


def _mend_turn(context: Battle) -> None:
    state = context.state
    if end_if_decided(context):
        return
    ready = yet_to_act(context, state.turn or "")
    if state.activation and all(unit.id != state.active for unit in ready):
        state.active = state.activation = None
        pass_turn(context)
    elif not ready:
        pass_turn(context)
