"""The sensible next action: find an entity, put three Locks on it, back off, and trap it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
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
from rules.ghost_front.battle.locks import counted, locks_of
from rules.ghost_front.battle.mental_health import RECOVERY, patients
from rules.ghost_front.battle.panic import BURST_HARM, BURST_RADIUS
from rules.ghost_front.battle.shooting import nearest_range, spent_weapons
from rules.ghost_front.battle.trapping import ready_trap, trap_chances
from rules.ghost_front.figures import MIND, PANICKED, charges, comrades, contacts, distance, near, trauma
from rules.ghost_front.moments import Landing
from rules.ghost_front.player import positions
from rules.ghost_front.player.squad_plan import SquadPlan
from rules.ghost_front.profiles import Slot
from rules.ghost_front.state import Mission

_LONG_SHOT = 0.3
"""Below this chance of a capture, a trap is not worth a burst that would break somebody."""


def choose(game: Game[Any], mission: Mission, seat: SeatId, actors: Sequence[Piece]) -> Intent:
    plan = _Plan(mission, seat, actors[0])
    hunter = min(actors, key=lambda each: (plan.objective.precedence(each), plan.urgency(each)))
    errands = chain(plan.objective.declarations(hunter), plan.objective.preferred_actions(hunter))
    if errand := first_legal(game, mission, seat, errands):
        return errand
    for intent in plan.preferred_actions(hunter):
        # Moves are only wished for when they are legal, and checking one means finding its path again.
        if legal := intent if intent.verb == MOVE else first_legal(game, mission, seat, [intent]):
            return legal
    return intend("done", hunter)


def first_legal(game: Game[Any], mission: Mission, seat: SeatId, wishes: Iterable[Intent]) -> Intent | None:
    for intent in wishes:
        with suppress(Refusal):
            return bind(game, mission, seat, intent).intent
    return None


def restoratives(mission: Mission, hunter: Piece) -> Iterator[Intent]:
    """Using a tool that would bring an unstable hunter round."""
    if figures.unstable(mission, hunter):
        yield from (
            intend("use", hunter, tool=tool.id) for tool in figures.tools_that(mission, hunter, "restore-fully")
        )


def is_phasing(mission: Mission, hunter: Piece, entity: Piece) -> bool:
    """Whether the entity would ignore this hunter's hit, which a spare hunter can use up."""
    landing = Landing(piece=hunter, other=entity, test="hit")
    return bool(mission.applying(f"on {landing.name}", React, landing))


class _Plan(SquadPlan):
    def urgency(self, hunter: Piece) -> tuple[float, ...]:
        """A sort key for who activates first.

        Those who can add a Lock go first. At Threshold, those who must get clear of a burst do.
        """
        if self.entity is None:
            gaps = (distance(hunter, contact) for contact in contacts(self.mission))
            return (min(gaps, default=0) - self.mission.stat(hunter, "move"),)
        if self.ripe:
            return (distance(hunter, self.entity),)
        slot = self.roles.get(hunter.id)
        if slot is None and is_phasing(self.mission, hunter, self.entity):
            return (-1,)
        return (0 if slot and not self._holds(hunter, slot) else 1 if slot else 2, slot is Slot.CLOSE)

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        """What the hunter would like to do, best first."""
        yield from restoratives(self.mission, hunter)
        if not self.ripe and not locks_of(self.mission, hunter):
            yield from self._tend(hunter, urgent=True)
        slot = self.roles.get(hunter.id)
        if self.entity is None:
            yield from self._search(hunter)
        elif self.ripe:
            yield from self._trap(hunter, self.entity)
        elif self.objective.holds_fire(self.entity):
            yield from self._tend(hunter)
        elif slot and not self._holds(hunter, slot):
            yield from self._lock(hunter, self.entity, slot)
        else:
            yield from self._support(hunter, self.entity)
        yield from self._tidy(hunter)

    def _search(self, hunter: Piece) -> Iterator[Intent]:
        mission = self.mission
        yield from self._tend(hunter)
        tokens = [contact for contact in contacts(mission) if contact is not self.objective.reserved]
        for contact in near(hunter, tokens, 0):
            yield intend("scan", hunter, target=contact)
        if tokens and self.may_move(hunter):
            in_reach = near(hunter, nearest_first(hunter, tokens), mission.stat(hunter, "move"))
            goal = in_reach[0] if in_reach else min(tokens, key=lambda c: sum(distance(each, c) for each in self.squad))
            yield intend(MOVE, hunter, to=f"to {goal.handle}")

    def _lock(self, hunter: Piece, entity: Piece, slot: Slot) -> Iterator[Intent]:
        empty = charges(hunter, slot) <= 0
        if empty and self.mission.clauses("forbids reload", Permit):
            # Something may forbid a reload after moving.
            yield intend("reload", hunter, weapon=slot)
        if self.may_move(hunter):
            place = (
                _closing_place(hunter, entity, empty)
                if slot is Slot.CLOSE
                else self._firing_place(hunter, entity, slot)
            )
            if place:
                yield intend(MOVE, hunter, to=place)
        yield intend("reload", hunter, weapon=slot) if empty else intend("hit", hunter, target=entity, weapon=slot)
        if not locks_of(self.mission, hunter):
            yield from self._hinder(hunter, entity)

    def _firing_place(self, hunter: Piece, entity: Piece, slot: Slot) -> str:
        place = positions.best_place(self.mission, hunter, positions.to_fire(self.mission, hunter, entity, slot))
        if place is not None:
            return place
        if distance(hunter, entity) < nearest_range(self.mission, slot):
            return f"away from {entity.handle}"
        return positions.closer(hunter, entity)

    def _trap(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        mission = self.mission
        chances = trap_chances(mission, ready_trap(mission, hunter, entity))
        exposed = [
            each for each in near(entity, self.squad, BURST_RADIUS) if each is not hunter or not self.may_move(each)
        ]
        breaks = any(0 < each.counters.get(MIND, 0) <= BURST_HARM for each in exposed)
        bold = not breaks or chances["captured"] >= _LONG_SHOT
        if not bold:
            yield from self._tend(hunter)
        yield from self._stand_by(hunter, entity, trapping=True)
        if not self.objective.may_trap(hunter, entity):
            return
        if PANICKED not in entity.statuses and chances["captured"] < _LONG_SHOT:
            yield intend("throw", hunter, target=entity)
        if bold or not any(figures.can(mission, each, "recover") for each in self.squad):
            yield intend("trap", hunter, target=entity)

    def _support(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        if is_phasing(self.mission, hunter, entity):
            yield from self._lock(hunter, entity, Slot.SHORT)
        if not locks_of(self.mission, hunter):
            yield from self._tend(hunter)
        yield from self._stand_by(hunter, entity, trapping=not locks_of(self.mission, hunter))
        yield from self._hinder(hunter, entity)

    def _stand_by(self, hunter: Piece, entity: Piece, *, trapping: bool) -> Iterator[Intent]:
        mission = self.mission
        if not self.may_move(hunter):
            return
        place = positions.best_place(mission, hunter, positions.to_stand_by(mission, hunter, entity, trapping=trapping))
        if place is None and not locks_of(mission, hunter):
            place = positions.closer(hunter, entity)
        if place:
            yield intend(MOVE, hunter, to=place)

    def _hinder(self, hunter: Piece, entity: Piece) -> Iterator[Intent]:
        if PANICKED not in entity.statuses and len(counted(self.mission, entity, hunter.team)) > 1:
            yield intend("throw", hunter, target=entity)
        yield intend("harpoon", hunter, target=entity)
        if figures.can(self.mission, hunter, "summon"):
            yield intend("summon", hunter, target=entity)
        if not locks_of(self.mission, hunter) and hunter is not self.objective.runner:
            for rival in nearest_first(hunter, figures.rivals(self.mission, hunter)):
                if locks_of(self.mission, rival):
                    yield intend("hit", hunter, target=rival)

    def _tend(self, medic: Piece, *, urgent: bool = False) -> Iterator[Intent]:
        """See to the worst hurt of those in reach, if that is worth the action. Only instability is `urgent`."""
        mission = self.mission
        if not figures.can(mission, medic, "recover"):
            return
        stride = mission.stat(medic, "move") - 0.5 if self.may_move(medic) else 0
        for patient in near(medic, patients(mission, medic), stride)[:1]:
            if figures.unstable(mission, patient) if urgent else trauma(mission, patient) >= RECOVERY - 1:
                yield intend("recover", medic, target=patient)
                if stride > 0 and patient is not medic and not touching(medic.body, patient.body):
                    yield intend(MOVE, medic, to=f"to {patient.handle}")

    def _tidy(self, hunter: Piece) -> Iterator[Intent]:
        if figures.can(self.mission, hunter, "recover"):
            yield intend("recover", hunter)
        if spent_weapons(self.mission, hunter):
            yield intend("reload", hunter)
        for friend in near(hunter, comrades(self.mission, hunter), figures.ADJACENT):
            if self.mission.has(friend, "needs-rearming"):
                yield intend("rearm", hunter, target=friend)

    def _holds(self, hunter: Piece, slot: Slot) -> bool:
        target = self.entity.id if self.entity else None
        return any(lock.slot is slot and lock.entity == target for lock in locks_of(self.mission, hunter))


def _closing_place(hunter: Piece, entity: Piece, reloading: bool) -> str:
    """Where to move for close combat, as text.

    Contact costs Mental Health, so a hunter who must reload first waits just short of it.
    """
    if reloading:
        return f"within 2 of {entity.handle}" if distance(hunter, entity) > positions.NEARLY_THERE else ""
    return "" if touching(hunter.body, entity.body) else f"to {entity.handle}"
