"""Checking orders before they are given, by rehearsing them on a copy of the seat's view with dice of no account."""

from collections import deque
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from rules.core.context import Context
from rules.core.engine.actions import Act
from rules.core.engine.scratch import scratch, scratch_cup
from rules.core.game import Game
from rules.core.geometry.paths import Path
from rules.core.geometry.places import Route
from rules.core.measuring import Threats, threats_at
from rules.core.model import PieceId, SeatId
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent
from rules.core.offers.offer import Forecast
from rules.core.offers.refusals import CannotActNow, MissingArgument, NotYourTurn, UnexpectedWords
from rules.core.orders.goals import next_toward
from rules.core.orders.notices import BadOrder, NoActionLeft
from rules.core.orders.queue import Activation, Order, Turn
from rules.core.pieces import Piece
from rules.core.refusals import AmbiguousName, Reason, Refusal, UnknownName
from rules.core.world import World

_TYPING_SLIPS = (AmbiguousName, MissingArgument, UnexpectedWords, UnknownName)


@dataclass(frozen=True)
class Planned:
    """One order as it looks from here. `doubt` is why its first choice is not legal yet; dice may change that."""

    turn: int
    actor: PieceId | None
    name: str
    text: str
    forecast: Forecast | None = None
    path: Path | None = None
    doubt: Reason | None = None
    exposure: Threats | None = None


def preview(game: Game[Any], view: World[Any], seat: SeatId, turns: list[Turn]) -> list[Planned]:
    """Raises `BadOrder` for an order that nothing could make legal before it runs."""
    rehearsal = _Rehearsal(game, view, seat)
    for number, turn in enumerate(turns):
        rehearsal.certain &= number == 0
        for activation in turn.activations:
            rehearsal.try_out(number, activation)
    return rehearsal.planned


def after_orders(game: Game[Any], view: World[Any], seat: SeatId, turn: Turn, actor: PieceId | None) -> World[Any]:
    """The world as one figure would find it once a turn's orders so far have run, for choosing its next."""
    rehearsal = _Rehearsal(game, view, seat)
    rehearsal.strict = False
    own = Activation(actor=actor, name="", orders=[])
    for activation in turn.activations:
        if activation.actor == actor:
            own = activation
        else:
            rehearsal.try_out(0, activation)
    return rehearsal.try_out(0, own)


class _Rehearsal:
    def __init__(self, game: Game[Any], view: World[Any], seat: SeatId) -> None:
        self.planned: list[Planned] = []
        self.certain = True
        """Nothing so far depends on dice or on other people."""
        self.strict = True
        self._rolled = False
        self._game = game
        self._seat = seat
        self._cup = scratch_cup(Random(0))
        self._board = scratch(game, view.content, view.state, self._cup)
        game.restock(self._board)  # An order may turn over a card that the view has face down.
        self._ready = {actor.id if actor else None for actor in game.actors(view, seat)}

    def try_out(self, turn: int, activation: Activation) -> World[Any]:
        """Each activation starts from where earlier ones walked to, and from none of their dice."""
        self.certain &= activation.actor in self._ready
        context = scratch(self._game, self._board.content, self._board.state, self._cup)
        actor = context.state.pieces.get(activation.actor or "")
        able = any((each and each.id) == activation.actor for each in self._game.actors(context, self._seat))
        if actor and (turn or not able):
            self._game.rehearse(context, self._seat, actor)
        starting = actor is not None and context.state.active != actor.id
        self._cup.supplied = deque(self._game.preview_faces if starting else ())
        for order in activation.orders:
            self.planned.append(self._try(context, Planned(turn, activation.actor, activation.name, order.text), order))
        return context

    def _try(self, context: Context[Any], plain: Planned, order: Order) -> Planned:
        intents = list(order.intents)
        if order.goal and plain.actor:
            intents += filter(None, next_toward(self._game, context, self._seat, plain.actor, order.goal)[:1])
        refusals: list[Refusal] = []
        for intent in intents:
            try:
                planned = self._perform(context, plain, intent)
            except (NotYourTurn, CannotActNow):
                refusals.append(NoActionLeft())
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return replace(planned, doubt=Reason.of(refusals[0])) if refusals else planned
        if order.auto or order.goal:
            self.certain &= not order.auto
            return plain
        slip = isinstance(refusals[0], _TYPING_SLIPS) and not self._rolled
        if self.strict and (self.certain or slip):
            raise BadOrder(order.line, order.text, Reason.of(refusals[0])) from refusals[0]
        return replace(plain, doubt=Reason.of(refusals[0]))

    def _perform(self, context: Context[Any], plain: Planned, intent: Intent) -> Planned:
        bound = bind(self._game, context, self._seat, intent)
        forecast = bound.forecast()
        path = next((value.path for value in bound.arguments.values() if isinstance(value, Route)), None)
        assumed = len(self._cup.supplied)
        Act(seat=self._seat, intent=intent).run(self._game, context)
        self._rolled |= bool(self._cup.seeded.drawn) or len(self._cup.supplied) < assumed
        self.certain &= not self._rolled
        walker: Piece | None = self._board.state.pieces.get(plain.actor or "")
        if path and walker and walker.position:
            followers = [piece for piece in context.on_board() if piece.group == walker.id]
            walker.position = path.end
            for follower in followers:
                self._board.piece(follower.id).position = follower.position
        exposure = (
            threats_at(self._game, self._board, walker, walker.body) if path and walker and walker.position else None
        )
        return replace(plain, forecast=forecast, path=path, exposure=exposure)
