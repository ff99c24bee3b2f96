"""How a squad goes about its secret objective.

Each objective's plan changes only what it must of the plan to make captures.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from rules.core.content.clauses import React
from rules.core.content.script import Sort
from rules.core.context.world import nearest_first
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import ActivationEnd, AfterMove, RoundEnd
from rules.core.effects.nodes import Step
from rules.core.geometry.destinations import spots_near
from rules.core.geometry.shapes import gap_to
from rules.core.geometry.space import Body, at, gap
from rules.core.model.base import SeatId
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import MOVE
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.activation import waiting
from rules.ghost_front.battle.locks import at_threshold, locks_of
from rules.ghost_front.battle.movement import allowance, hunter_mover
from rules.ghost_front.battle.panic import BURST_HARM
from rules.ghost_front.battle.scoring import objective, objective_points
from rules.ghost_front.battle.sight import sees
from rules.ghost_front.battle.trapping import harpoon_range, is_harpoonable
from rules.ghost_front.effects.objectives import at_site, site_of
from rules.ghost_front.figures import ASSET, MIND, contacts, distance, entities, hunters, immune, near, rivals, standing
from rules.ghost_front.moments import Captured, Revealed
from rules.ghost_front.player import positions
from rules.ghost_front.setup.deployment import front_rank, in_zone
from rules.ghost_front.state import Edge, Mission

FIRST, IN_TURN, LAST = -1, 0, 1
_LOCK_WORTH = 3
"""A hunter who holds a Lock is sent only if that saves this many rounds."""
_ZONE_SPOTS = 13
_WORTH_HARPOONING = 5
"""The highest Toughness at which a squad holds its fire for a harpoon."""


class ObjectivePlan:
    """A squad's plan for its secret objective; this base class asks for nothing.

    A `runner` moves only as `preferred_actions` says, and is otherwise free to act.
    """

    runner: Piece | None = None
    reserved: Piece | None = None
    """A contact that the squad must not scan."""

    def precedence(self, hunter: Piece) -> int:
        return IN_TURN

    def declarations(self, hunter: Piece) -> Iterator[Intent]:
        """What any one hunter should declare for the squad, before it acts."""
        return iter(())

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        """The orders that come before anything else that the hunter might do."""
        return iter(())

    def holds_fire(self, entity: Piece) -> bool:
        return False

    def prizes(self, entity: Piece) -> bool:
        return False

    def may_trap(self, hunter: Piece, entity: Piece) -> bool:
        return True


class _Pursuit(ObjectivePlan):
    def __init__(self, mission: Mission, own: Sequence[Piece], held: HeldEffect, clause: React, step: Step) -> None:
        self.mission, self.own, self.held, self.clause, self.terms = mission, own, held, clause, vars(step)
        self.team = own[0].team or ""
        self.rivals = rivals(mission, own[0])
        self.rounds_left = (mission.state.options.last_round or math.inf) - mission.state.round + 1
        self.met = bool(objective_points(mission, self.team, held.entry))

    def plan(self) -> bool:
        """Choose the runner and the goal. False if there is nothing to be done about the objective now."""
        return not self.met

    def send(self, inches: Callable[[Piece], float]) -> bool:
        """Choose as runner whoever would take least time, and return whether they can arrive in time.

        Nothing is remembered: getting nearer keeps them the runner.
        """

        def rounds(hunter: Piece) -> float:
            busy = _LOCK_WORTH if locks_of(self.mission, hunter) and inches(hunter) > 0 else 0
            return self.rounds_to_go(hunter, inches(hunter)) + busy

        self.runner = min(self.own, key=rounds)
        return self.rounds_to_go(self.runner, inches(self.runner)) <= self.rounds_left

    def rounds_to_go(self, hunter: Piece, inches: float) -> float:
        return inches / max(1, allowance(self.mission, hunter))

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        if hunter is self.runner and positions.may_move(self.mission, hunter) and (place := self.place(hunter)):
            yield intend(MOVE, hunter, to=place)

    def place(self, runner: Piece) -> str | None:
        """Where the runner should move, or None to stay."""
        return None

    def way_into_zone(self, runner: Piece, edges: Sequence[Edge]) -> str | None:
        mover = hunter_mover(self.mission, runner)
        points = [point for edge in edges for point in front_rank(mover.board, edge, _ZONE_SPOTS)]
        return positions.way_to(mover, mover.free_space.goals(points, [0]))

    def inches_to_zone(self, body: Body, edge: Edge) -> float:
        return min(gap(Body(body.position), Body(at(*p))) for p in front_rank(self.mission.board, edge, _ZONE_SPOTS))


class _HoldContact(_Pursuit):
    """A plan in which a hunter touches a token, which stops its drift, and stays."""

    def plan(self) -> bool:
        tokens = self.tokens()
        if self.met or not tokens or not self.send(lambda hunter: min(_beyond_touch(hunter, t) for t in tokens)):
            return False
        self.reserved = self.runner and nearest_first(self.runner, tokens)[0]
        return True

    def tokens(self) -> list[Piece]:
        return contacts(self.mission)

    def place(self, runner: Piece) -> str | None:
        return f"to {self.reserved.handle}" if self.reserved and _beyond_touch(runner, self.reserved) else None


class _Witness(_HoldContact):
    """A plan in which the runner waits by the token that a rival is likeliest to scan, and activates last."""

    def tokens(self) -> list[Piece]:
        """The token that a rival is likeliest to scan, if any.

        Rivals who have an entity to deal with will scan only what is at hand.
        """
        mission = self.mission
        rounds = [
            (self.rounds_to_go(rival, distance(rival, token)), token)
            for token in contacts(mission)
            for rival in self.rivals
        ]
        soonest, token = min(rounds, key=lambda pair: pair[0], default=(0, None))
        return [token] if token and (soonest <= 1 or not entities(mission)) else []

    def precedence(self, hunter: Piece) -> int:
        return LAST if hunter is self.runner else IN_TURN


class _VisitSite(_Pursuit):
    def plan(self) -> bool:
        site = site_of(self.mission, self.held)
        return not self.met and site is not None and self.send(lambda hunter: gap_to(site.outline, hunter.body))

    def place(self, runner: Piece) -> str | None:
        site, mover = site_of(self.mission, self.held), hunter_mover(self.mission, runner)
        if site is None or at_site(self.mission, self.held, runner):
            return None
        return positions.way_to(mover, spots_near(mover, site))


class _ActAtSite(_VisitSite):
    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        yield from super().preferred_actions(hunter)
        if hunter is self.runner and at_site(self.mission, self.held, hunter):
            # One who is there already must still spend an action.
            yield intend("hold-breath", hunter)


class _HoldTether(_Pursuit):
    """A plan to keep an entity harpooned.

    A Lock would rule out the harpoon, so all try that first. Then the trap waits until the tether has lasted.
    """

    def plan(self) -> bool:
        mission = self.mission
        squad = {hunter.id for hunter in hunters(mission, self.team)}
        self.tethered = {tether.entity for tether in mission.state.tethers if tether.hunter in squad}
        wanted = not self.tethered and self.rounds_left > 1
        self.targets = [
            entity
            for entity in entities(mission)
            if wanted and is_harpoonable(mission, entity) and mission.stat(entity, "toughness") <= _WORTH_HARPOONING
        ]
        return not self.met

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        mission = self.mission
        if locks_of(mission, hunter):
            return
        for entity in nearest_first(hunter, self.targets)[:1]:
            yield intend("harpoon", hunter, target=entity)
            placed = near(hunter, [entity], harpoon_range(mission, hunter)) and sees(mission, hunter, entity)
            if not placed and positions.may_move(mission, hunter):
                place = positions.best_place(mission, hunter, positions.to_harpoon(mission, hunter, entity))
                yield intend(MOVE, hunter, to=place or positions.closer(hunter, entity))

    def holds_fire(self, entity: Piece) -> bool:
        return entity in self.targets

    def may_trap(self, hunter: Piece, entity: Piece) -> bool:
        return entity.id not in self.tethered or _cannot_wait(self, entity)


class _TakeSample(_Pursuit):
    """A plan to capture an entity that counts for the objective, with the trap left to a hunter for whom it would."""

    def counts(self, hunter: Piece, entity: Piece) -> bool:
        return self.mission.applies(self.held, self.clause, Captured(piece=hunter, other=entity))

    def prizes(self, entity: Piece) -> bool:
        return any(self.counts(hunter, entity) for hunter in self.own)

    def precedence(self, hunter: Piece) -> int:
        ripe = [entity for entity in entities(self.mission) if at_threshold(self.mission, entity, self.team)]
        return FIRST if any(self.counts(hunter, entity) for entity in ripe) else IN_TURN

    def may_trap(self, hunter: Piece, entity: Piece) -> bool:
        fitter = [each for each in waiting(self.mission) if each in self.own and self.counts(each, entity)]
        return self.counts(hunter, entity) or not fitter or _cannot_wait(self, entity)


class _Eavesdrop(_Pursuit):
    """A plan to end the round near a rival.

    The runner goes last, and for choice to a rival who cannot then walk away.
    """

    def plan(self) -> bool:
        self.radius = self.terms["radius"]
        return not self.met and bool(self.rivals) and self.send(lambda hunter: self.shortfall(hunter, self.rivals))

    def shortfall(self, hunter: Piece, others: Sequence[Piece]) -> float:
        return min((max(0, distance(hunter, other) - self.radius) for other in others), default=math.inf)

    def precedence(self, hunter: Piece) -> int:
        return LAST if hunter is self.runner else IN_TURN

    def place(self, runner: Piece) -> str | None:
        settled = [rival for rival in self.rivals if self.mission.state.turn(rival).done]
        in_reach = self.shortfall(runner, settled) <= allowance(self.mission, runner)
        rival = nearest_first(runner, settled if in_reach else self.rivals)[0]
        return None if near(runner, [rival], self.radius) else f"within {self.radius / 2:g} of {rival.handle}"


class _Raid(_Pursuit):
    def plan(self) -> bool:
        sides, board = self.mission.state.sides, self.mission.board
        self.home = sides[self.team].edge
        self.abroad = [side.edge for name, side in sides.items() if name != self.team]

        def round_trip(hunter: Piece, edge: Edge) -> float:
            back = self.inches_to_zone(Body(at(*front_rank(board, edge, 1)[0])), self.home)
            return self.inches_to_zone(hunter.body, edge) + back

        def inches(hunter: Piece) -> float:
            if self.has_marked(hunter):
                return self.inches_to_zone(hunter.body, self.home)
            return min(round_trip(hunter, edge) for edge in self.abroad)

        return not self.met and bool(self.abroad) and self.send(inches)

    def has_marked(self, hunter: Piece) -> bool:
        return bool(self.held.effect.memory.get(hunter.id))

    def place(self, runner: Piece) -> str | None:
        return self.way_into_zone(runner, [self.home] if self.has_marked(runner) else self.abroad)


class _DeclareBlackout(_Pursuit):
    """A plan to declare a Blackout in the first round in which no rival can get to a token, or else in the last."""

    def declarations(self, hunter: Piece) -> Iterator[Intent]:
        mission, state = self.mission, self.mission.state
        spoiled = any(side.last_reveal == state.round for name, side in state.sides.items() if name != self.team)
        due = [rival for rival in self.rivals if not state.turn(rival).done]
        at_risk = any(near(rival, contacts(mission), allowance(mission, rival)) for rival in due)
        if not spoiled and (not at_risk or self.rounds_left <= 1):
            yield intend("blackout", hunter)


class _CarryAsset(_Pursuit):
    """A plan to fetch the Asset, or shoot the rival who has it.

    A bearer who is close to breaking takes it home, where it is safe.
    """

    def plan(self) -> bool:
        mission = self.mission
        self.home = mission.state.sides[self.team].edge
        self.asset = asset = next(iter(mission.on_board(ASSET)), None)
        bearer = mission.state.pieces.get(mission.state.asset_bearer or "")
        self.bearer = bearer if standing(bearer) else None
        if self.bearer is None:
            return not self.met and asset is not None and self.send(lambda hunter: distance(hunter, asset))
        if self.bearer in self.own and not immune(self.bearer):
            frail = self.bearer.counters[MIND] <= mission.stat(self.bearer, "threshold") + BURST_HARM
            self.runner = self.bearer if frail else None
        return True

    def preferred_actions(self, hunter: Piece) -> Iterator[Intent]:
        yield from super().preferred_actions(hunter)
        if self.bearer in self.rivals and self.bearer and not locks_of(self.mission, hunter):
            yield intend("hit", hunter, target=self.bearer)

    def place(self, runner: Piece) -> str | None:
        if self.asset is None:
            return None
        if runner is not self.bearer:
            return f"to {self.asset.handle}"
        board = self.mission.board
        if in_zone(board, self.home, self.asset.body):
            return None
        return f"toward {self.home} edge"


_PURSUITS: dict[tuple[str, str, object], type[_Pursuit]] = {
    (RoundEnd.name, "keep-up", "contact"): _HoldContact,
    (RoundEnd.name, "keep-up", "site"): _VisitSite,
    (RoundEnd.name, "keep-up", "tether"): _HoldTether,
    (Captured.name, "note-feat", None): _TakeSample,
    (ActivationEnd.name, "note-feat", None): _ActAtSite,
    (RoundEnd.name, "eavesdrop", None): _Eavesdrop,
    (AfterMove.name, "raid", None): _Raid,
    (RoundEnd.name, "settle-blackout", None): _DeclareBlackout,
    (AfterMove.name, "carry-asset", None): _CarryAsset,
    (Revealed.name, "witness", None): _Witness,
}
"""By the moment, word and `what` of the step that scores an objective, so that a pack's are pursued too."""


def objective_plan_for(mission: Mission, seat: SeatId) -> ObjectivePlan:
    secret = objective(mission, seat)
    own = [hunter for hunter in hunters(mission) if hunter.controller == seat]
    held = next((held for held in mission.effects() if held.entry.id == secret.id), None) if secret and own else None
    if held is None:
        return ObjectivePlan()
    for clause in held.entry.react:
        for step in mission.vocabulary.read(clause.do, Sort.STEP):
            kind = _PURSUITS.get((clause.on, step.word, vars(step).get("what")))
            if kind and (pursuit := kind(mission, own, held, clause, step)).plan():
                return pursuit
    return ObjectivePlan()


def _beyond_touch(hunter: Piece, token: Piece) -> float:
    return 0 if near(hunter, [token], 0) else distance(hunter, token)


def _cannot_wait(pursuit: _Pursuit, entity: Piece) -> bool:
    """Whether a capture must be made now.

    Captures outrank the objective, so one is not put off past the last round, or left to a rival.
    """
    contested = any(at_threshold(pursuit.mission, entity, rival.team) for rival in pursuit.rivals)
    return contested or pursuit.rounds_left <= 1
