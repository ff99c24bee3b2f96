"""Everything that a player can do. Nothing is checked but that the token is theirs and that it fits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.core.context.context import Context
from rules.core.context.game_dice import GameDice
from rules.core.dice.notation import parse_expression, require_one_reading
from rules.core.dice.rolling import roll
from rules.core.edits.amounts import read_amount
from rules.core.edits.placing import initials, room_for
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.places import position_text
from rules.core.geometry.space import at
from rules.core.model.base import Syntax
from rules.core.model.names import fold
from rules.core.model.ranges import OWN_COUNTER
from rules.core.model.refusals import OverLimit
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import DONE, MOVE, Offer
from rules.core.offers.parameters import NameParameter, Parameter, Suggestion
from rules.core.offers.place_parameters import RouteParameter, SpotParameter
from rules.core.offers.rule_offers import RuleOffer
from rules.core.state.pieces import LEFT, MAX_PIECES, Piece
from rules.freeform.events import (
    AlreadyRested,
    CounterChanged,
    DiceRolled,
    TokenAdded,
    TokenMarked,
    TokenRemoved,
    TurnEnded,
    UnreadableCounter,
)
from rules.freeform.state import FIGURE, FreeformState

Play: TypeAlias = Context[FreeformState]

MAX_NOTES = 12
"""Counters on one token, and marks likewise."""

_STRIDE = 6
_HOMES = ((0.5, 0.9), (0.5, 0.1), (0.1, 0.5), (0.9, 0.5), (0.1, 0.9), (0.9, 0.1), (0.1, 0.1), (0.9, 0.9))
_UNHINDERED = Mobility(difficult=1, water=1, climb=1)
_COUNTER = re.compile(r"(?P<name>.+?)(?: to | ?(?=[-+−=])| )(?P<amount>[-+−= ]*[\d/ ]+|off)", re.IGNORECASE)
_HEADING = re.compile(r"[NESW]{1,2} [\d.]+")


class Add(Offer[FreeformState]):
    verb = "add"
    aliases = ("place",)
    takes_new_name = True
    needs_actor = False

    def check(self) -> None:
        if len(self.world.in_play()) >= MAX_PIECES:
            raise OverLimit(text_key("core.figures-and-tokens-on-a-board"), MAX_PIECES)

    def parameters(self) -> Sequence[Parameter]:
        across, down = _HOMES[self.state.seats.index(self.seat) % len(_HOMES)]
        home = position_text(at(self.world.board.width * across, self.world.board.depth * down))
        return (
            NameParameter("name", (self.world.content.word("freeform.token"),)),
            SpotParameter("at", self.world, None, lambda _: (home,), automatic=True),
        )

    def perform(self, context: Play, arguments: Arguments) -> None:
        name = arguments.word("name")
        piece = Piece(kind=FIGURE, name=name, label=initials(name), owner=self.seat, side=self.seat)
        piece.position = room_for(context, piece, arguments.position("at"))
        context.add(piece)
        context.emit(
            TokenAdded(seat=self.seat, piece=piece.ref, square=context.board.square_name(piece.position.point))
        )


@dataclass
class _AnyDistance(RouteParameter):
    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        # With no allowance to go by, a bare heading would be offered as far as the edge of the world.
        texts = [each.text for each in super().suggest(arguments)]
        strides = [f"{text.split()[0]} {_STRIDE}" if _HEADING.fullmatch(text) else text for text in texts]
        return [Suggestion(text, text) for text in strides if not text.startswith("away")]


class Move(Offer[FreeformState]):
    verb = MOVE
    aliases = ("go", "walk", "run")

    def parameters(self) -> Sequence[Parameter]:
        return (_AnyDistance("to", self.world, self.actor, self._mover),)

    def _mover(self, _: Arguments) -> Mover:
        board = self.world.board
        others = [piece.body for piece in self.world.on_board(FIGURE) if piece.id != self.actor.id]
        return Mover(board, self.actor.body, board.width * board.depth, _UNHINDERED, occupied=others)

    def perform(self, context: Play, arguments: Arguments) -> None:
        context.state.rested = [each for each in context.state.rested if each != self.actor.id]
        context.move(self.actor, arguments.path("to"))
        if arguments.route("to").leaves:
            context.emit(TokenRemoved(piece=self.actor.ref))
            context.delete(self.actor, LEFT)


class SetCounter(Offer[FreeformState]):
    """Setting a counter.

    `set health 10/10` makes a bar, `set health -3` adjusts it, and `set health off` removes it.
    """

    verb = "set"
    takes_new_name = True
    aliases = ("count", "counter")

    def parameters(self) -> Sequence[Parameter]:
        examples: list[Syntax] = [f"{name} {step}" for name in self.actor.counters for step in ("-1", "+1")] or [
            "health 10/10"
        ]
        return (NameParameter("counter", examples, require=lambda text, _: self._check(text)),)

    def _check(self, text: str) -> None:
        self._read(text)

    def _read(self, text: str) -> tuple[str, int | None, int | None]:
        """The counter's name, its new value and its new maximum."""
        found = _COUNTER.fullmatch(text)
        if found is None or not (name := fold(found["name"])):
            raise UnreadableCounter(text)
        if found["amount"].lower() == "off":
            return name, None, None
        if len({*self.actor.counters, name}) > MAX_NOTES:
            raise OverLimit(text_key("freeform.counters-on-a-token"), MAX_NOTES)
        amount = read_amount(found["amount"])
        OWN_COUNTER.check(text_key("core.most-of", name=name), amount.most or 0)
        return name, int(amount.applied_to(name, self.actor.counters.get(name, 0), OWN_COUNTER)), amount.most

    def perform(self, context: Play, arguments: Arguments) -> None:
        piece = self.actor
        name, now, most = self._read(arguments.word("counter"))
        context.emit(CounterChanged(piece=piece.ref, counter=name, was=piece.counters.get(name), now=now))
        if now is None:
            piece.counters.pop(name, None)
            piece.stats.pop(name, None)
        else:
            piece.counters[name] = now
        if most:
            piece.stats[name] = most


class Mark(Offer[FreeformState]):
    """Puts a word on a token, or takes it off if it is there."""

    verb = "mark"
    takes_new_name = True

    def parameters(self) -> Sequence[Parameter]:
        return (NameParameter("status", [*dict.fromkeys([*self.actor.statuses, "down"])], require=self._has_room),)

    def _has_room(self, text: str, _: Arguments) -> None:
        if len({*self.actor.statuses, text.lower()}) > MAX_NOTES:
            raise OverLimit(text_key("freeform.marks-on-a-token"), MAX_NOTES)

    def perform(self, context: Play, arguments: Arguments) -> None:
        status = arguments.word("status").lower()
        on = status not in self.actor.statuses
        self.actor.set_status(status, on)
        context.emit(TokenMarked(piece=self.actor.ref, status=status, on=on))


class Remove(Offer[FreeformState]):
    verb = "remove"

    def perform(self, context: Play, arguments: Arguments) -> None:
        context.emit(TokenRemoved(piece=self.actor.ref))
        context.delete(self.actor)


class Roll(Offer[FreeformState]):
    """Rolling dice. Unlike `/roll`, this draws on the game's sealed dice and can stand among written orders."""

    verb = "roll"
    needs_actor = False

    def parameters(self) -> Sequence[Parameter]:
        return (NameParameter("dice", ("d6", "2d6", "d20"), require=_readable_dice),)

    def perform(self, context: Play, arguments: Arguments) -> None:
        dice, source = arguments.word("dice"), GameDice(context, "roll")
        total = roll(parse_expression(dice), source).total
        context.emit(DiceRolled(seat=self.seat, dice=dice, faces=tuple(source.faces), total=total))


def _readable_dice(text: str, _: Arguments) -> None:
    require_one_reading(text)


class Rest(Offer[FreeformState]):
    verb = DONE

    def check(self) -> None:
        if self.actor.id in self.state.rested:
            raise AlreadyRested(self.actor.name)

    def perform(self, context: Play, arguments: Arguments) -> None:
        context.state.rested.append(self.actor.id)


class EndTurn(Offer[FreeformState]):
    verb = DONE
    needs_actor = False

    def perform(self, context: Play, arguments: Arguments) -> None:
        context.state.to_play.remove(self.seat)
        context.emit(TurnEnded(seat=self.seat))


class Offered(RuleOffer[FreeformState]):
    def perform(self, context: Play, arguments: Arguments) -> None:
        self.take(context, arguments)
