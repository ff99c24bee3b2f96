"""What it is worth to a hunter to end an activation in a place, whatever they do there."""

from rules.core.geometry.space import Body, gap, touching, within
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.locks import LOCK_RANGE, lock_fault_along, locks_of, stage
from rules.ghost_front.battle.movement import allowance
from rules.ghost_front.battle.panic import BURST_RADIUS
from rules.ghost_front.figures import contacts, distance, entities
from rules.ghost_front.player import roles
from rules.ghost_front.player.viewpoint import Viewpoint

INCH = 0.005
"""What it costs to be one inch further from where the plan wants a hunter."""
_LEEWAY = 3
"""How far inside a Lock's range a hunter likes to be, since entities move."""
_BLIND = 0.01
"""What it costs to have no line to the squad's entity."""
_CLOSE_BY = 3
_HARM_BY_STAGE = ((0.15, 0.3), (0.2, 0.4), (0.5, 0.7), (1.2, 1.6))
"""The Mental Health that a hunter can expect to lose in a round, within a burst of an entity and close by it."""
_FEAR = 0.6
"""How much of that is lasting, and would not have been lost further off."""
_AIMED_AT = 0.08
"""How much likelier an enemy is to hit a hunter who is in plain sight than one whom it must first move to see."""
_SHELTER = 0.2
"""How much of that each piece of cover takes off."""
_WATCHERS = 4


class Stations:
    """Distances are judged apart from lines of sight, which are the dear part."""

    def __init__(self, view: Viewpoint) -> None:
        mission, hunter = view.mission, view.hunter
        self.goal = _goal(view)
        self._view, self._move, self._wound = view, allowance(mission, hunter), view.stakes.harm(hunter, 1)
        self._entities = [(each.body, _HARM_BY_STAGE[stage(mission, each)]) for each in entities(mission)]
        self._locks = [(mission.piece(lock.entity), lock.slot) for lock in locks_of(mission, hunter)]
        enemies = sorted([*entities(mission), *view.rivals], key=lambda enemy: distance(hunter, enemy))
        self.watchers = enemies[:_WATCHERS]
        self._exposed = _AIMED_AT * (self._wound + (view.stakes.stun(hunter) if view.rivals else 0))

    def by_range(self, body: Body) -> float:
        """Being near the hunter's next task, and clear of entities."""
        harm, moves = 0.0, body != self._view.hunter.body
        for entity, (in_burst, close_by) in self._entities:
            away = gap(body, entity)
            harm += close_by if within(away, _CLOSE_BY) else in_burst * within(away, BURST_RADIUS)
            harm += moves and touching(body, entity)
        return -_FEAR * harm * self._wound - INCH * self._inches_to_go(body)

    def penalty(self, body: Body, *, keeps_lock: bool) -> float:
        """What lines of sight take off: a Lock that would break, no view of the squad's entity, and being a target."""
        view = self._view
        blind = view.plan.entity is not None and not view.line(body, view.plan.entity).clear
        strained = keeps_lock and any(
            lock_fault_along(view.sightline(locked, slot), slot, body) for locked, slot in self._locks
        )
        lines = (view.line(body, watcher) for watcher in self.watchers)
        exposure = sum(max(0, 1 - _SHELTER * line.cover) for line in lines if line.clear)
        return _BLIND * blind + view.held * strained + self._exposed * exposure

    def _inches_to_go(self, body: Body) -> float:
        view = self._view
        if self.goal is None:
            return 0
        away, slot = gap(body, self.goal.body), view.plan.roles.get(view.hunter.id)
        if view.plan.entity is None:
            return away
        if slot and not self._locks:
            # Half a move away is as good as there. The other half is for going round things.
            return max(0, max(roles.travel(view.mission, slot, away), away - LOCK_RANGE) - self._move / 2)
        return max(0, away - LOCK_RANGE + _LEEWAY)


def _goal(view: Viewpoint) -> Piece | None:
    """The squad's entity, or else the contact that is nearest to the squad and above all to this hunter."""
    plan = view.plan
    tokens = [token for token in contacts(view.mission) if token is not plan.objective.reserved]
    return plan.entity or min(
        tokens, key=lambda token: sum(distance(each, token) for each in [*plan.squad, view.hunter]), default=None
    )
