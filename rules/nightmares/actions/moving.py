"""Moving, standing up, and calling it a turn."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.core.context.world import nearest_first
from rules.core.geometry.places import Route, route
from rules.core.geometry.space import gap, touching
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.offer import DONE, MOVE, Forecast, Offer
from rules.core.offers.parameters import Parameter
from rules.core.offers.place_parameters import RouteParameter
from rules.core.offers.refusals import Forbidden
from rules.core.state.pieces import Piece
from rules.nightmares.actions.base import CHEAPEST_FIRST, HunterAction, rolled
from rules.nightmares.actions.payment import DIE, can_pay, payment
from rules.nightmares.battle.action_dice import FREE, dice_left
from rules.nightmares.battle.mission import nexus_of, unsearched
from rules.nightmares.battle.movement import leave_board, leave_melee, mover_for, moving, pay_for_move
from rules.nightmares.battle.turn import begin_acting, finish_acting
from rules.nightmares.figures import adjacent_foes, distance, foes, is_up, stand_up
from rules.nightmares.refusals import Hindered
from rules.nightmares.state import LEFT, PRONE, IncidentState, Play


class WordedRoute(Route):
    """A route that keeps the words that described it, so that a critical's extra inch can carry it further."""

    text: str


@dataclass
class _WordedRouteParameter(RouteParameter):
    def read(self, text: str, arguments: Arguments) -> Route:
        return WordedRoute(**dict(super().read(text, arguments)), text=text)


class Move(HunterAction):
    verb = MOVE
    aliases = ("go", "disengage")
    pays_with = (FREE, *CHEAPEST_FIRST)
    in_melee = True

    def check(self) -> None:
        super().check()
        engaged = adjacent_foes(self.world, self.actor)
        if len(engaged) > 1:
            raise Hindered(self.actor.name, "surrounded")
        if engaged and not can_pay(self.world, self.actor, CHEAPEST_FIRST):
            raise Hindered(self.actor.name, "disengage")
        if self.world.stat(self.actor, "move") <= 0:
            raise Hindered(self.actor.name, "rooted")

    def parameters(self) -> Sequence[Parameter]:
        world, actor = self.world, self.actor
        to = _WordedRouteParameter(
            "to", world, actor, lambda _: mover_for(world, actor), self._goals, require=self._is_allowed
        )
        return [to, payment(world, actor, CHEAPEST_FIRST if adjacent_foes(world, actor) else self.pays_with)]

    def aimed_at(self, enemy: Piece, arguments: Arguments) -> Mapping[str, str]:
        return {"to": f"away from {enemy.handle}"}

    def _goals(self, arguments: Arguments) -> list[str]:
        nexus = nexus_of(self.world)
        goals = [nexus] if nexus else nearest_first(self.actor, unsearched(self.world))[:2]
        return [f"to {typed_name(goal)}" for goal in goals if not touching(goal.body, self.actor.body)]

    def _is_allowed(self, way: Route, arguments: Arguments) -> None:
        actor = self.actor
        if not (way.path.legs or way.leaves):
            raise Hindered(actor.name, "going-nowhere")
        there = actor.body.moved_to(way.path.end)
        if not way.leaves and any(touching(there, foe.body) for foe in adjacent_foes(self.world, actor)):
            raise Hindered(actor.name, "still-engaged")
        bloodlust = self.world.forbidder("wander", actor)
        if bloodlust and not any(gap(there, foe.body) < distance(actor, foe) for foe in foes(self.world, actor)):
            raise Forbidden(actor.name, text_key("nightmares.move-away"), bloodlust.name)

    def forecast(self, arguments: Arguments) -> Forecast:
        engaged = bool(adjacent_foes(self.world, self.actor))
        chancy = engaged or self.state.options.rolled_moves
        odds = self.odds(moving(self.actor, disengaging=engaged), "move-roll", arguments) if chancy else Forecast()
        caution = "leaves" if arguments.route("to").leaves else "parting-blow" if engaged else None
        return odds.model_copy(update={"caution": odds.caution or caution})

    def act(self, context: Play, arguments: Arguments) -> None:
        actor, way = self.actor, arguments.route("to")
        engaged = bool(adjacent_foes(context, actor))
        extra = 0 if arguments[DIE] == FREE else pay_for_move(context, actor, rolled(arguments), disengaging=engaged)
        if extra is None:
            return
        if extra and isinstance(way, WordedRoute):
            with suppress(Refusal):
                way = route(way.text, mover_for(context, actor, extra), PieceLandmarks(context, actor))
        if leave_melee(context, actor):
            context.move(actor, way.path)
            if way.leaves and is_up(actor):
                leave_board(context, actor, LEFT)


class Stand(HunterAction):
    verb = "stand"
    aliases = ("get-up",)
    pays_with = (*CHEAPEST_FIRST, FREE)
    in_melee = while_prone = True

    def check(self) -> None:
        if PRONE not in self.actor.statuses:
            raise Hindered(self.actor.name, "upright")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [payment(self.world, self.actor, CHEAPEST_FIRST if dice_left(self.actor) else (FREE,), alone=True)]

    def act(self, context: Play, arguments: Arguments) -> None:
        stand_up(context, self.actor)


class Done(Offer[IncidentState]):
    verb = DONE
    aliases = ("pass", "hold")

    def perform(self, context: Play, arguments: Arguments) -> None:
        begin_acting(context, self.actor)
        finish_acting(context, self.actor)
