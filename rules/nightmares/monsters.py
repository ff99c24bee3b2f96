"""How the Dark Spawn, and any Hunter under their control, take their activations."""

import math
from collections.abc import Callable

from rules.core.geometry.footing import ring
from rules.core.geometry.paths import Path
from rules.core.geometry.space import Body, Position, gap, touching, within
from rules.core.pieces import Piece
from rules.nightmares.attacks import attack
from rules.nightmares.figures import adjacent_foes, distance, figures, foes, is_up, stand_up, wounds
from rules.nightmares.moments import Scheme, Urge
from rules.nightmares.movement import mover_for, path_toward, pay_for_move
from rules.nightmares.pool import FREE, deal, dice_left, forfeit, holds, lose_dice, spend
from rules.nightmares.sighting import screening
from rules.nightmares.state import ACTED, PRONE, SPAWN, Night, Play
from rules.nightmares.strikes import best_strike

_MOST_ATTACKERS = 3
_DETOUR = 1.5
"""A creature that cannot arrive gives up this much ground to end in cover."""
_SPOTS_WEIGHED = 12


def next_creature(world: Night) -> Piece | None:
    """Of those yet to act, the nearest to a Hunter."""
    everyone = figures(world)
    prey = [piece.body for piece in everyone if piece.team != SPAWN]
    waiting = [piece for piece in everyone if piece.team == SPAWN and ACTED not in piece.statuses]
    return min(waiting, key=lambda piece: min((gap(piece.body, body) for body in prey), default=0), default=None)


def activate(context: Play, creature: Piece) -> None:
    context.begin_activation(creature)
    deal(context, creature)
    if not context.announce(Urge(piece=creature)).taken:
        _get_up(context, creature)
        _hunt(context, creature)
    forfeit(creature)
    creature.set_status(ACTED)
    context.end_activation(creature)


def run(context: Play, creature: Piece, way: Callable[[], Path]) -> None:
    """Spend a whole activation moving."""
    _get_up(context, creature)
    while _can_move(context, creature) and (holds(creature, FREE) or dice_left(creature)) and (path := way()).legs:
        if _pay(context, creature):
            context.move(creature, path)


def _pay(context: Play, creature: Piece) -> bool:
    if holds(creature, FREE):
        spend(creature, FREE)
        return True
    die = dice_left(creature)[0]
    lose_dice(creature, [die])
    return pay_for_move(context, creature, die) is not None


def _get_up(context: Play, creature: Piece) -> None:
    if PRONE in creature.statuses:
        if dice := dice_left(creature):
            lose_dice(creature, dice[-1:])
        else:
            spend(creature, FREE)
        stand_up(context, creature)


def _is_here(piece: Piece) -> bool:
    return is_up(piece) and piece.position is not None


def _can_move(world: Night, creature: Piece) -> bool:
    return _is_here(creature) and not world.forbidder("move", creature)


def _hunt(context: Play, creature: Piece) -> None:
    """Close in, then attack with every die, largest first."""
    target = quarry(context, creature)
    while _is_here(creature) and (dice_left(creature) or holds(creature, FREE)):
        if target is None or not _is_here(target) or adjacent_foes(context, creature):
            target = quarry(context, creature)
        closing = target and not adjacent_foes(context, creature) and _can_move(context, creature)
        if target and closing and holds(creature, FREE):
            _close_in(context, creature, target)
        elif not (dice := dice_left(creature)):
            return
        elif context.announce(Scheme(piece=creature, die=dice[0])).taken:
            continue
        elif target and (strike := best_strike(context, creature, target, dice[0])):
            lose_dice(creature, dice[:1])
            attack(context, strike, dice[:1])
        elif not (target and closing and _close_in(context, creature, target)):
            return


def quarry(world: Night, creature: Piece) -> Piece | None:
    """The nearest Hunter in reach with no attacker, else with one, else with two. Ties go to the most wounded."""
    if engaged := adjacent_foes(world, creature):
        return max(engaged, key=lambda hunter: wounds(world, hunter))
    reach = world.stat(creature, "move") * (len(dice_left(creature)) + holds(creature, FREE))
    ranked = []
    for hunter in foes(world, creature):
        attackers, away = len(adjacent_foes(world, hunter)), distance(creature, hunter)
        if attackers < _MOST_ATTACKERS:
            in_reach = within(away, reach)
            ranked.append(((not in_reach, attackers * in_reach, round(away, 1), -wounds(world, hunter)), hunter))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _close_in(context: Play, creature: Piece, target: Piece) -> bool:
    """One Move toward the target. False if there is no getting nearer."""
    path = path_toward(context, creature, target.body)
    if not path.legs or _crowds(context, creature, path.end):
        spend(creature, FREE)
        return False
    if _pay(context, creature):
        last = not dice_left(creature) and not touching(creature.body.moved_to(path.end), target.body)
        context.move(creature, _by_cover(context, creature, target.body, path) if last else path)
    return True


def _crowds(world: Night, creature: Piece, end: Position) -> bool:
    body = creature.body.moved_to(end)
    met = [hunter for hunter in foes(world, creature) if touching(body, hunter.body)]
    return any(len(adjacent_foes(world, hunter)) >= _MOST_ATTACKERS for hunter in met)


def _by_cover(world: Night, creature: Piece, target: Body, direct: Path) -> Path:
    def is_covered(spot: Position) -> bool:
        return screening(world, target, creature.body.moved_to(spot)).concealment

    if is_covered(direct.end):
        return direct
    mover, goal = mover_for(world, creature), target.position.point
    near = ring(direct.end.point, _DETOUR, goal, _SPOTS_WEIGHED)
    covered = [each for each in mover.footing.goals(near, [direct.end.z]) if is_covered(mover.footing.position(each))]
    spots = [spot for spot in (mover.in_reach(covered) if covered else ()) if not _crowds(world, creature, spot)]
    return mover.toward(min(spots, key=lambda spot: math.dist(spot.point, goal))) if spots else direct
