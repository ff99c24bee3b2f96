"""How the Dark Spawn, and any Hunter under their control, take their activations."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from rules.core.context.world import nearest_first
from rules.core.geometry.free_space import ring
from rules.core.geometry.mover import Mover
from rules.core.geometry.path import Path
from rules.core.geometry.space import Body, Position, gap, touching, within
from rules.core.state.pieces import Piece
from rules.nightmares.battle.action_dice import (
    FREE,
    WATCH_DICE,
    deal,
    dice_left,
    forfeit,
    holds,
    keep_watch,
    lose_dice,
    spend,
)
from rules.nightmares.battle.attacks import attack
from rules.nightmares.battle.movement import MOST_ATTACKERS, leave_melee, mover_for, pay_for_move
from rules.nightmares.battle.rolls import chance
from rules.nightmares.battle.sight import UNLIMITED, screening
from rules.nightmares.battle.targeting import Strike, best_strike
from rules.nightmares.battle.weapons import weapons_of
from rules.nightmares.figures import adjacent_foes, distance, figures, foes, is_atrocity, is_up, stand_up, wounds
from rules.nightmares.moments import Scheme, Urge
from rules.nightmares.state import ACTED, PRONE, SPAWN, Play, View

_DETOUR = 1.5
"""A creature that cannot arrive gives up this much ground to end in cover."""
_SPOTS_WEIGHED = 12


def next_creature(world: View) -> Piece | None:
    """The creature that acts next: of those yet to act, the nearest to a Hunter."""
    everyone = figures(world)
    prey = [piece.body for piece in everyone if piece.team != SPAWN]
    waiting = [piece for piece in everyone if piece.team == SPAWN and ACTED not in piece.statuses]
    return min(waiting, key=lambda piece: min((gap(piece.body, body) for body in prey), default=0), default=None)


def activate(context: Play, creature: Piece) -> None:
    context.begin_activation(creature)
    deal(context, creature)
    if not context.announce(Urge(piece=creature)).taken:
        _hunt(context, creature)
    forfeit(creature)
    creature.set_status(ACTED)
    context.end_activation(creature)


def run(context: Play, creature: Piece, way: Callable[[Mover], Path], how: str) -> None:
    """Spend what is left of an activation moving."""
    while _readies_itself(context, creature) and (path := way(mover_for(context, creature))).legs:
        if _pay(context, creature) is not None and leave_melee(context, creature):
            context.move(creature, path, how)


def _readies_itself(context: Play, creature: Piece) -> bool:
    """Whether the creature can go on acting.

    It may have been knocked down at any point, and then it first pays to stand.
    """
    if _can_act(creature) and PRONE in creature.statuses:
        if dice := dice_left(creature):
            lose_dice(creature, dice[-1:])
        else:
            spend(creature, FREE)
        stand_up(context, creature)
    return _can_act(creature)


def _pay(context: Play, creature: Piece) -> int | None:
    """Pay for one Move. Returns the extra inches that it earns, or None if it fails."""
    if holds(creature, FREE):
        spend(creature, FREE)
        return 0
    die = dice_left(creature)[:1]
    lose_dice(creature, die)
    return pay_for_move(context, creature, die)


def _is_here(piece: Piece) -> bool:
    return is_up(piece) and piece.position is not None


def _can_act(creature: Piece) -> bool:
    return _is_here(creature) and (holds(creature, FREE) or bool(dice_left(creature)))


def _hunt(context: Play, creature: Piece) -> None:
    """Close in, then attack with every die, largest first. An Atrocity keeps Overwatch with dice that it cannot use."""
    target = None
    while _readies_itself(context, creature):
        if target is None or not _is_here(target) or adjacent_foes(context, creature):
            target = choose_target(context, creature)
        if not _take_action(context, creature, target):
            break
    if is_atrocity(creature) and len(dice := dice_left(creature)) >= WATCH_DICE:
        keep_watch(context, creature, dice[:WATCH_DICE])


def _take_action(context: Play, creature: Piece, target: Piece | None) -> bool:
    """Take the creature's next action. Returns False once it has nothing more to do."""
    die = dice_left(creature)[:1]
    goal = None if adjacent_foes(context, creature) or context.forbidder("move", creature) else target
    closing = goal is not None and holds(creature, FREE)
    if die and context.announce(Scheme(piece=creature, dice=die, closing=closing)).taken:
        return True
    if goal and closing:
        _close_in(context, creature, goal)
        return True
    if not die:
        return False
    strike = first_strike(context, creature, [target] if target else [], die[0])
    if not strike and goal and _close_in(context, creature, goal):
        return True
    strike = strike or first_strike(context, creature, nearest_first(creature, foes(context, creature)), die[0])
    if not strike:
        return False
    lose_dice(creature, die)
    return not attack(context, strike, die).fumble


def first_strike(world: View, creature: Piece, targets: Sequence[Piece], sides: int) -> Strike | None:
    """An attack on the first of `targets` that the creature has any chance of hitting."""
    strikes = filter(None, (best_strike(world, creature, target, sides) for target in targets))
    return next((each for each in strikes if chance(world, each.situation, sides, each.bonus(world))), None)


def choose_target(world: View, creature: Piece) -> Piece | None:
    """The Hunter that a creature goes for: the nearest in reach with no attacker, else with one, else with two.

    Ties go to the most wounded.
    """
    if engaged := adjacent_foes(world, creature):
        return _most_wounded_first(world, engaged)[0]
    prey = foes(world, creature)
    attackers = {hunter.id: len(adjacent_foes(world, hunter)) for hunter in prey}
    away = {hunter.id: round(distance(creature, hunter), 1) for hunter in prey}
    hunters = sorted(
        (hunter for hunter in prey if attackers[hunter.id] < MOST_ATTACKERS), key=lambda each: away[each.id]
    )
    hunters = [
        each for _, tied in groupby(hunters, lambda each: away[each.id]) for each in _most_wounded_first(world, [*tied])
    ]
    if len(hunters) < 2:
        return next(iter(hunters), None)
    reach = world.stat(creature, "move") * (len(dice_left(creature)) + holds(creature, FREE))
    tireless = replace(mover_for(world, creature), allowance=UNLIMITED)

    def reaches(hunter: Piece, inches: float) -> bool:
        if not (within(distance(creature, hunter), inches) and tireless.has_room_beside(hunter.body)):
            return False
        path = tireless.approach(hunter.body)
        return touching(creature.body.moved_to(path.end), hunter.body) and within(path.cost, inches)

    return (
        next((each for each in sorted(hunters, key=lambda hunter: attackers[hunter.id]) if reaches(each, reach)), None)
        or next((each for each in hunters if reaches(each, UNLIMITED)), None)
        or hunters[0]
    )


def _most_wounded_first(world: View, hunters: Sequence[Piece]) -> Sequence[Piece]:
    return sorted(hunters, key=lambda hunter: -wounds(world, hunter)) if len(hunters) > 1 else hunters


def _close_in(context: Play, creature: Piece, target: Piece) -> bool:
    """Make one Move toward the target. Returns False if there is no getting nearer."""
    mover = mover_for(context, creature)
    path = mover.approach(target.body)
    if not path.legs:
        spend(creature, FREE)
        return False
    extra = _pay(context, creature)
    if extra:
        mover = mover_for(context, creature, extra)
        path = mover.approach(target.body)
    if extra is not None:
        short = _stops_short(context, creature, gap(creature.body.moved_to(path.end), target.body))
        context.move(creature, _by_cover(context, mover, target.body, path) if short else path)
    return True


def _stops_short(world: View, creature: Piece, away: float) -> bool:
    """Whether a Move that ends this far from the target is its last: it has no die left, or it will shoot."""
    shoots = any(away + _DETOUR <= arm.weapon.range for arm in weapons_of(world, creature))
    return not within(away, 0) and (shoots or not dice_left(creature))


def _by_cover(world: View, mover: Mover, target: Body, direct: Path) -> Path:
    def is_covered(spot: Position) -> bool:
        return screening(world, target, mover.body.moved_to(spot)).concealment

    if is_covered(direct.end):
        return direct
    goal = target.position.point
    near = ring(direct.end.point, _DETOUR, goal, _SPOTS_WEIGHED)
    covered = [
        each for each in mover.free_space.goals(near, [direct.end.z]) if is_covered(mover.free_space.position(each))
    ]
    spots = mover.in_reach(covered) if covered else []
    return mover.toward(min(spots, key=lambda spot: math.dist(spot.point, goal))) if spots else direct
