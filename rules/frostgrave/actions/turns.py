"""Ending an activation or a phase, and acting as a group."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from rules.core.context.world import nearest_first
from rules.core.model.name_spans import masked, split
from rules.core.model.names import unquoted
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import Parameter, PieceParameter, Suggestion
from rules.core.offers.sending_orders import SendOrders
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import turn
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.events import GroupFormed, SeatReady
from rules.frostgrave.refusals import Unable
from rules.frostgrave.setup import preparations
from rules.frostgrave.state import BattleState, Phase, Play

_AND = re.compile(r"\s+and\s+|\s*[&+,]\s*", re.IGNORECASE)
_GROUPS_SUGGESTED = 25


class Done(Offer[BattleState]):
    verb = "done"
    aliases = ("end",)

    def perform(self, context: Play, arguments: Arguments) -> None:
        turn.pass_over(context, self.actor)


class Finish(SendOrders[BattleState]):
    """The seat accepts the set-up, sends its orders, or ends its share of the phase."""

    def check(self) -> None:
        """Whenever the seat can act, it can finish."""

    def forecast(self, arguments: Arguments) -> Forecast:
        if self.state.awaited:
            return super().forecast(arguments)
        idle = any(turn.is_due(self.world, piece) for piece in turn.ready(self.world, self.seat))
        return Forecast(caution="ends-phase" if idle else None)

    def perform(self, context: Play, arguments: Arguments) -> None:
        if turn.is_setting_up(context):
            preparations.prepare(context, self.seat)
        if self.state.awaited:
            super().perform(context, arguments)
            return
        if self.state.phase == Phase.SETUP:
            context.emit(SeatReady(seat=self.seat))
        turn.close_slot(context, self.seat)


@dataclass
class _Followers(Parameter):
    """A parameter for some of the `soldiers`, joined by `and`. As many as may come are suggested first."""

    leader: Piece
    one: PieceParameter
    soldiers: list[Piece]
    most: int

    def read(self, text: str, arguments: Arguments) -> list[Piece]:
        names = split(_AND, text, masked(text, self.one.world.name_spans(text)))
        named = [self.one.read(unquoted(name), arguments) for name in names]
        chosen = list({piece.id: piece for piece in named}.values())
        if len(chosen) > self.most:
            raise Unable(self.leader.name, "big-group", str(self.most))
        return chosen

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        groups = (group for size in range(self.most, 0, -1) for group in combinations(self.soldiers, size))
        return [self.describe("", list(group), arguments) for group in islice(groups, _GROUPS_SUGGESTED)]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        group = value if isinstance(value, list) else []
        return Suggestion(
            " and ".join(map(typed_name, group)),
            self.one.world.content.word("core.and").join(piece.name for piece in group),
        )


class Group(Offer[BattleState]):
    """A spellcaster and some nearby soldiers act together: each moves first, and they may take turns."""

    verb = "group"
    button = False
    fuzz_weight = 0.3

    def check(self) -> None:
        slot = self.state.slots[self.seat]
        leads = self.actor.kind == self.state.phase and self.state.phase in turn.LED and self._is_free(self.actor)
        if not leads or self.actor.id in self.state.activations or slot.group or not self._soldiers():
            raise Unable(self.actor.name, "no-group")

    def parameters(self) -> Sequence[Parameter]:
        soldiers, most = self._soldiers(), self.state.slots[self.seat].escorts_left
        one = PieceParameter("soldier", self.world, self.actor, soldiers)
        return [_Followers("target", self.actor, one, soldiers, most, keywords=("with",), automatic=True)]

    def perform(self, context: Play, arguments: Arguments) -> None:
        followers = arguments["target"]
        members = [self.actor, *(followers if isinstance(followers, list) else ())]
        self.state.slots[self.seat].group = [piece.id for piece in members]
        context.emit(GroupFormed(figures=tuple(piece.ref for piece in members)))

    def _soldiers(self) -> list[Piece]:
        nearby = self.state.slots[self.seat].nearby
        ready = [piece for piece in turn.ready(self.world, self.seat) if piece.id in nearby and self._is_free(piece)]
        return nearest_first(self.actor, ready)

    def _is_free(self, piece: Piece) -> bool:
        return not opponents(self.world, piece) and not self.world.forbidder("group", piece)
