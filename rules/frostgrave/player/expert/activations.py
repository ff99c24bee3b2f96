"""One figure's next action: the first step of the best way to spend the rest of its activation.

Every square in reach is ranked on the rough map. Only a few of the best are then walked by the rules, along with the
moves that have a name, such as a charge. The limits here are what bounds the work of a decision.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from rules.core.geometry.arrays import Numbers
from rules.core.geometry.sight import sight_blocker
from rules.core.geometry.space import gap, within
from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.offers.intent import Intent, intend
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import may_target, within_reach
from rules.frostgrave.battle.movement import RUN_FOR_IT, allowance
from rules.frostgrave.battle.shooting import UNLOADED
from rules.frostgrave.player.expert import weights
from rules.frostgrave.player.expert.combatants import Combatant
from rules.frostgrave.player.expert.deeds import Deed, claims, shots, within_a_move
from rules.frostgrave.player.expert.errands import Task
from rules.frostgrave.player.expert.fights import round_worth, would_hold_on
from rules.frostgrave.player.expert.ground import Spots
from rules.frostgrave.player.expert.magic.repertoire import magic
from rules.frostgrave.player.expert.outlook import Outlook
from rules.frostgrave.player.expert.routes import Trip, try_trip
from rules.frostgrave.player.options import Options
from rules.frostgrave.topics import STEP_BACK, WINNING

_SQUARES_WALKED = 2
_CHARGES_WALKED = 3
_DEEDS_TRIED = 8
_MARKS_WEIGHED = 10

_AFTER_MOVING = 0.9
"""A deed that waits for a move is hasty, and may yet be prevented."""
_FIDGETING = 0.15
"""What a move must gain to be made at all."""
_PLAINER = 0.2
"""For a move that says what it is for, over one to a square."""
_LOADED = 1.5
_SAFELY_OFF = 0.3
"""The share of a token that is gained by the last step off the table."""
_WORTH_COVER = 0.6


class Plan(NamedTuple):
    worth: float
    first: Intent


class Activation:
    def __init__(self, outlook: Outlook, options: Options, own: Combatant) -> None:
        self.outlook, self.options, self.own = outlook, options, own
        self.survey, self.view, self.piece = outlook.survey, options.view, own.piece
        self.actions = activation.actions_left(self.view, self.piece)
        self.has_deed = activation.has_deed(self.view, self.piece)
        self.step = allowance(self.view, self.piece) if own.move else 0
        self.stride = self.step + (self.actions - 1) * own.move / 2
        """How far all of its moves together go."""
        self.here = self.survey.places([own])

    def next_action(self) -> Intent:
        plans = sorted(self._plans(), key=lambda plan: -plan.worth) if self.actions else []
        return next((plan.first for plan in plans if self.options.allows(plan.first)), intend("done", self.piece))

    def _plans(self) -> Iterator[Plan]:
        trips = [] if self.own.engaged_with or not self.step else self._trips()
        staying, *standings = self._standings([trip for trip, _ in trips])
        yield Plan(staying, intend("done", self.piece))
        after_a_deed = staying
        for (trip, spare), standing in zip(trips, standings, strict=True):
            worth = standing - _FIDGETING + self._then(trip, spare=spare)
            yield Plan(worth, intend(trip.verb, self.piece, to=trip.place))
            if spare and not trip.meets:
                after_a_deed = max(after_a_deed, standing)
        ready = islice((deed for deed in self._deeds if deed.ready), _DEEDS_TRIED)
        if deed := next((deed for deed in ready if self.options.allows(deed.intent)), None):
            yield Plan(deed.worth + (staying if deed.last else after_a_deed), deed.intent)
        for foe in (self.survey.by_id[each.id] for each in within_reach(self.view, self.piece)):
            yield Plan(staying + round_worth(self.survey, self.own, foe, self._elsewhere), self._blow_at(foe))
        if self.outlook.errands[self.own.id].task is Task.HAND_OVER and self.actions == 1:
            yield Plan(staying + self.own.stake / 2, intend("drop", self.piece))
        if UNLOADED in self.piece.statuses:
            targets = shots(self.survey, self.own) if self.has_deed and self.actions > 1 else ()
            worth = max([_LOADED + after_a_deed, *(deed.worth + staying for deed in targets if deed.ready)])
            yield Plan(worth, intend("reload", self.piece))

    @lazy
    def _elsewhere(self) -> float:
        """What a fight is keeping the figure from. A carrier's is counted in its stake."""
        if self.own.carrying:
            return 0
        left = self.outlook.way_left(self.own, self.here)
        now, then = self.outlook.progress(self.own, np.append(left, left - self.own.move))
        return weights.ERRAND_HELD_UP * float(then - now + self.outlook.is_runner(self.own) * self.own.move / 2)

    def _blow_at(self, foe: Combatant) -> Intent:
        way_out = STEP_BACK if len(self.own.engaged_with) > 1 else "push"
        then = "stay" if would_hold_on(self.survey, self.own, foe, self._elsewhere) else way_out
        return intend("hit", self.piece, target=foe.piece).model_copy(update={"answers": {WINNING.name: then}})

    @lazy
    def _deeds(self) -> list[Deed]:
        """Those that are worth anything, best first."""
        found = list(magic(self.outlook, self.own))
        if self.has_deed:
            found += claims(self.outlook, self.own)
            if not (self.own.engaged_with or UNLOADED in self.piece.statuses):
                found += shots(self.survey, self.own)
        return sorted((deed for deed in found if deed.worth > 0), key=lambda deed: -deed.worth)

    @lazy
    def _aimed(self) -> list[Deed]:
        """The best deed at each mark, for those that could follow a move."""
        best = {(deed.mark, deed.range): deed for deed in reversed(self._deeds) if deed.mark}
        return sorted(best.values(), key=lambda deed: -deed.worth)[:_MARKS_WEIGHED]

    def _trips(self) -> list[tuple[Trip, bool]]:
        """The moves worth a close look, each with whether it leaves an action to spare."""
        spare = self.actions > 1
        wanted = [(place, self.step) for place in (*self._named_places(), *self._squares(self.step, spare=spare))]
        if spare:
            wanted += [(place, self.stride) for place in (*self._heading, *self._squares(self.stride, spare=False))]
        wanted += self._charges()
        tried = [(try_trip(self.survey, self.own, *pair), pair[1]) for pair in dict.fromkeys(wanted)]
        trips = [(trip, spare and distance == self.step) for trip, distance in tried if trip]
        headway = max((trip.path.length for trip, _ in trips if trip.place in self._heading), default=0)
        if headway < RUN_FOR_IT and not activation.progress(self.view, self.piece).taken:
            runs = (try_trip(self.survey, self.own, place, RUN_FOR_IT, "run") for place in self._heading)
            trips += [(run, False) for run in runs if run and run.path.length > headway + 0.1]
        return trips

    @lazy
    def _heading(self) -> list[Syntax]:
        """The move that goes straight about the figure's errand, unless it is there already."""
        task, prize, _ = self.outlook.errands[self.own.id]
        if prize is None:
            return []
        if task is Task.CARRY:
            return [f"off {prize.edge} edge"]
        if task is not Task.SUPPORT:
            return [f"to {prize.piece.handle}"]
        far = self.outlook.way_left(self.own, self.here)[0] - self.outlook.pull(self.own).near_enough > self.step
        return [f"toward {prize.piece.handle}"] if far and prize.carrier is None else []

    def _named_places(self) -> Iterator[Syntax]:
        yield from self._heading
        yield from (f"to {token.handle}" for token in within_a_move(self.survey, self.own))
        threats = self.outlook.threats
        fire = threats.shots(self.own, self.here)[:, 0] * self.survey.ground.sees(threats.places, self.here)[:, 0]
        if fire.max(initial=0) > _WORTH_COVER and not self.own.carrying:
            yield f"cover from {threats.foes[int(fire.argmax())].piece.handle}"

    def _squares(self, distance: float, *, spare: bool) -> Iterator[Syntax]:
        squares, stops = self.outlook.squares_in_reach(self.own, distance)
        if not squares.size:
            return
        standing = self.outlook.standing(self.own, stops)
        best = [*np.argsort(-standing, kind="stable")[: 1 if spare else _SQUARES_WALKED]]
        if spare and self._aimed:
            best += [*np.argsort(-standing - self._openings(stops), kind="stable")[:_SQUARES_WALKED]]
        yield from (f"toward {self.survey.square(squares.points[index])}" for index in best)

    def _openings(self, spots: Spots) -> Numbers:
        """The best deed that seems possible from each spot."""
        ground, aimed = self.survey.ground, self._aimed
        marks = ground.spots(deed.mark.position for deed in aimed if deed.mark)
        seen = ground.sees(spots, marks, np.array([deed.range for deed in aimed]))
        best: Numbers = (seen * np.array([deed.worth for deed in aimed])).max(axis=1)
        return _AFTER_MOVING * best

    def _charges(self) -> list[tuple[Syntax, float]]:
        survey, own = self.survey, self.own
        walks = survey.charges([own], survey.places(survey.foes))[0]
        found = []
        for foe, walk in zip(survey.foes, walks, strict=True):
            if walk <= self.stride + 1 and may_target(self.view, self.piece, foe.piece):
                strikes = walk <= self.step + 1 and self.actions > 1 and self.has_deed
                found.append((self.outlook.charge(own, foe, striking=strikes), f"to {foe.piece.handle}", walk))
        best = [each for each in sorted(found, reverse=True)[:_CHARGES_WALKED] if each[0] > -1]
        return [(place, far) for _, place, walk in best for far in (self.step, self.stride) if walk <= far + 1]

    def _standings(self, trips: list[Trip]) -> list[float]:
        """The worth of staying put, and then of the end of each trip."""
        outlook, own = self.outlook, self.own
        spots = self.survey.ground.spots([self.piece.body.position, *(trip.end for trip in trips)])
        left = outlook.way_left(own, spots)
        for index, trip in enumerate(trips, 1):
            if trip.place in self._heading:  # The rules' path is the shortest, whatever the rough map says.
                left[index] = max(0, min(left[index], left[0] - trip.path.cost))
        worths = outlook.standing(own, spots, left)
        for index, trip in enumerate(trips, 1):
            if trip.leaves:
                worths[index] = _SAFELY_OFF * weights.TOKEN
            elif trip.meets:
                danger = outlook.threats.from_others(own, spots.only([index]), trip.meets)
                worths[index] = outlook.progress(own, left)[index] - self.survey.caution * danger
            worths[index] += _PLAINER * (trip.place in self._heading)
        return [*worths.tolist()]

    def _then(self, trip: Trip, *, spare: bool) -> float:
        """The worth of what a trip leads to in this same activation."""
        if trip.meets:
            return self.outlook.charge(self.own, trip.meets, striking=spare and self.has_deed)
        body = self.piece.body.moved_to(trip.end)
        for deed in self._aimed if spare and not trip.leaves else ():
            mark = deed.mark
            if mark and within(gap(body, mark), deed.range) and not sight_blocker(self.view.board, body, mark):
                return _AFTER_MOVING * deed.worth
        return 0
