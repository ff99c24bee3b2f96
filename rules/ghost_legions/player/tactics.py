"""The best use of one unit's AP. Every move and attack is estimated, and the best few are tried by the rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers, Points
from rules.core.geometry.space import Point
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE, MOVE
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.activation import plan_charge, stride_before_volley
from rules.ghost_legions.battle.budget import Budget
from rules.ghost_legions.battle.movement import WORTH_MOVING, stride_along, way_to, with_unit_at
from rules.ghost_legions.figures import enemies_within, figures, point_of
from rules.ghost_legions.player import attacks
from rules.ghost_legions.player.marches import March, marches
from rules.ghost_legions.player.outlook import Outlook
from rules.ghost_legions.player.sensible import balked
from rules.ghost_legions.player.volleys import Volleys

_MARCHES_TRIED = 4
_CHARGES_TRIED = 3
_RESTLESSNESS = 0.015
"""A move must gain this much, so that a unit does not shuffle about."""
_PLAINNESS = 0.01
"""What it is worth that an order names an objective, which reads better than a square."""
_BEATEN = 0.55
"""How much of an enemy's threat goes when it is beaten in melee."""


class _Course(NamedTuple):
    """A way to spend the activation: its first order, what its attack is worth, and where the figures end."""

    order: Intent
    gain: float
    points: Sequence[Point]
    taken: float = 0
    """The hits that it would take in a melee."""
    subdued: Numbers | float = 0
    """How far it would put each enemy out of action."""


class Tactics:
    """The choices of a unit that has rolled its AP."""

    def __init__(self, outlook: Outlook, unit: Piece) -> None:
        self._outlook, self._world, self._unit = outlook, outlook.world, unit
        self._budget = Budget.of(self._world, unit)
        self._points = [point_of(figure) for figure in figures(self._world, unit)]
        self._volleys = Volleys(outlook, self._world, unit)

    def best_order(self) -> Intent:
        courses = [self._stand(), *self._moves(), *self._charges()]
        if len(courses) == 1:
            return courses[0].order
        outlook, formations = self._outlook, _formations([course.points for course in courses])
        standings = outlook.imagine(self._unit, formations, np.array([course.taken for course in courses]))
        subdued = np.array([np.broadcast_to(course.subdued, len(outlook.enemies)) for course in courses])
        worths = outlook.worth(standings, subdued) + np.array([course.gain for course in courses])
        return courses[int(worths.argmax())].order

    def _stand(self) -> _Course:
        if volley := self._volleys.best(self._budget.to_shoot):
            return _Course(volley.order, volley.worth, self._points)
        progress = self._budget.progress
        # A charge that fell short has left a heading, along which `done` would press on.
        return _Course(intend("halt" if progress.heading and not progress.moves else DONE, self._unit), 0, self._points)

    def _moves(self) -> Iterator[_Course]:
        outlook, budget = self._outlook, self._budget
        may_move = not budget.progress.moves and budget.to_move > WORTH_MOVING
        if not (options := list(marches(self._world, self._unit, budget)) if may_move else []):
            return
        shifts = np.array([march.shift for march in options])
        standings = outlook.imagine(self._unit, _formations([self._points]) + shifts[:, None])
        spare = np.array([0 if march.running else budget.after(march.cost).to_shoot for march in options])
        hits = attacks.volley_hits(standings.forces, outlook.marks, standings.fire, spare)
        after_moving = outlook.marks.cost_of(hits).max(axis=1)
        before_moving = np.array([self._volleys.worth(ap) for ap in range(spare.max() + 1)])[spare]
        estimates = outlook.worth(standings) + np.maximum(before_moving, after_moving)
        estimates += [_PLAINNESS * march.named for march in options]
        for _ in range(_MARCHES_TRIED):
            if estimates[best := estimates.argmax()] == -np.inf:
                return
            with suppress(Refusal):
                yield self._try(options[best], fires_first=before_moving[best] > after_moving[best])
            # Its neighbours would turn out much the same.
            estimates[np.abs(shifts - shifts[best]) < budget.pace] = -np.inf

    def _try(self, march: March, *, fires_first: bool) -> _Course:
        """The march as the rules would make it, with the best volley before or after it."""
        world, unit, budget = self._world, self._unit, self._budget
        path = way_to(world, unit, march.place, budget.to_move).whole
        wary = None if fires_first else stride_before_volley(world, unit, path, budget, None)
        # With nothing to shoot at, a move goes as far as a run, and leaves a draft free to fire if a target turns up.
        order, gain = intend("run" if march.running and wary else MOVE, unit, to=march.place), 0.0
        if fires_first:
            stride = stride_along(world, unit, path, budget.to_move_and_shoot)
            gain, order = self._volleys.best(budget.after(stride.cost).to_shoot) or (gain, order)
        elif wary and not march.running:
            stride, there = wary, with_unit_at(world, unit, wary.points)
            gain = Volleys(self._outlook, there, there.piece(unit.id)).worth(budget.after(wary.cost).to_shoot)
        else:
            stride = stride_along(world, unit, path, budget.to_move)
        return _Course(order, gain + _PLAINNESS * march.named - _RESTLESSNESS, stride.points)

    def _charges(self) -> Iterator[_Course]:
        outlook, world, unit, budget = self._outlook, self._world, self._unit, self._budget
        near = [enemy.id for enemy in enemies_within(world, unit, budget.to_charge)]
        if not (near and budget.pace) or balked(world, unit, budget):
            return
        melees = attacks.charges(world, outlook.now.forces, outlook.theirs, at_once=True)
        worths, wins, _, taken = (each[outlook.row(unit)] for each in melees)
        columns = [column for column in (-worths).argsort(kind="stable") if outlook.enemies[column].id in near]
        for column in columns[:_CHARGES_TRIED]:
            enemy, subdued = outlook.enemies[column], _BEATEN * wins * (outlook.theirs.number == column)
            with suppress(Refusal):
                points = plan_charge(world, unit, enemy).points
                yield _Course(intend("charge", unit, target=enemy), worths[column], points, taken[column], subdued)


def _formations(each: Sequence[Sequence[Point]]) -> Points:
    return np.array([[complex(*point) for point in points] for points in each])
