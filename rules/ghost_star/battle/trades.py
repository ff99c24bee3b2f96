"""Trades as people type them and buttons carry them: `2 ID > Reason, CT > Memory`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.core.model.names import find
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import Parameter, Suggestion
from rules.ghost_star.battle.mind import trait_card
from rules.ghost_star.profiles import Trait
from rules.ghost_star.refusals import UnreadTrade
from rules.ghost_star.state import Station, Trade

_BETWEEN = re.compile(r"[,;+]|\band\b", re.IGNORECASE)
_TRADE = re.compile(r"([1-9])?\s*[x×]?\s*(\D+?)\s*(?:-?>|→|\b(?:for|to|into)\b)\s*(\D+)", re.IGNORECASE)
_CODES = {trait: trait.value[:3] for trait in Trait} | {Trait.THINKING: "ct", Trait.DECISIONS: "id"}
"""What buttons call the traits, whatever a pack has renamed them."""
_MOST_TYPED = 200


def trade_code(trades: Sequence[Trade]) -> str:
    """The trades as a code that is short enough for a button's id."""
    return _written(_CODES.__getitem__, trades, ">", ",")


def cost_label(world: Station, cost: Mapping[Trait, int]) -> str:
    return " + ".join(f"{amount} {trait_card(world, trait).short}" for trait, amount in cost.items())


def trades_in(arguments: Arguments) -> tuple[Trade, ...]:
    trades = arguments.get("trades", ())
    return trades if isinstance(trades, tuple) else ()


@dataclass
class TradesParameter(Parameter):
    world: Station
    candidates: Callable[[], Sequence[Trade]]

    def read(self, text: str, arguments: Arguments) -> tuple[Trade, ...]:
        parts = [_TRADE.fullmatch(part.strip()) for part in _BETWEEN.split(text[:_MOST_TYPED]) if part.strip()]
        read = [part for part in parts if part]
        if not read or len(read) < len(parts) or len(text) > _MOST_TYPED:
            raise UnreadTrade(text[:40])
        return tuple((self._trait(part[2]), self._trait(part[3])) for part in read for _ in range(int(part[1] or 1)))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(trade_code([trade]), self._label([trade])) for trade in self.candidates()]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        trades = self.read(text, arguments)
        return Suggestion(_written(self._short, trades, ">", " + "), self._label(trades))

    def _label(self, trades: Sequence[Trade]) -> str:
        return _written(self._short, trades, "→", ", ")

    def _short(self, trait: Trait) -> str:
        return trait_card(self.world, trait).short

    def _trait(self, text: str) -> Trait:
        coded = next((trait for trait, code in _CODES.items() if code == text), None)
        return coded or find(text, Trait, lambda trait: (self.world.content[trait].name, self._short(trait)))


def _written(name: Callable[[Trait], str], trades: Sequence[Trade], arrow: str, comma: str) -> str:
    runs = [(len(list(run)), map(name, trade)) for trade, run in groupby(trades)]
    return comma.join((f"{count} " if count > 1 else "") + arrow.join(names) for count, names in runs)
