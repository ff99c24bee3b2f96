"""Movement Actions, and passing."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from rules.core.context.world import nearest_first
from rules.core.geometry.board import Tag
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import Route, route
from rules.core.geometry.space import gap, touching
from rules.core.model.refusals import Refusal
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.offer import Forecast
from rules.core.offers.parameters import Parameter, Suggestion
from rules.core.offers.place_parameters import RouteParameter
from rules.core.offers.refusals import Forbidden
from rules.ghost_front.actions.base import ActivationOffer
from rules.ghost_front.actions.specials import has_special
from rules.ghost_front.battle import activation, movement, rolls
from rules.ghost_front.battle.locks import LOCK_RANGE, lock_fault_along, locks_of
from rules.ghost_front.battle.sight import Sightline
from rules.ghost_front.events import HunterHeld
from rules.ghost_front.figures import contacts, entities, immune
from rules.ghost_front.player.positions import as_good
from rules.ghost_front.refusals import AlreadyMoved, MayOnlyMove, StaysOnBoard
from rules.ghost_front.state import Play

_TOWARD_POINT = re.compile(r"toward [\d.]+,[\d.]+")


@dataclass(kw_only=True)
class _PlannedRoute(RouteParameter):
    """A route whose allowance depends on the ground that it crosses."""

    plan: Callable[[Callable[[Mover], Route]], Route]

    def read(self, text: str, arguments: Arguments) -> Route:
        found = self.plan(lambda mover: route(text, mover, PieceLandmarks(self.world, self.actor)))
        if found.leaves:
            raise StaysOnBoard
        return found

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        """The suggestion for a route.

        A bare square says little, so it comes with the range that it leaves to the nearest entity.
        """
        shown = super().describe(text, value, arguments)
        if "," not in text or not isinstance(value, Route) or not (present := entities(self.world)):
            return shown
        there = self.actor.body.moved_to(value.path.end)
        away, name = min((gap(there, entity.body), entity.name) for entity in present)
        label = self.world.content.word(
            "ghost-front.place-and-range", place=shown.label, inches=round(away, 1), name=name
        )
        return Suggestion(self._by_square(text, value, arguments) or shown.text, label)

    def _by_square(self, text: str, exact: Route, arguments: Arguments) -> str | None:
        """`toward H12` for `toward 15.59,23.95`, unless that would be a worse move."""
        if not _TOWARD_POINT.fullmatch(text):
            return None
        world, wanted = self.world, exact.path
        square = world.board.square_name(wanted.end.point)
        with suppress(Refusal):
            path = self.read(f"toward {square}", arguments).path
            riskier = path.climbed or movement.crosses(world, path, Tag.DANGEROUS)
            arrives = world.board.square_name(path.end.point) == square
            if arrives and not riskier and as_good(world, self.actor, wanted.end, path.end):
                return f"toward {square}"
        return None


class MovementAction(ActivationOffer):
    def check(self) -> None:
        if self.turn.movement_spent:
            raise AlreadyMoved(self.actor.name)

    @abstractmethod
    def resolve(self, play: Play, arguments: Arguments) -> None: ...

    def act(self, play: Play, arguments: Arguments) -> None:
        turn = play.state.turn_for(self.actor)
        turn.movement_spent = turn.acted = True
        self.resolve(play, arguments)

    def has_more_to_do(self) -> bool:
        return not self.turn.movement_spent or has_special(self.world, self.seat, self.actor)


class Move(MovementAction):
    """Moving. A route that climbs is the book's Vertical Move."""

    verb = movement.MOVE
    aliases: ClassVar[tuple[str, ...]] = ("go", "walk", "climb")

    def parameters(self) -> Sequence[Parameter]:
        def mover(_: Arguments) -> Mover:
            return movement.hunter_mover(self.world, self.actor, self.verb)

        return [_PlannedRoute("to", self.world, self.actor, mover, self._likely, plan=self._plan)]

    def _plan(self, find: Callable[[Mover], Route]) -> Route:
        return movement.plan_move(self.world, self.actor, find)

    def _likely(self, arguments: Arguments) -> list[str]:
        hunter = self.actor
        goals = [
            piece
            for piece in nearest_first(hunter, entities(self.world) or contacts(self.world))[:2]
            if not touching(hunter.body, piece.body)
        ]
        ranges = [f"within {LOCK_RANGE - 2} of {typed_name(goal)}" for goal in goals if goal.team]
        return [f"to {typed_name(goal)}" for goal in goals] + ranges

    def forecast(self, arguments: Arguments) -> Forecast:
        path = arguments.path("to")
        caution = self._risk(arguments) or self.caution()
        if path.climbed and self.verb != movement.DASH:
            return rolls.forecast(
                self.world, movement.climb_roll(self.world, self.actor), path.length, caution or "climb"
            )
        return Forecast(distance=path.length, caution=caution)

    def _risk(self, arguments: Arguments) -> str | None:
        world, hunter, path = self.world, self.actor, arguments.path("to")
        there = hunter.body.moved_to(path.end)
        if any(
            lock_fault_along(Sightline(world, hunter, world.piece(lock.entity), lock.slot), lock.slot, there)
            for lock in locks_of(world, hunter)
        ):
            return "strains-lock"
        if immune(hunter):
            return None
        if any(touching(there, entity.body) for entity in entities(world)):
            return "contact"
        return "dangerous" if movement.crosses(world, path, Tag.DANGEROUS) else None

    def resolve(self, play: Play, arguments: Arguments) -> None:
        movement.walk(play, self.actor, arguments.path("to"), self.verb)


class Dash(Move):
    verb = movement.DASH
    aliases = ("vault",)
    button = False

    def check(self) -> None:
        super().check()
        if self.turn.move_only:
            raise MayOnlyMove(self.actor.name)
        if held := self.world.forbidder(movement.MOVE, self.actor):
            raise Forbidden(self.actor.name, self.verb, held.name)

    def _plan(self, find: Callable[[Mover], Route]) -> Route:
        return find(movement.hunter_mover(self.world, self.actor, self.verb))


class HoldBreath(MovementAction):
    verb = "hold-breath"
    aliases = ("breath",)

    def check(self) -> None:
        super().check()
        if self.turn.move_only:
            raise MayOnlyMove(self.actor.name)

    def forecast(self, arguments: Arguments) -> Forecast:
        if immune(self.actor):
            return Forecast(chance=1)
        return rolls.forecast(self.world, activation.breath_roll(self.world, self.actor), None, self.caution())

    def resolve(self, play: Play, arguments: Arguments) -> None:
        turn = play.state.turn_for(self.actor)
        turn.holding_breath, turn.unseen = True, activation.holds_breath(play, self.actor)


class Done(ActivationOffer):
    """Passing. It still starts the activation, so it is no way round a roll for instability."""

    verb = "done"
    aliases = ("pass", "end", "wait")

    def act(self, play: Play, arguments: Arguments) -> None:
        if not self.turn.acted:
            play.emit(HunterHeld(hunter=self.actor.ref))

    def has_more_to_do(self) -> bool:
        return False
