"""Checking orders before they are given, by a dry run on a copy of the seat's view with dice of no account."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from random import Random
from typing import Any

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.game.actions import CheckedAct
from rules.core.game.definition import Game
from rules.core.game.measuring import Threats, threats_at
from rules.core.game.scratch import scratch, scratch_dice
from rules.core.geometry.path import Path
from rules.core.geometry.place_refusals import UnreadablePlace
from rules.core.geometry.places import Route
from rules.core.geometry.space import Body, Point, touching
from rules.core.model.base import PieceId, SeatId, Syntax
from rules.core.model.refusals import AmbiguousName, NoSight, OutOfRange, Reason, Refusal, UnknownName
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE, Forecast
from rules.core.offers.refusals import CannotActNow, MissingArgument, NotYourTurn, UnexpectedWords
from rules.core.orders.adapting import settled
from rules.core.orders.conditions import weigh
from rules.core.orders.goals import next_toward, why_stuck
from rules.core.orders.notices import NoActionLeft, OrderOutOfReach
from rules.core.orders.problems import Problem
from rules.core.orders.queue import IF_POSSIBLE, Activation, Goal, Order, Turn
from rules.core.orders.restating import goal_restated, restated
from rules.core.state.events import Moved, Told
from rules.core.state.pieces import Piece

_TYPING_SLIPS = (AmbiguousName, MissingArgument, UnexpectedWords, UnknownName, UnreadablePlace)
_OVER = (NotYourTurn, CannotActNow)
_MOST_STEPS = 6


@dataclass(frozen=True)
class Planned:
    """One order as it looks from here. `doubt` is why its first choice is not legal yet; dice may change that."""

    activation: Activation
    text: str
    restated: Syntax = ""
    """What it comes to here, with every name in full."""
    forecast: Forecast | None = None
    path: Path | None = None
    stops_at: str | None = None
    """The square where a move ends, if it does not arrive."""
    cover: tuple[str, ...] = ()
    """The terrain that shelters its target."""
    doubt: Reason | None = None
    fallen_back: bool = False
    exposure: Threats | None = None
    aim: tuple[Point, Point] | None = None
    """From its figure to the enemy that it attacks."""
    order: Order | None = None
    passed_over: bool = False
    """Its condition is not met as things stand."""
    carries_on: bool = False
    """It is a goal that will take more than this turn."""


def sift(game: Game[Any], view: World[Any], seat: SeatId, turns: list[Turn]) -> tuple[list[Planned], list[Problem]]:
    """The orders that could run, as they look from here. Those that could not are taken out of `turns`."""
    dry_run = _DryRun(game, view, seat)
    for number, turn in enumerate(turns):
        dry_run.certain &= number == 0
        for activation in turn.activations:
            dry_run.try_out(number, activation)
        turn.activations = [activation for activation in turn.activations if activation.orders]
    return dry_run.planned, dry_run.impossible


def after_orders(game: Game[Any], view: World[Any], seat: SeatId, turn: Turn, actor: PieceId | None) -> World[Any]:
    """The world as one figure would find it once a turn's orders so far have run, for choosing its next."""
    dry_run = _DryRun(game, view, seat)
    dry_run.strict = False
    own = Activation(actor=actor, name="", orders=[])
    for activation in turn.activations:
        if activation.actor == actor:
            own = activation
        else:
            dry_run.try_out(0, activation)
    return dry_run.try_out(0, own)


class _DryRun:
    def __init__(self, game: Game[Any], view: World[Any], seat: SeatId) -> None:
        self.planned: list[Planned] = []
        self.impossible: list[Problem] = []
        self.certain = True
        """Nothing so far depends on dice or on other people."""
        self.strict = True
        self._rolled = False
        self._broken_off: tuple[int, Path] | None = None
        """A move that the rules paused to leave an action: its place in `planned`, and the part walked."""
        self._game = game
        self._seat = seat
        self._dice_supply = scratch_dice(Random(0))
        self._board = scratch(game, view.content, view.state, self._dice_supply)
        game.restock(self._board)  # An order may turn over a card that the view has face down.
        self._ready = {actor.id if actor else None for actor in game.actors(view, seat)}

    def try_out(self, turn: int, activation: Activation) -> World[Any]:
        """Run one activation's orders.

        Each activation starts from where earlier ones walked to, and from none of their dice.
        """
        self.certain &= activation.actor in self._ready
        context = scratch(self._game, self._board.content, self._board.state, self._dice_supply)
        actor = context.state.pieces.get(activation.actor or "")
        able = any((each and each.id) == activation.actor for each in self._game.actors(context, self._seat))
        if actor and (turn or not able):
            self._game.prepare_preview(context, self._seat, actor)
        starting = actor is not None and context.state.active != actor.id
        self._dice_supply.supplied = deque(self._game.preview_faces if starting else ())
        self._broken_off = None
        orders, met, kept = [*activation.orders], False, []
        for written in activation.orders:
            self._let_others_finish(context, actor)
            order, *orders = settled(context, actor, orders) if actor else orders
            view = self._game.seen(context.state, context.content, self._seat) if order.when else context
            due, met = weigh(self._game, view, self._seat, activation.actor, order, met=met)
            plain = Planned(activation, order.text, order=order)
            if planned := self._try(context, plain, order) if due else self._pass_over(view, plain, order):
                self.planned.append(planned)
                kept.append(written)
        activation.orders = kept
        return context

    def _let_others_finish(self, context: Context[Any], actor: Piece | None) -> None:
        """A figure in a group waits for the rest of it, whose own orders are tried separately."""
        while actor and self._game.will_resume(context, actor):
            ready = [*filter(None, self._game.actors(context, self._seat))]
            if not ready or any(each.id == actor.id for each in ready):
                return
            CheckedAct.of(bind(self._game, context, self._seat, intend(DONE, ready[0]))).run(self._game, context)

    def _pass_over(self, view: World[Any], plain: Planned, order: Order) -> Planned | None:
        """An order whose condition fails just now. It may yet run, so a slip in it still matters."""
        plain = replace(plain, passed_over=True)
        for intent in order.intents[:1]:
            try:
                bound = bind(self._game, view, self._seat, intent)
            except _TYPING_SLIPS as slip:
                return self._refuse(plain, order, slip) if self._is_a_slip([slip]) else plain
            except Refusal as refusal:
                is_the_cause = order.when == IF_POSSIBLE and not isinstance(refusal, NotYourTurn | CannotActNow)
                return replace(plain, doubt=Reason.of(refusal) if is_the_cause else None)
            return replace(plain, restated=restated(bound, intent, plain.activation), forecast=bound.forecast())
        return plain

    def _refuse(self, plain: Planned, order: Order, refusal: Refusal) -> Planned | None:
        self.impossible.append(Problem(order.line, order.text, refusal, order.span, plain.activation.name))
        return None

    def _try(self, context: Context[Any], plain: Planned, order: Order) -> Planned | None:
        intents, actor = order.intents, plain.activation.actor
        refusals: list[Refusal] = []
        for intent in intents:
            try:
                planned = self._perform(context, plain, intent)
            except (NotYourTurn, CannotActNow):
                if intent.verb == DONE:
                    return replace(plain, doubt=Reason.of(refusals[0]), fallen_back=True) if refusals else plain
                refusals.append(self._why_it_is_over(context, actor, intent))
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                if self._is_in_doubt(refusals):
                    break
                return replace(planned, doubt=Reason.of(refusals[0]), fallen_back=True) if refusals else planned
        if (order.auto or order.goal) and not self._is_in_doubt(refusals):
            self.certain &= not order.auto
            plain = self._pursue(context, plain, actor, order.goal) if order.goal and actor else plain
            return replace(plain, doubt=Reason.of(refusals[0]), fallen_back=True) if refusals else plain
        cause = self._cause(context, plain, intents[0], refusals[0])
        if self._is_a_slip(refusals) or self._is_in_doubt(refusals) or (self.strict and self.certain):
            return self._refuse(plain, order, cause)
        return replace(plain, doubt=Reason.of(cause))

    def _is_in_doubt(self, refusals: list[Refusal]) -> bool:
        """Whether a first choice failed only because a name fits two things, so that falling back would be a guess."""
        return self.strict and any(isinstance(each, AmbiguousName) for each in refusals[:1])

    def _is_a_slip(self, refusals: list[Refusal]) -> bool:
        return self.strict and not self._rolled and any(isinstance(each, _TYPING_SLIPS) for each in refusals[:1])

    def _pursue(self, context: Context[Any], plain: Planned, actor: PieceId, goal: Goal) -> Planned:
        """All that a figure would do toward a goal in this activation, as one order."""
        steps: list[Planned] = []
        said = goal_restated(context, goal)
        left: Goal | None = goal
        while left and len(steps) < _MOST_STEPS:
            view = self._game.seen(context.state, context.content, self._seat)
            intent, meets = next_toward(self._game, view, self._seat, actor, left)
            if not (intent or meets or steps) and (held := why_stuck(self._game, view, self._seat, actor, left)):
                plain = replace(plain, doubt=Reason.of(NoActionLeft() if isinstance(held, _OVER) else held))
            steps += [self._perform(context, plain, intent)] if intent else []
            left = left.then if meets else left
            if not (intent or meets):
                break
        self._broken_off = None
        moves = [step for step in steps if step.path]
        path = reduce(Path.then, (step.path for step in moves if step.path)) if moves else None
        deed = next((step.forecast for step in reversed(steps) if step.forecast), Forecast())
        forecast = deed.model_copy(update={"distance": path.length if path else None})
        whole = replace(moves[-1] if moves else plain, restated=said, path=path, forecast=forecast)
        return replace(
            whole, carries_on=left is not None and left.kind != "follow", stops_at=whole.stops_at if left else None
        )

    def _why_it_is_over(self, context: Context[Any], actor: PieceId | None, intent: Intent) -> Refusal:
        """The refusal for an order that comes after its activation has ended.

        A game may end an activation in which nothing more is legal. Then the fault is the order's own.
        """
        afresh = scratch(self._game, context.content, context.state, scratch_dice(Random(0)))
        if piece := afresh.state.pieces.get(actor or ""):
            self._game.prepare_preview(afresh, self._seat, piece)
            try:
                bind(self._game, afresh, self._seat, intent)
            except Refusal as refusal:
                if not isinstance(refusal, NotYourTurn | CannotActNow):
                    return refusal
        return NoActionLeft()

    def _cause(self, context: Context[Any], plain: Planned, intent: Intent, refusal: Refusal) -> Refusal:
        """Why an order fails. After a move, "move closer" needs to say where from."""
        piece = context.state.pieces.get(plain.activation.actor or "")
        moved = any(each.path for each in self.planned if each.activation is plain.activation)
        if not (moved and piece and piece.position and isinstance(refusal, OutOfRange | NoSight)):
            return refusal
        fetch = refusal.target if intent.verb == self._game.fetch_verb else None
        return OrderOutOfReach(Reason.of(refusal), context.board.square_name(piece.position.point), fetch)

    def _perform(self, context: Context[Any], plain: Planned, intent: Intent) -> Planned:
        view = self._game.seen(context.state, context.content, self._seat)
        bound = bind(self._game, view, self._seat, intent)
        planned = replace(plain, forecast=bound.forecast(), restated=restated(bound, intent, plain.activation))
        if attack := _attack_in(bound):
            actor, target = attack
            aim = actor.position.point, target.position.point
            planned = replace(planned, cover=_cover(self._game, view, actor, target), aim=aim)
        route = bound.arguments.first(Route)
        assumed, drawn, told = len(self._dice_supply.supplied), self._dice_supply.seeded.drawn, len(context.told)
        if self._broken_off and not route and intent.verb != DONE:
            self._stop_short(context, *self._broken_off)
        self._broken_off = None
        CheckedAct.of(bound).run(self._game, context)
        self._rolled |= bool(self._dice_supply.seeded.drawn) or len(self._dice_supply.supplied) < assumed
        self.certain &= not self._rolled
        if not route:
            return planned
        walked = _path_walked(context.told[told:], plain.activation.actor)
        if walked and walked.end != route.path.end and self._dice_supply.seeded.drawn == drawn:
            self._broken_off = len(self.planned), walked
        return self._walk(context, planned, route.path, arrived=route.arrived)

    def _stop_short(self, context: Context[Any], index: int, walked: Path) -> None:
        """Cut a planned move short, since the action that it kept back is being spent."""
        move = replace(self.planned[index], forecast=Forecast(distance=walked.length))
        self.planned[index] = self._walk(context, move, walked, arrived=False)

    def _walk(self, context: Context[Any], planned: Planned, path: Path, *, arrived: bool) -> Planned:
        """Leave the figure where its move ends, for later activations to plan round."""
        walker = self._board.state.pieces.get(planned.activation.actor or "")
        if not (walker and walker.position):
            return planned
        walker.position = path.end
        for follower in (piece for piece in context.on_board() if piece.group == walker.id):
            self._board.piece(follower.id).position = follower.position
        return replace(
            planned,
            path=path,
            stops_at=None if arrived else context.board.square_name(path.end.point),
            exposure=threats_at(self._game, self._board, walker, walker.body) if self.strict else None,
        )


def _path_walked(told: Iterable[Told], actor: PieceId | None) -> Path | None:
    moves = (each.event for each in told if isinstance(each.event, Moved))
    return next((move.path for move in moves if move.piece.id == actor), None)


def _attack_in(bound: Bound[Any]) -> tuple[Body, Body] | None:
    """Where an action's figure and its target stand, if that target is an enemy on the board."""
    actor, target = bound.offer.doer, bound.arguments.first(Piece)
    if actor and target and actor.position and target.position and actor.is_enemy_of(target):
        return actor.body, target.body
    return None


def _cover(game: Game[Any], world: World[Any], actor: Body, target: Body) -> tuple[str, ...]:
    return () if touching(actor, target) else tuple(each.name for each in game.sight(world.board, actor, target).cover)
