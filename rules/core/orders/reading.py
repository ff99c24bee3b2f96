"""Reading a post of orders: `Scout: move to B, scan; Sniper: cover from Wraith, hit Wraith; rest: hold`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId, Syntax
from rules.core.model.name_spans import between, partition, split
from rules.core.model.names import find, fold, matches, unquoted
from rules.core.model.refusals import OverLimit, Reason, Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.binding import own_piece
from rules.core.offers.intent import Intent
from rules.core.offers.naming import typed_name
from rules.core.offers.source import Actor
from rules.core.orders.notices import BadOrder, NoOrders, NothingToRepeat, OneActionOnly, OnlyAnAnswer, UnaddressedOrder
from rules.core.orders.phrases import Phrases
from rules.core.orders.queue import MAX_ORDERS, MAX_ORDERS_TEXT, Activation, Fallback, Order, Turn
from rules.core.state.pieces import Piece

_AGAIN = re.compile(r"(?:^|(?<=[;\n]))\s*again\s*\.?\s*(?=$|[;\n])", re.IGNORECASE)
_NEXT_TURN = re.compile(r"next(?: turn| round)?:?|-{2,}|—", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_BETWEEN_ORDERS = re.compile(r"(?:,(?!\s*-?\d)|(?<!\d),)(?!\s*(?:else|otherwise)\b)|\bthen\b", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r",|&|\band\b", re.IGNORECASE)
_SEMICOLON = re.compile(";")
_AND = re.compile(r"(?:^|\s)and(?:\s|$)", re.IGNORECASE)
_EVERYONE_ELSE: tuple[Syntax, ...] = ("rest", "the rest", "others", "all", "everyone", "everyone else")
_FALLBACKS = (Fallback.HOLD, Fallback.AUTO)
_LONGEST_NAME = 4


def expand_again(text: str, last: str) -> str:
    if len(text) > MAX_ORDERS_TEXT:
        raise OverLimit(text_key("core.characters-in-a-post-of-orders"), MAX_ORDERS_TEXT)
    if _AGAIN.search(text) and not last:
        raise NothingToRepeat
    return _AGAIN.sub(lambda _: last, text, count=1)


def read_orders(game: Game[Any], world: World[Any], seat: SeatId, text: str) -> list[Turn]:
    """Read a post of orders. `world` is the seat's view. A mistake is refused with its line."""
    reader = _Reader(game, world, seat)
    for line, clause in _clauses(text, reader.phrases):
        try:
            reader.read(clause, line)
        except OverLimit:
            raise
        except Refusal as refusal:
            raise BadOrder(line, clause[:80], Reason.of(refusal)) from refusal
    turns = [turn for turn in reader.turns if turn.activations or turn.rest]
    for turn in turns:
        for activation in turn.activations:
            reader.share_answers(activation)
    if not turns:
        raise NoOrders
    return turns


def read_action(game: Game[Any], world: World[Any], seat: SeatId, text: str) -> Intent:
    """One action to take now. With no figure named, binding finds the one who can do it."""
    reader = _Reader(game, world, seat)
    actors, body = reader.addressed(" ".join(text[:MAX_ORDERS_TEXT].split()))
    if len(actors) > 1 or ";" in reader.phrases.mask(body) or len(reader.split(body)) > 1:
        raise OneActionOnly
    return reader.phrases.intent(body, actors[0] if actors else None)


def _clauses(text: str, phrases: Phrases) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.replace("：", ":").splitlines(), 1):
        for clause in split(_SEMICOLON, line, phrases.mask(line)) if ";" in line else [line]:
            if tidy := _BULLET.sub("", " ".join(clause.split())).rstrip(". "):
                yield number, tidy


class _Reader:
    def __init__(self, game: Game[Any], world: World[Any], seat: SeatId) -> None:
        self.phrases = Phrases(game, world)
        self.turns = [Turn()]
        self._world = world
        self._seat = seat
        self._seat_may_act = None in game.actors(world, seat)
        self._last: list[Piece] = []
        self._count = 0

    def read(self, clause: str, line: int) -> None:
        head, _, tail = clause.partition(":")
        if _NEXT_TURN.fullmatch(clause):
            self.turns.append(Turn())
        elif self._means_everyone_else(head, tail):
            self.turns[-1].rest = find(tail, _FALLBACKS, lambda choice: (choice.value,))
        else:
            named, body = self.addressed(clause)
            self._last = named or self._last
            if body:
                for actor in named or self._implied(body):
                    self._add(actor, *self._orders(body, actor, line))

    def addressed(self, clause: str) -> tuple[list[Piece], str]:
        """The figures that a clause starts by naming, with or without a colon, and the rest of it."""
        mask = self.phrases.mask(clause)
        head, colon, tail = partition(":", clause, mask)
        if colon:
            try:
                return [self._own(head)], tail.strip()
            except Refusal:
                if len(names := split(_BETWEEN_NAMES, head, mask[: len(head)])) == 1:
                    raise
                return [self._own(name) for name in names if name.strip()], tail.strip()
        first, _, rest = partition(" ", clause, mask)
        if mask.startswith("_") and self.phrases.starts_with_verb(rest):
            with suppress(Refusal):
                return [self._own(first)], rest
        words = clause.split()
        for length in range(1, 0 if self.phrases.starts_with_verb(clause) else _LONGEST_NAME + 1):
            if self.phrases.starts_with_verb(body := " ".join(words[length:])):
                with suppress(Refusal):
                    return [self._own(" ".join(words[:length]))], body
        return [], clause

    def split(self, body: str) -> list[Syntax]:
        texts: list[str] = []
        for part in between(_BETWEEN_ORDERS, body, self.phrases.mask(body)):
            (first, _), *others = between(_AND, *part)
            texts.append(first.strip())
            for other, mask in others:
                if (self.phrases.starts_with_verb(other) and not mask.lstrip().startswith("_")) or not texts[-1]:
                    texts.append(other)
                elif other:
                    texts[-1] += f" and {other}"
        return [text.strip() for text in texts if text.strip()]

    def _means_everyone_else(self, head: str, tail: str) -> bool:
        """Whether a clause is for all the figures not named. A figure may be called Rest or All."""
        if fold(head) not in _EVERYONE_ELSE or unquoted(head) != head.strip():
            return False
        named = any(
            piece.controller == self._seat and fold(piece.name) == fold(head) for piece in self._world.in_play()
        )
        return not named or bool(matches(tail, _FALLBACKS, lambda choice: (choice.value,)))

    def _own(self, name: str) -> Piece:
        return own_piece(self._world, self._seat, name.strip())

    def _implied(self, body: str) -> list[Actor]:
        if not self.phrases.needs_actor(body):
            return [None]
        own = [piece for piece in self._world.in_play() if piece.controller == self._seat and piece.group is None]
        active = [piece for piece in own if piece.id == self._world.state.active]
        if implied := self._last or active:
            return list(implied)
        if self._seat_may_act and self.phrases.suits_the_seat(body):
            return [None]
        if len(own) == 1:
            return list(own)
        self.phrases.order(self.split(body)[0] if self.split(body) else body, own[0] if own else None)
        if not own:
            return [None]
        raise UnaddressedOrder(body[:60], tuple(typed_name(piece) for piece in own))

    def _orders(self, body: str, actor: Actor, line: int) -> tuple[list[Order], list[str]]:
        """The orders in a clause, and the answers that are written by themselves among them."""
        orders, answers = [], []
        for text in self.split(body):
            if self.phrases.starts_with_verb(text) or self.phrases.answers(text)[0]:
                orders.append(self.phrases.order(text.replace(", else", " else"), actor, line))
            else:
                answers.append(text)
        return orders, answers

    def _add(self, actor: Actor, orders: list[Order], answers: list[str]) -> None:
        if not (orders or answers):
            return
        self._count += len(orders)
        if self._count > MAX_ORDERS:
            raise OverLimit(text_key("core.orders-in-a-post"), MAX_ORDERS)
        activations = self.turns[-1].activations
        actor_id = actor.id if actor else None
        # A figure activates once a round, so its lines join up wherever they are written.
        same = [each for each in (activations if actor else activations[-1:]) if each.actor == actor_id]
        if not same:
            same = [Activation(actor=actor_id, name=typed_name(actor) if actor else "", orders=[])]
            activations += same
        same[0].orders += orders
        same[0].answers += answers

    def share_answers(self, activation: Activation) -> None:
        """Give an activation's loose answers to its orders.

        An answer written by itself, as in `buy off up to 2, move`, goes with every action of the activation.
        """
        if not activation.orders:
            raise OnlyAnAnswer(activation.name, activation.answers[0])
        shared = {topic: it for text in activation.answers for topic, it in self.phrases.answers(text)[1].items()}
        for index, order in enumerate(activation.orders):
            intents = tuple(each.model_copy(update={"answers": shared | each.answers}) for each in order.intents)
            activation.orders[index] = order.model_copy(update={"intents": intents})
