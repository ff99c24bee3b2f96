"""The sensible next action: find an entity, put three Locks on it, back off, and trap it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from rules.core.content.clauses import Permit, React
from rules.core.context.world import nearest_first
from rules.core.game.definition import Game
from rules.core.geometry.space import touching
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import MOVE
from rules.core.state.pieces import Piece
from rules.ghost_front import figures
from rules.ghost_front.battle.locks import at_threshold, counted, locks_of
from rules.ghost_front.battle.mental_health import RECOVERY, patients
from rules.ghost_front.battle.panic import BURST_HARM, BURST_RADIUS
from rules.ghost_front.battle.shooting import nearest_range, spent_weapons
from rules.ghost_front.battle.trapping import ready_trap, trap_chances
from rules.ghost_front.figures import MIND, PANICKED, charges, comrades, contacts, distance, hunters, near, trauma
from rules.ghost_front.moments import Landing
from rules.ghost_front.player import positions, roles
from rules.ghost_front.player.objectives import ObjectivePlan, objective_plan_for
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission

_LONG_SHOT = 0.3
"""Below this chance of a capture, a trap is not worth a burst that would break somebody."""


def choose(game: Game[Any], mission: Mission, seat: SeatId, actors: Sequence[Piece]) -> Intent:
    objective_plan = objective_plan_for(mission, seat)
    plan = _Plan(mission, actors[0], objective_plan)
    hunter = min(actors, key=lambda each: (objective_plan.precedence(each), plan.urgency(each)))
    for intent in objective_plan.preferred_actions(hunter):
        with suppress(Refusal):
            return bind(game, mission, seat, intent).intent
    for intent in plan.preferred_actions(hunter):
        # Moves are only wished for when they are legal, and checking one means finding its path again.
        if intent.verb == MOVE:
            return intent
        with suppress(Refusal):
            return bind(game, mission, seat, intent).intent
    return intend("done", hunter)


class _Plan:
    def __init__(self, mission: Mission, member: Piece, objective_plan: ObjectivePlan) -> None:
        self._mission, self._objective_plan = mission, objective_plan
        self._squad = hunters(mission, member.team)
        self._entity = roles.focus(mission, self._squad, objective_plan.prizes)
        self._ripe = bool(self._entity and at_threshold(mission, self._entity, member.team))
        self._roles = (
            roles.assign(mission, self._squad, self._entity, objective_plan.runner)
            if self._entity and not self._ripe
            else {}
        )

    def urgency(self, hunter: Piece) -> tuple[float, ...]:
        """A sort key for who activates first.

        Those who can add a Lock go first. At Threshold, those who must get clear of a burst do.
        """
        if self._entity is None:
            gaps = (distance(hunter, contact) for contact in contacts(self._mission))
            return (min(gaps, default=0) - self._mission.stat(hunter, "move"),)
        if self._ripe:
            return (distance(hunter, self._entity),)
        slot = self._roles.get(hunter.id)
        if slot is None and self._is_phasing(hunter):
            return (-1,)
        return (0 if slot and not self._holds(hunter, slot) else 1 if slot else 2, slot is Slot.CLOSE)

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        """What the hunter would like to do, best first."""
        if figures.unstable(self._mission, hunter):
            yield from (intend("use", hunter, tool=tool) for tool in self._tools_that(hunter, "restore-fully"))
        if not self._ripe and not locks_of(self._mission, hunter):
            yield from self._tend(hunter, urgent=True)
        slot = self._roles.get(hunter.id)
        if self._entity is None:
            yield from self._search(hunter)
        elif self._ripe:
            yield from self._trap(hunter, self._entity)
        elif self._objective_plan.holds_fire(self._entity):
            yield from self._tend(hunter)
        elif slot and not self._holds(hunter, slot):
            yield from self._lock(hunter, self._entity, slot)
        else:
            yield from self._support(hunter, self._entity)
        yield from self._tidy(hunter)

    def _search(self, hunter: Piece) -> Iterator[Intent]:
        mission = self._mission
        yield from self._tend(hunter)
        tokens = [contact for contact in contacts(mission) if contact is not self._objective_plan.reserved]
        for contact in near(hunter, tokens, 0):
            yield intend("scan", hunter, target=contact)
        if tokens and self._may_move(hunter):
            in_reach = near(hunter, nearest_first(hunter, tokens), mission.stat(hunter, "move"))
            goal = (
                in_reach[0] if in_reach else min(tokens, key=lambda c: sum(distance(each, c) for each in self._squad))
            )
            yield intend(MOVE, hunter, to=f"to {goal.handle}")

    def _lock(self, hunter: Piece, entity: Piece, slot: Slot) -> Iterator[Intent]:
        empty = charges(hunter, slot) <= 0
        if empty and self._mission.clauses("forbids reload", Permit):
            # Something may forbid a reload after moving.
            yield intend("reload", hunter, weapon=slot)
        if self._may_move(hunter):
            place = (
                _closing_place(hunter, entity, empty)
                if slot is Slot.CLOSE
                else self._firing_place(hunter, entity, slot)
            )
            if place:
                yield intend(MOVE, hunter, to=place)
        yield intend("reload", hunter, weapon=slot) if empty else intend("hit", hunter, target=entity, weapon=slot)
        if not locks_of(self._mission, hunter):
            yield from self._hinder(hunter, entity)

    def _firing_place(self, hunter: Piece, entity: Piece, slot: Slot) -> str:
        place = positions.best_place(self._mission, hunter, positions.to_fire(self._mission, hunter, entity, slot))
        if place is not None:
            return place
        if distance(hunter, entity) < nearest_range(self._mission, slot):
            return f"away from {entity.handle}"
        return positions.closer(hunter, entity)

    def _trap(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        mission = self._mission
        chances = trap_chances(mission, ready_trap(mission, hunter, entity))
        exposed = [
            each for each in near(entity, self._squad, BURST_RADIUS) if each is not hunter or not self._may_move(each)
        ]
        breaks = any(0 < each.counters.get(MIND, 0) <= BURST_HARM for each in exposed)
        bold = not breaks or chances["captured"] >= _LONG_SHOT
        if not bold:
            yield from self._tend(hunter)
        yield from self._stand_by(hunter, entity, trapping=True)
        if not self._objective_plan.may_trap(hunter, entity):
            return
        if PANICKED not in entity.statuses and chances["captured"] < _LONG_SHOT:
            yield intend("throw", hunter, target=entity)
        if bold or not any(figures.can(mission, each, "recover") for each in self._squad):
            yield intend("trap", hunter, target=entity)

    def _support(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        if self._is_phasing(hunter):
            yield from self._lock(hunter, entity, Slot.SHORT)
        if not locks_of(self._mission, hunter):
            yield from self._tend(hunter)
        yield from self._stand_by(hunter, entity, trapping=not locks_of(self._mission, hunter))
        yield from self._hinder(hunter, entity)

    def _stand_by(self, hunter: Piece, entity: Piece, *, trapping: bool) -> Iterator[Intent]:
        mission = self._mission
        if not self._may_move(hunter):
            return
        place = positions.best_place(mission, hunter, positions.to_stand_by(mission, hunter, entity, trapping=trapping))
        if place is None and not locks_of(mission, hunter):
            place = positions.closer(hunter, entity)
        if place:
            yield intend(MOVE, hunter, to=place)

    def _hinder(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        if PANICKED not in entity.statuses and len(counted(self._mission, entity, hunter.team)) > 1:
            yield intend("throw", hunter, target=entity)
        yield intend("harpoon", hunter, target=entity)
        if figures.can(self._mission, hunter, "summon"):
            yield intend("summon", hunter, target=entity)
        if not locks_of(self._mission, hunter) and hunter is not self._objective_plan.runner:
            for rival in nearest_first(hunter, figures.rivals(self._mission, hunter)):
                if locks_of(self._mission, rival):
                    yield intend("hit", hunter, target=rival)

    def _tend(self, medic: Piece, *, urgent: bool = False) -> Iterator[Intent]:
        """See to the worst hurt of those in reach, if that is worth the action. Only instability is `urgent`."""
        mission = self._mission
        if not figures.can(mission, medic, "recover"):
            return
        stride = mission.stat(medic, "move") - 0.5 if self._may_move(medic) else 0
        for patient in near(medic, patients(mission, medic), stride)[:1]:
            if figures.unstable(mission, patient) if urgent else trauma(mission, patient) >= RECOVERY - 1:
                yield intend("recover", medic, target=patient)
                if stride > 0 and patient is not medic and not touching(medic.body, patient.body):
                    yield intend(MOVE, medic, to=f"to {patient.handle}")

    def _tidy(self, hunter: Piece) -> Iterator[Intent]:
        if figures.can(self._mission, hunter, "recover"):
            yield intend("recover", hunter)
        if spent_weapons(self._mission, hunter):
            yield intend("reload", hunter)
        for friend in near(hunter, comrades(self._mission, hunter), figures.ADJACENT):
            if self._mission.has(friend, "needs-rearming"):
                yield intend("rearm", hunter, target=friend)

    def _holds(self, hunter: Piece, slot: Slot) -> bool:
        target = self._entity.id if self._entity else None
        return any(lock.slot is slot and lock.entity == target for lock in locks_of(self._mission, hunter))

    def _may_move(self, hunter: Piece) -> bool:
        return hunter is not self._objective_plan.runner and positions.may_move(self._mission, hunter)

    def _is_phasing(self, hunter: Piece) -> bool:
        """Whether the entity would ignore this hunter's hit, which a spare hunter can use up."""
        landing = Landing(piece=hunter, other=self._entity, test="hit")
        return bool(self._mission.applying(f"on {landing.name}", React, landing))

    def _tools_that(self, hunter: Piece, reaction: str) -> list[str]:
        held = self._mission.effects_on(hunter)
        return [each.entry.id for each in held if any(clause.do == reaction for clause in each.entry.react)]


def _closing_place(hunter: Piece, entity: Piece, reloading: bool) -> str:
    """Where to move for close combat, as text.

    Contact costs Mental Health, so a hunter who must reload first waits just short of it.
    """
    if reloading:
        return f"within 2 of {entity.handle}" if distance(hunter, entity) > positions.NEARLY_THERE else ""
    return "" if touching(hunter.body, entity.body) else f"to {entity.handle}"
