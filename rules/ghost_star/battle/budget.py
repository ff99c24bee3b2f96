"""What the mind can afford. A `Budget` is a copy to try spending on, so checks and plans change nothing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product

from rules.ghost_star.battle.enemies import enemies, opponent
from rules.ghost_star.battle.mind import cap, captain, points, trait_card
from rules.ghost_star.profiles import Trait, TraitCard
from rules.ghost_star.refusals import (
    LockedOut,
    NoOptionHere,
    NoSuchTrade,
    OnlyInOptionOne,
    TooFewPoints,
    TradeUsed,
    TraitFull,
)
from rules.ghost_star.state import Station, Trade

RECALL: Trade = (Trait.THINKING, Trait.MEMORY)
"""The one trade that gives two points for one."""
_TORCH_ROUTES = (("weapon", "scale"), ("weapon", "defence"), ("defence", "scale"))


def trade_changes(trade: Trade) -> dict[Trait, int]:
    return {trade[0]: -1, trade[1]: 2 if trade == RECALL else 1}


def option_cost(world: Station, number: int) -> dict[Trait, int]:
    """The cost of Option 1 or 2. Refuses where no Option can be taken."""
    room = world.state.room
    respite = room.respite if room and not enemies(world) else None
    if not (respite or opponent(world)):
        raise NoOptionHere
    cost = {Trait.MEMORY: int(respite != "free"), Trait.THINKING: number - 1}
    return {trait: amount for trait, amount in cost.items() if amount}


@dataclass(frozen=True)
class Budget:
    """A copy of the mind to try spending on.

    Each method returns the budget that would be left, or raises the refusal.
    """

    cards: Mapping[Trait, TraitCard]
    caps: Mapping[Trait, int]
    points: Mapping[Trait, int]
    torch_routes: tuple[frozenset[str | None], ...]
    option: int | None = None
    trades: tuple[Trade, ...] = ()
    fatal: bool = False

    @classmethod
    def of(cls, world: Station) -> "Budget":
        option, mind = world.state.option, captain(world)
        return cls(
            {trait: trait_card(world, trait) for trait in Trait},
            {trait: cap(world, trait) for trait in Trait},
            {trait: points(world, trait) for trait in Trait},
            tuple(frozenset(pair) for pair in _TORCH_ROUTES if world.has(mind, "trade-{}-{}".format(*pair))),
            option.number if option else None,
            tuple(option.trades) if option else (),
        )

    @classmethod
    def within_option(cls, world: Station, number: int = 1) -> "Budget":
        """The budget in the Option that is open, or else after paying for this one."""
        budget = cls.of(world)
        return budget if budget.option else replace(budget.pay(option_cost(world, number)), option=number)

    def pay(self, cost: Mapping[Trait, int]) -> "Budget":
        for trait, amount in cost.items():
            if lock := self.lock_on(trait):
                raise LockedOut(trait, lock)
            if self.points[trait] < amount:
                raise TooFewPoints(trait, self.points[trait], amount)
        return self.after({trait: -amount for trait, amount in cost.items()})

    def lock_on(self, trait: Trait) -> Trait | None:
        needs = self.cards[trait].needs
        return needs if needs and not self.points[needs] else None

    def after(self, changes: Mapping[Trait, int]) -> "Budget":
        left = dict(self.points)
        for trait, amount in changes.items():
            left[trait] = max(0, min(left[trait] + amount, max(left[trait], self.caps[trait])))
        fatal = self.fatal or any(self.cards[trait].vital and not left[trait] for trait in changes)
        return Budget(self.cards, self.caps, left, self.torch_routes, self.option, self.trades, fatal)

    def trade(self, trade: Trade) -> "Budget":
        give, gain = trade
        if not self._routes(trade):
            raise NoSuchTrade(give, gain)
        if trade == RECALL and self.option != 1:
            raise OnlyInOptionOne
        made = (*self.trades, trade)
        # Option 1 allows each route once, and a trade from Informed Decisions may have two to choose from.
        if self.option == 1 and not any(len(set(way)) == len(made) for way in product(*map(self._routes, made))):
            raise TradeUsed(give, gain)
        if self.points[gain] >= self.caps[gain]:
            raise TraitFull(gain, self.caps[gain])
        return replace(self.pay({give: 1}).after({gain: trade_changes(trade)[gain]}), trades=made)

    def trade_all(self, trades: Iterable[Trade]) -> "Budget":
        budget = self
        for trade in trades:
            budget = budget.trade(trade)
        return budget

    def conceivable_trades(self) -> list[Trade]:
        """The trades with a route and a point to give. `trade` may still refuse them."""
        return [(give, gain) for give in Trait if self.points[give] for gain in Trait if self._routes((give, gain))]

    def _routes(self, trade: Trade) -> list[object]:
        give, gain = trade
        routes: list[object] = [give] if trade == RECALL or (give is Trait.DECISIONS and gain is not give) else []
        if self.torch_routes and (groups := {self.cards[give].group, self.cards[gain].group}) in self.torch_routes:
            routes.append(frozenset(groups))
        return routes
