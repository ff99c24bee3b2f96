"""A short list of the things that one figure could be told to do with its activation."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from random import Random
from typing import Any

from rules.core.context.world import World, nearest_first
from rules.core.game.actions import CheckedAct
from rules.core.game.definition import Game
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.path import Path
from rules.core.geometry.places import Route
from rules.core.model.base import SeatId, Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.naming import carrier_of, typed_name
from rules.core.offers.offer import DONE, HIT, MOVE, Forecast, Offer
from rules.core.offers.parameters import PieceParameter
from rules.core.offers.place_parameters import COMPASS, RouteParameter
from rules.core.orders.plain_words import briefly, in_plain_words, typed_square
from rules.core.state.pieces import Piece

_NEAREST = 3
_MOST_OF_A_VERB = 12
_CAUTIOUS_MOVES: tuple[Syntax, ...] = ("cover from nearest enemy", "away from nearest enemy")


@dataclass(frozen=True)
class Plan:
    """One figure's orders. `deed` is the action that they are for, or else they `fetch` something."""

    words: Syntax
    deed: Bound[Any] | None = None
    forecast: Forecast = field(default_factory=Forecast)
    walk: Path | None = None
    """The move that it begins with."""
    fetch: Piece | None = None


class Planner:
    """Plans for a figure that is about to activate in `world`."""

    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId, piece: Piece) -> None:
        self._game, self._seat = game, seat
        self._world = game.seen(world.state, world.content, seat)
        self._piece = self._world.piece(piece.id)

    def plans(self) -> list[Plan]:
        """The best of each sort first: attacks and other deeds, charges, tokens to fetch and moves."""
        offers = [*open_offers(self._game, self._world, self._seat, [self._piece])]
        deeds = [found for offer in offers if _is_a_deed(offer) and (found := [*self._deeds(offer)])]
        moves = [*self._moves(next((offer for offer in offers if offer.verb == MOVE), None))]
        charges = [*self._charges()]
        attacks = [plan for plan in charges if plan.deed and plan.deed.offer.verb == HIT]
        sorts = [*deeds[:2], attacks, [*self._errands()] if moves else [], moves, charges, *deeds[2:]]
        in_turn = (plan for some in zip_longest(*sorts) for plan in some if plan)
        return list({plan.words: plan for plan in in_turn}.values())

    def spots(self) -> list[Plan]:
        """A whole move each way, to a square, with the attack that could follow from there."""
        board, found = self._world.board, {}
        for bearing in COMPASS:
            if (whole := self._tried(self._move(bearing))) and whole.walk and whole.walk.length >= board.square / 2:
                square = board.square_name(whole.walk.end.point)
                move = self._move(f"toward {typed_square(self._world, square)}")
                found[square] = self._tried(move, then_attack=True)
        return [plan for plan in found.values() if plan and plan.walk]

    def _deeds(self, offer: Offer[Any]) -> Iterator[Plan]:
        ways: Iterator[Bound[Any]] = completions(offer, paths=True)
        if parameters := offer.parameters():
            first, each = parameters[0], 1 if isinstance(parameters[0], PieceParameter) else 2
            given = ({first.name: suggestion.text} for suggestion in first.suggest(Arguments()))
            ways = (way for chosen in given for way in islice(completions(offer, chosen, paths=True), each))
        plans = [_plan(self._game, [way]) for exact in ways for way in in_plain_words(self._game, exact)[:1]]
        plans.sort(key=lambda plan: (bool(plan.forecast.caution), -(plan.forecast.chance or 0)))
        yield from plans[:_MOST_OF_A_VERB]

    def _charges(self) -> Iterator[Plan]:
        enemies = [enemy for enemy in self._world.enemies_of(self._piece) if enemy.group is None]
        for enemy in nearest_first(self._piece, enemies)[:_NEAREST]:
            move = self._move(f"to {enemy.handle}")
            hit = Intent(verb=HIT, actor=self._piece.handle, words=enemy.handle)
            if (plan := self._tried(move, hit) or self._all_the_way(move)) and plan.walk and plan.walk.length:
                yield plan

    def _errands(self) -> Iterator[Plan]:
        tokens = self._world.on_board(*self._game.takeable) if self._game.fetch_verb else []
        laden = any(carrier_of(self._world, token) is self._piece for token in self._world.in_play())
        for token in nearest_first(self._piece, tokens)[: 0 if laden else _NEAREST]:
            yield Plan(f"fetch {typed_name(token)}", fetch=token)

    def _moves(self, offer: Offer[Any] | None) -> Iterator[Plan]:
        route = offer.parameters()[0] if offer else None
        if not isinstance(route, RouteParameter):
            return
        others = [piece for piece in self._world.on_board() if piece.team is None and piece.group is None]
        places = [] if self._game.fetch_verb else nearest_first(self._piece, others)[:_NEAREST]
        for text in [*route.first(Arguments()), *(f"to {place.handle}" for place in places), *_CAUTIOUS_MOVES]:
            if (plan := self._all_the_way(self._move(text))) and plan.walk and plan.walk.length:
                yield plan

    def _move(self, place: Syntax) -> Intent:
        return Intent(verb=MOVE, actor=self._piece.handle, words=place)

    def _all_the_way(self, move: Intent) -> Plan | None:
        """A move, made twice if once falls short and the figure may."""
        once = self._tried(move)
        route = once.deed.arguments.first(Route) if once and once.deed else None
        twice = self._tried(move, move) if route and not route.arrived else None
        return replace(twice, forecast=Forecast(caution=twice.forecast.caution)) if twice else once

    def _tried(self, first: Intent, then: Intent | None = None, *, then_attack: bool = False) -> Plan | None:
        game, seat, world = self._game, self._seat, self._world
        with suppress(Refusal):
            steps = in_plain_words(game, bind(game, world, seat, first))[:1]
            if steps and (then or then_attack):
                faces = () if world.state.active == self._piece.id else game.preview_faces
                context = scratch(game, world.content, world.state, scratch_dice(Random(0), faces))
                CheckedAct.of(steps[0]).run(game, context)
                after = game.seen(context.state, context.content, seat)
                steps += [bind(game, after, seat, then)] if then else self._attack(after)
            return _plan(game, steps) if steps else None
        return None

    def _attack(self, after: World[Any]) -> list[Bound[Any]]:
        """The automatic player's next action, if that is aimed at an enemy."""
        able = [actor for actor in self._game.actors(after, self._seat) if actor and actor.id == self._piece.id]
        if not able:
            return []
        bound = bind(self._game, after, self._seat, self._game.choose(after, self._seat, able, Random(0)))
        aimed = any(isinstance(each, Piece) and self._piece.is_enemy_of(each) for each in bound.arguments.values())
        return in_plain_words(self._game, bound)[:1] if aimed else []


def _is_a_deed(offer: Offer[Any]) -> bool:
    walks = any(isinstance(parameter, RouteParameter) for parameter in offer.parameters())
    return offer.button and offer.verb != DONE and not (walks or offer.implied or offer.deploys)


def _plan(game: Game[Any], steps: list[Bound[Any]]) -> Plan:
    forecasts = [step.forecast() for step in steps]
    caution = next((forecast.caution for forecast in forecasts if forecast.caution), None)
    said = [briefly(game, step) for step in steps]
    walk = route.path if (route := steps[0].arguments.first(Route)) else None
    return Plan(
        ", ".join(step.words for step in said), said[-1], forecasts[-1].model_copy(update={"caution": caution}), walk
    )
