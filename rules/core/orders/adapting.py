"""The nearest thing to what a stale order was for.

It keeps the order's verb, weapon, spell and advance answers, so it spends nothing that was not offered. It never turns
to a friend, nor to a side that the order left alone unless that is already upon the figure.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from rules.core.context.journal import DiceSupply, Die
from rules.core.context.world import World, nearest_first
from rules.core.dice.source import SeededDice
from rules.core.game.actions import CheckedAct
from rules.core.game.definition import Game
from rules.core.game.scratch import scratch
from rules.core.geometry.places import Route
from rules.core.geometry.space import touching
from rules.core.model.base import PieceId, SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Intent
from rules.core.offers.naming import described, typed_name
from rules.core.offers.offer import HIT, MOVE
from rules.core.orders.goals import toward
from rules.core.orders.queue import Aim, Goal, Order
from rules.core.state.pieces import Piece

_MOST_TRIED = 6
_FAIR_FIGHT = 0.5
_LUCKY_DICE = 3


class Adapted(NamedTuple):
    intent: Intent
    target: Piece | None


def adapted(
    game: Game[Any], view: World[Any], seat: SeatId, actor: Piece, order: Order, chasing: PieceId | None
) -> Adapted | None:
    """A legal and harmless action in place of an order that was refused, if there is one."""
    for idea in _ideas(view, actor, order, chasing) if actor.position else ():
        with suppress(Refusal):
            bound = bind(game, view, seat, idea.intent)
            offered = any(intent.verb == bound.offer.verb for intent in order.intents)
            if _is_worth_doing(bound, offered=offered) and not _reaches_a_friend(game, bound):
                return idea
    return None


def next_goal(view: World[Any], actor: Piece, order: Order, taken: set[PieceId | None]) -> Goal | None:
    """A goal like one that is lost. Targets that friends have `taken` on come last."""
    alike = [piece for aim in order.aims for piece in _alike(view, actor, aim)]
    if not (order.goal and alike):
        return None
    target = min(alike, key=lambda piece: piece.id in taken)
    said = f"{order.goal.kind} {'to ' * (order.goal.kind == 'head')}{typed_name(target)}"
    return order.goal.model_copy(update={"target": target.id, "text": said})


def settled(view: World[Any], actor: Piece, orders: list[Order]) -> list[Order]:
    """Some orders, with one figure for every `nearest enemy` if the first is a move to that.

    Otherwise a figure could close with one enemy and then attack another.
    """
    words = next((intent.words for intent in orders[0].intents[:1] if intent.verb == MOVE), "").removeprefix("to ")
    try:
        nearest = described(words, actor, [piece for piece in view.on_board() if piece.group is None])
    except Refusal:
        nearest = None
    if not nearest:
        return orders
    aim, said = (
        Aim.at(nearest[0], nearest[0].handle),
        re.compile(rf"{re.escape(words)}(?= with | using |$)", re.IGNORECASE),
    )

    def aimed(order: Order) -> Order:
        intents = tuple(each.model_copy(update={"words": said.sub(aim.words, each.words)}) for each in order.intents)
        return order if intents == order.intents else order.model_copy(update={"intents": intents, "aims": (aim,)})

    return [*map(aimed, orders)]


def _ideas(view: World[Any], actor: Piece, order: Order, chasing: PieceId | None) -> Iterator[Adapted]:
    present = {piece.id: piece for piece in view.on_board()}
    for intent in order.intents[-1:] if not order.goal else ():
        lost = [aim for aim in order.aims if aim.id not in present]
        for aim in lost or order.aims[:1] * (intent.verb != MOVE):
            for other in _alike(view, actor, aim):
                head, _, tail = f" {intent.words} ".partition(f" {aim.words} ")
                yield Adapted(intent.model_copy(update={"words": f"{head} {other.handle} {tail}".strip()}), other)
        if intent.verb == MOVE and not lost:
            yield Adapted(intent.model_copy(update={"words": toward(intent.words)}), None)
        elif chasing in present and any(aim.id == chasing for aim in order.aims):
            yield Adapted(
                Intent(verb=MOVE, actor=actor.handle, words=f"to {present[chasing].handle}"), present[chasing]
            )
    for enemy in view.enemies_of(actor):
        if enemy.group is None and touching(enemy.body, actor.body):
            yield Adapted(Intent(verb=HIT, actor=actor.handle, words=enemy.handle), enemy)


def _alike(view: World[Any], actor: Piece, aim: Aim) -> list[Piece]:
    """What could stand in for an aim, nearest first."""
    if aim.team == actor.team or actor.position is None:
        return []
    others = [piece for piece in view.on_board() if piece.group is None and piece.id not in (aim.id, actor.id)]
    if aim.team is None:
        others = [piece for piece in others if piece.team is None and piece.kind == aim.kind]
    else:
        enemies = filter(actor.is_enemy_of, others)
        others = [piece for piece in enemies if piece.team == aim.team or touching(piece.body, actor.body)]
    return nearest_first(actor, others)[:_MOST_TRIED]


def _is_worth_doing(bound: Bound[Any], *, offered: bool) -> bool:
    forecast, route = bound.forecast(), bound.arguments.first(Route)
    if forecast.caution or (route and not route.path.length):
        return False
    # A fight that nobody ordered could be lost, so the figure starts only one that it should win.
    return offered or bound.offer.verb != HIT or (forecast.chance or 0) >= _FAIR_FIGHT


class _LuckyDice(DiceSupply):
    """Dice that begin with their best faces, so that a dry run shows all that an action could reach."""

    def __init__(self) -> None:
        super().__init__(SeededDice(Random(0).randbytes(32)), [])

    def draw(self, purpose: str, sides: int, *, physical: bool) -> Die:
        die = super().draw(purpose, sides, physical=physical)
        return die.model_copy(update={"face": sides}) if self.seeded.drawn <= _LUCKY_DICE else die


def _reaches_a_friend(game: Game[Any], bound: Bound[Any]) -> bool:
    """Whether an attack or a spell would catch a friend too, as a blast does."""
    view, actor = bound.offer.world, bound.offer.actor
    if bound.offer.verb in (MOVE, game.fetch_verb):
        return False
    context = scratch(game, view.content, view.state, _LuckyDice())
    CheckedAct.of(bound).run(game, context)
    friends = {piece.id for piece in view.on_board() if actor.is_ally_of(piece) and piece.group != actor.id}
    return any(ref.id in friends for told in context.told for ref in told.event.refs())
