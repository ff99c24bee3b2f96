"""The opponent of normal skill, whose choices are also a player's first button.

It activates the unit with most hits. That unit charges if its MP is higher and it can reach; else it makes for an
objective that its side does not hold; else it fires where it expects most hits.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.core.geometry.space import within
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE, MOVE
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.activation import plan_charge
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.melee import melee_power
from rules.ghost_legions.battle.movement import WORTH_MOVING
from rules.ghost_legions.battle.scoring import HOLDING_RANGE, units_at
from rules.ghost_legions.battle.shooting import has_target, targets_of
from rules.ghost_legions.figures import (
    base_gap,
    enemies_within,
    enemy_units,
    figures,
    hits_on,
    longest_range,
    point_of,
    units_apart,
)
from rules.ghost_legions.state import OBJECTIVE, Battlefield

_OTHER_TARGETS = 2


def next_order(world: Battlefield, units: Sequence[Piece]) -> Intent:
    unit = max(units, key=hits_on)
    if not Budget.of(world, unit).rolled:
        return intend("activate", unit)
    return next(_orders(world, unit), intend(DONE, unit))


def likely_orders(world: Battlefield, units: Sequence[Piece]) -> list[Intent]:
    """A button for each unit that could go next; or, for the one that has rolled, its main choices."""
    unit = units[0]
    budget = Budget.of(world, unit)
    if not budget.rolled:
        return [intend("activate", each) for each in sorted(units, key=hits_on, reverse=True)]
    targets = islice(targets_of(world, unit), _OTHER_TARGETS) if budget.to_shoot else ()
    orders = [next_order(world, units), *(intend("hit", unit, target=each) for each in targets)]
    near = enemies_within(world, unit, budget.to_charge)
    orders += [intend("charge", unit, target=enemy) for enemy in near[:_OTHER_TARGETS]]
    if budget.progress.heading:
        return [*orders, intend(DONE, unit), intend("halt", unit)]
    goals = [goal for goal in world.on_board(OBJECTIVE) if base_gap(unit, goal) > 1] + enemy_units(world, unit)[:1]
    verb = "run" if _must_choose(world, unit) else MOVE
    return [*orders, *(_toward(unit, goal, verb) for goal in goals), intend(DONE, unit)]


def _orders(world: Battlefield, unit: Piece) -> Iterator[Intent]:
    """The orders that the unit would like to carry out, best first."""
    budget = Budget.of(world, unit)
    if budget.pace and not balked(world, unit, budget):
        for enemy in _weaker(world, unit, enemies_within(world, unit, budget.to_charge)):
            with suppress(Refusal):
                plan_charge(world, unit, enemy)
                yield intend("charge", unit, target=enemy)
    may_move = not budget.progress.moves and budget.to_move > WORTH_MOVING
    goal, needed_here = _objective_for(world, unit) if may_move else (None, False)
    if goal and not _must_choose(world, unit):
        yield _toward(unit, goal)
    if budget.to_shoot and (target := next(targets_of(world, unit), None)):
        yield intend("hit", unit, target=target)
    if may_move and not needed_here:
        enemies = enemy_units(world, unit)
        quarry = enemies if longest_range(world, figures(world, unit)) else _weaker(world, unit, enemies)
        yield from (_toward(unit, enemy) for enemy in quarry)


def _weaker(world: Battlefield, unit: Piece, enemies: Sequence[Piece]) -> Iterator[Piece]:
    power = melee_power(world, unit).total if enemies else 0
    return (enemy for enemy in enemies if melee_power(world, enemy).total < power)


def balked(world: Battlefield, unit: Piece, budget: Budget) -> bool:
    """Whether its charge has fallen short. A hidden unit can block one that looks clear, and would do so for ever."""
    heading = budget.progress.heading
    foes = (figure for enemy in enemy_units(world, unit) for figure in figures(world, enemy))
    return heading is not None and heading.point in map(point_of, foes)


def _objective_for(world: Battlefield, unit: Piece) -> tuple[Piece | None, bool]:
    """The objective to make for, if any, and whether the unit is all that holds or contests one."""
    unheld = []
    for objective in world.on_board(OBJECTIVE):
        present = units_at(world, objective)
        friends = [each.id for each in present if each.team == unit.team]
        if friends == [unit.id]:
            return None, True
        if not friends or len(friends) < len(present):
            unheld.append((bool(friends), units_apart(world, unit, objective), objective))
    _, distance, goal = min(unheld, key=lambda choice: choice[:2], default=(False, 0, None))
    return (None if within(distance, HOLDING_RANGE) else goal), False


def _must_choose(world: Battlefield, unit: Piece) -> bool:
    """Whether its last AP buys a volley or a move but not both, so that a move that kept it back would go nowhere."""
    budget = Budget.of(world, unit)
    return bool(budget.to_shoot) and not budget.to_move_and_shoot and has_target(world, unit)


def _toward(unit: Piece, goal: Piece, verb: str = MOVE) -> Intent:
    return intend(verb, unit, to=f"toward {goal.handle}")
