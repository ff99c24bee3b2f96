"""Carrying out queued orders, one step at a time, whenever the game is waiting on their seat."""

from contextlib import suppress
from typing import Any

from rules.core.engine.referee import Referee
from rules.core.engine.stand_in import hold, play_sensibly, try_to_pass
from rules.core.model.base import SeatId
from rules.core.model.refusals import AmbiguousName, Reason, Refusal, UnknownName
from rules.core.offers.intent import Intent
from rules.core.offers.naming import called, carrier_of, why_absent
from rules.core.offers.offer import DONE, MOVE
from rules.core.offers.refusals import WrongTarget
from rules.core.offers.source import Actor
from rules.core.orders.adapting import adapted, next_goal, settled
from rules.core.orders.conditions import weigh
from rules.core.orders.goals import carry_goals, goals_of, next_toward, order_for, why_stuck
from rules.core.orders.notices import OrderFailed, OrdersInterrupted, OrdersUnused, OrderWentStale
from rules.core.orders.queue import Activation, Fallback, Goal, Order, Queue, Turn
from rules.core.state.pieces import Piece


def give_orders(referee: Referee[Any], seat: SeatId, turns: list[Turn], text: str) -> None:
    """Replace a seat's queue."""
    queue = referee.own_state.queue(seat)
    carry_goals(referee.view(seat), queue.goals, turns)
    _set_rounds(referee, seat, turns)
    queue.goals = goals_of(turns[0])
    queue.turns, queue.not_before, queue.paused, queue.last, queue.draft = turns, 0, False, text, ""
    queue.prefilled = None


def run_next_order(referee: Referee[Any], seat: SeatId) -> bool:
    """Run a seat's next queued order. Returns whether anything changed, in the game or in the queue."""
    queue = referee.own_state.queues.get(seat)
    return queue is not None and not queue.paused and _Runner(referee, seat, queue).run()


def tidy_orders(referee: Referee[Any]) -> None:
    """Clear away orders that can no longer run, so that what is left in each queue is really still to come."""
    if not referee.questions and not referee.next_task:
        for seat, queue in referee.own_state.queues.items():
            _Runner(referee, seat, queue).tidy()


def _set_rounds(referee: Referee[Any], seat: SeatId, turns: list[Turn]) -> None:
    """Note which round each order is for.

    An order is for its figure's next activation, and each later turn for the round after the one before.
    """
    view = referee.view(seat)
    own = [piece for piece in view.in_play() if piece.controller == seat]
    coming = {piece.id: due for piece in own if (due := referee.game.next_activation(view, piece)) is not None}
    earliest = view.state.round
    for turn in turns if coming else ():
        rounds = [max(earliest, min(coming.values()))] if turn.rest else []
        for activation in turn.activations:
            if activation.actor in coming:
                activation.round = max(earliest, coming[activation.actor])
                rounds.append(activation.round)
        turn.round = min(rounds, default=earliest)
        earliest = max(rounds, default=earliest) + 1


class _Runner:
    def __init__(self, referee: Referee[Any], seat: SeatId, queue: Queue) -> None:
        self._referee = referee
        self._seat = seat
        self._queue = queue
        self._round: int = referee.state.round
        actors = referee.game.actors(referee.world, seat) if queue.turns and not referee.state.outcome else ()
        self._ready: dict[str | None, Actor] = {actor.id if actor else None: actor for actor in actors}

    def run(self) -> bool:
        self.tidy()
        if not self._queue.turns or self._round < self._queue.not_before:
            return False
        turn = self._queue.turns[0]
        due = next((activation for activation in turn.activations if activation.actor in self._ready), None)
        referee = self._referee
        if due is None and None in self._ready and referee.game.yields(referee.world, self._seat):
            self._deploy(turn)
            return try_to_pass(referee, self._seat, [None])
        if due is None and turn.rest is None:
            return False
        turn.begun = self._round
        told = len(self._referee.steps)
        if due:
            self._continue(due)
        else:
            (hold if turn.rest is Fallback.HOLD else play_sensibly)(self._referee, self._seat, [*self._ready.values()])
        self._stop_if_startled(told, turn)
        return True

    def _deploy(self, turn: Turn) -> None:
        """Carry out the orders that arrange the set-up, which would be too late once any figure has acted."""
        deploying = {verb.verb for verb in self._referee.game.verbs if verb.deploys}
        for activation in turn.activations if self._referee.state.awaited else ():
            for order in activation.orders[:1]:
                deploys = any(each.verb in deploying for each in order.intents)
                if deploys and self._first_legal(order.intents) is None:
                    activation.orders.pop(0)

    def tidy(self) -> None:
        queue = self._queue
        if self._referee.state.outcome:
            queue.turns = []
        while queue.turns:
            turn = queue.turns[0]
            if self._round >= queue.not_before and self._referee.game.unattended(self._referee.world):
                turn.begun, turn.sealed = self._round, True
            lapsed = turn.begun not in (None, self._round)
            turn.activations = [each for each in turn.activations if not self._retire(each, lapsed and turn.sealed)]
            if lapsed or (turn.round is not None and turn.round < self._round):
                turn.rest = None
            if turn.activations or turn.rest:
                return
            queue.turns.pop(0)
            following = queue.turns[0].round if queue.turns else None
            queue.not_before = following or (self._round if turn.begun is None else turn.begun) + 1
        queue.paused = False

    def _retire(self, activation: Activation, too_late: bool) -> bool:
        """Whether an activation is over. Its owner is told of any orders that it had no room for."""
        if activation.actor is None:
            return not activation.orders
        piece = self._referee.state.pieces.get(activation.actor)
        due = [order for order in activation.orders if order.intents and not order.when]
        unused = tuple(order.text for order in due if order.intents[-1].verb != DONE)
        if self._is_lost(activation, piece):
            if texts := tuple(order.text for order in activation.orders) if activation.begun is None else unused:
                lost = OrdersUnused(name=activation.name, texts=texts, missed=activation.round)
                self._referee.note(lost, to=(self._seat,))
            return True
        if piece is None or piece.out:
            return True
        acting = activation.actor in self._ready or self._referee.game.will_resume(self._referee.world, piece)
        waiting = activation.begun is None or (activation.begun == self._round and acting)
        if waiting and not too_late:
            return False
        if unused and not self._queue.paused:
            self._referee.note(OrdersUnused(name=activation.name, texts=unused), to=(self._seat,))
        return True

    def _is_lost(self, activation: Activation, piece: Piece | None) -> bool:
        """Whether an activation's figure has left play, or will not now activate in the round that it is for."""
        if activation.round is None:
            return False
        if piece is None or piece.out:
            return True
        due = self._referee.game.next_activation(self._referee.world, piece)
        return activation.begun is None and due is not None and due > activation.round

    def _continue(self, activation: Activation) -> None:
        actor = self._ready[activation.actor]
        activation.begun = self._round
        if not activation.orders:
            if not try_to_pass(self._referee, self._seat, [actor]):
                self._queue.turns[0].activations.remove(activation)
            return
        if self._passes_over(activation):
            return
        order = activation.orders[0]
        refusal = self._first_legal(order.intents)
        if order.intents and refusal is None:
            activation.orders.pop(0)
            activation.chasing = next((aim.id for aim in order.aims if order.intents[0].verb == MOVE), None)
        elif order.auto:
            activation.orders = [Order(text="auto", auto=True)] if actor else activation.orders[1:]
            play_sensibly(self._referee, self._seat, [actor])
        elif order.goal and actor and (lost := self._lost(actor, order.goal)):
            self._drop(actor, order.goal)
            self._fail(activation, order, lost)
        elif order.goal:
            if not self._pursue(activation, order, order.goal):
                activation.orders = [each for each in activation.orders if each is not order]
        elif refusal:
            self._fail(activation, order, refusal)

    def _passes_over(self, activation: Activation) -> bool:
        """Settles what the next order left until now: who is nearest, and its condition. True if that is not met."""
        game, view = self._referee.game, self._referee.view(self._seat)
        if activation.actor:
            activation.orders = settled(view, view.piece(activation.actor), activation.orders)
        order = activation.orders[0]
        due, activation.met = weigh(game, view, self._seat, activation.actor, order, met=activation.met)
        if order.when:
            activation.orders[:1] = [order.model_copy(update={"when": None})] * due
        return not due

    def _first_legal(self, intents: tuple[Intent, ...]) -> Refusal | None:
        refusals = []
        for intent in intents:
            try:
                self._referee.act(self._seat, intent, live=False)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return None
        return refusals[-1] if refusals else None

    def _pursue(self, activation: Activation, order: Order, goal: Goal) -> bool:
        """Take one action toward a goal. Returns whether there may be more to do in this activation."""
        actor, game, view = self._ready[activation.actor], self._referee.game, self._referee.view(self._seat)
        if actor is None:
            return False
        if not activation.suggested:
            self._queue.goals[actor.id] = goal
        intent, meets = next_toward(game, view, self._seat, actor.id, goal)
        if not (intent or meets or activation.chasing) and (held := why_stuck(game, view, self._seat, actor.id, goal)):
            self._fail(activation, order, held)
        activation.chasing = goal.target
        if meets:
            self._drop(actor, goal)
        if meets and goal.then:
            self._queue.goals[actor.id] = goal.then
            activation.orders.insert(activation.orders.index(order) + 1, order_for(view, goal.then))
        if intent:
            with suppress(Refusal):
                self._referee.act(self._seat, intent, live=False)
                return not meets
        return False

    def _lost(self, actor: Piece, goal: Goal) -> Refusal | None:
        """Why a goal can no longer be met, if its target has fallen or somebody else has got to it."""
        view = self._referee.view(self._seat)
        target = view.state.pieces.get(goal.target or "")
        if target is None or target.position or ((carrier := carrier_of(view, target)) and carrier.id == actor.id):
            return None
        return why_absent(view, target)

    def _drop(self, actor: Piece, goal: Goal) -> None:
        """Drop a figure's goal, from the later turns too, into which it was carried."""
        self._queue.goals.pop(actor.id, None)
        for later in (each for turn in self._queue.turns[1:] for each in turn.activations if each.actor == actor.id):
            later.orders = [order for order in later.orders if order.intents or order.goal != goal]

    def _fail(self, activation: Activation, order: Order, refusal: Refusal) -> None:
        then, actor = self._queue.on_stale, self._ready[activation.actor]
        failed = OrderFailed(name=activation.name, text=order.text, reason=self._explain(refusal), then=then)
        self._referee.note(failed, to=(self._seat,))
        left = {Fallback.HOLD: [], Fallback.AUTO: [Order(text="auto", auto=True)]}
        activation.orders = left.get(then, activation.orders[1:])
        self._queue.paused = then is Fallback.ASK
        if actor and then is Fallback.INTENT:
            self._adapt(activation, order, actor)
        elif actor and then is not Fallback.ASK:
            self._tell_everybody(actor, order)

    def _adapt(self, activation: Activation, order: Order, actor: Piece) -> None:
        referee, view = self._referee, self._referee.view(self._seat)
        to_come = [later.goal for each in self._queue.turns[0].activations for later in each.orders if later.goal]
        taken = {goal.target for goal in (*self._queue.goals.values(), *to_come)}
        if order.goal and self._lost(actor, order.goal) and (goal := next_goal(view, actor, order, taken)):
            activation.orders.insert(0, order_for(view, goal))
            self._tell_everybody(actor, order, goal.kind, view.piece(goal.target or ""))
        elif idea := adapted(referee.game, view, self._seat, view.piece(actor.id), order, activation.chasing):
            self._tell_everybody(actor, order, idea.intent.verb, idea.target)
            self._first_legal((idea.intent,))
        else:
            self._tell_everybody(actor, order)

    def _tell_everybody(
        self, actor: Piece, order: Order, instead: str | None = None, target: Piece | None = None
    ) -> None:
        """Says that an order went stale, once the table could see so: not its words, nor anything hidden."""
        verb = order.goal.kind if order.goal else order.intents[-1].verb
        seen = target.ref if target and target.seen_by is None else None
        if verb != DONE:
            self._referee.note(
                OrderWentStale(piece=actor.ref, verb=verb, instead=instead, target=seen), to=actor.seen_by
            )

    def _explain(self, refusal: Refusal) -> Reason:
        """Why an order failed.

        A name that was good when it was written is no slip of the thumb: its piece has since gone.
        """
        if isinstance(refusal, AmbiguousName | UnknownName | WrongTarget):
            name = refusal.name if isinstance(refusal, WrongTarget) else refusal.text
            view = self._referee.view(self._seat)
            named = called(name, list(view.state.pieces.values()))
            if len(named) == 1 and named[0].position is None:
                return Reason.of(why_absent(view, named[0]))
        return Reason.of(refusal)

    def _stop_if_startled(self, first_step: int, turn: Turn) -> None:
        startled = any(told.event.startling for step in self._referee.steps[first_step:] for told in step.told)
        if startled:
            self._think_again()
        if self._referee.state.options.by_post:
            return
        written = [order for each in turn.activations for order in each.orders if not order.auto]
        more = written or turn.rest is Fallback.HOLD or len(self._queue.turns) > 1
        if startled and more and self._queue.on_stale in (Fallback.ASK, Fallback.INTENT):
            self._queue.paused = True
            self._referee.note(OrdersInterrupted(), to=(self._seat,))

    def _think_again(self) -> None:
        """What was only suggested need neither be carried out blindly nor wait for its player."""
        for queue in self._referee.own_state.queues.values():
            for activation in (each for turn in queue.turns[:1] for each in turn.activations):
                if activation.suggested and activation.orders:
                    activation.orders = [Order(text="auto", auto=True)]
