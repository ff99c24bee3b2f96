"""Trades as people type them and buttons carry them: `2 ID > Reason, CT > Memory`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.core.names import find
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import Parameter, Suggestion
from rules.ghost_star.cards import Trait
from rules.ghost_star.mind import trait_card
from rules.ghost_star.refusals import UnreadTrade
from rules.ghost_star.state import Station, Trade

_BETWEEN = re.compile(r"[,;+]|\band\b", re.IGNORECASE)
_TRADE = re.compile(r"([1-9])?\s*[x×]?\s*(\D+?)\s*(?:-?>|→|\b(?:for|to|into)\b)\s*(\D+)", re.IGNORECASE)
_CODE_LENGTH = 3
_MOST_TYPED = 200


def trade_code(world: Station, trades: Sequence[Trade]) -> str:
    """Short enough for a button's id."""
    return _written(world, trades, ">", ",", _CODE_LENGTH).lower()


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
        return [Suggestion(trade_code(self.world, [trade]), self._label([trade])) for trade in self.candidates()]

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        trades = self.read(text, arguments)
        return Suggestion(_written(self.world, trades, ">", " + "), self._label(trades))

    def _label(self, trades: Sequence[Trade]) -> str:
        return _written(self.world, trades, "→", ", ")

    def _trait(self, text: str) -> Trait:
        world = self.world
        return find(text, Trait, lambda trait: (world.content[trait].name, trait_card(world, trait).short))


def _written(world: Station, trades: Sequence[Trade], arrow: str, comma: str, length: int | None = None) -> str:
    runs = [(len(list(run)), [trait_card(world, t).short[:length] for t in trade]) for trade, run in groupby(trades)]
    return comma.join((f"{count} " if count > 1 else "") + arrow.join(names) for count, names in runs)
