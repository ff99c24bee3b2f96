"""Weighing one state of mind against another, to rank trades and plan a round. It reads only what is public."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from rules.core.model.refusals import Refusal
from rules.ghost_star.battle.budget import Budget
from rules.ghost_star.battle.enemies import STRIKES, enemy_card, opponent
from rules.ghost_star.profiles import Trait
from rules.ghost_star.state import GATEKEEPER, Station, Trade

_DEFENCE = (6, 3, 1.2, 0.6, 0.3)
_WEAPON = (6, 5, 4, 2.8, 2, 1.5)
_POINT_VALUES = {
    Trait.MEMORY: (20, 12, 6, 4.5, 3.5, 3, 2.6, 2.3, 2, 1.8, 1.6, 1.4, 1.2, 1.1, 1, 0.9, 0.8, 0.7, 0.6, 0.5),
    Trait.THINKING: (2.8, 2.4, 2, 1.8, 1.5, 1.2),
    Trait.EMPATHY: _WEAPON,
    Trait.DECISIONS: (3.4, 2.9, 2.2, 1.4, 0.9),
    Trait.REASON: _WEAPON,
    Trait.JUDGMENT: (3, 1.5, 0.5, 0.3, 0.2),
    Trait.CONSCIENCE: (20, 8, 4.5, 2.5, 1),
    Trait.TRIBALISM: (8, 4.5, 2, 1, 0.5),
    Trait.FEAR: _DEFENCE,
    Trait.SORROW: _DEFENCE,
    Trait.ANGER: _DEFENCE,
}
"""What the first, second and each later point of a trait is worth."""
_TOTALS = {trait: (0, *accumulate(values)) for trait, values in _POINT_VALUES.items()}
_LAST_TOTALS = {trait: totals for trait, totals in _TOTALS.items() if _POINT_VALUES[trait] is not _DEFENCE}
_DEATH = 1000
_SHORT_OF_A_STRIKE = 15
_SHORT_OF_THE_GATEKEEPER = 2.5


class Plan(NamedTuple):
    option: int
    trades: tuple[Trade, ...]
    cost: Mapping[Trait, int] | None
    """What pays for the strike, if there is one."""
    worth: float


@dataclass(frozen=True)
class Needs:
    """The ways to pay for a strike now, and the points that the known Gatekeeper will take to beat."""

    costs: Sequence[Mapping[Trait, int]]
    reserve: Mapping[Trait, int]
    last_fight: bool = False
    """No room lies ahead, so the defences guard nothing."""

    @classmethod
    def of(cls, world: Station) -> "Needs":
        enemy, state = opponent(world), world.state
        striking = enemy and (state.option is None or state.option.strikes)
        costs = enemy_card(world, enemy.profile).costs if enemy and striking else ()
        if state.gatekeeper is None:
            return cls(costs, {})
        card = enemy_card(world, state.gatekeeper)
        strikes = enemy.counters.get(STRIKES, 0) if enemy and enemy.kind == GATEKEEPER else card.strikes
        reserve = {trait: amount * strikes for trait, amount in card.costs[0].items()}
        for trait, amount in card.attack.traits.items():
            if trait in (Trait.MEMORY, Trait.CONSCIENCE, Trait.TRIBALISM):
                reserve[trait] = reserve.get(trait, 0) - amount * strikes + 1
        return cls(costs, reserve, last_fight=enemy is not None and enemy.kind == GATEKEEPER)

    def apart_from_striking(self) -> "Needs":
        return replace(self, costs=())

    def worth(self, budget: Budget) -> float:
        have = budget.points
        values = _LAST_TOTALS if self.last_fight else _TOTALS
        total = sum(totals[min(have[trait], len(totals) - 1)] for trait, totals in values.items())
        lacking = sum(max(0, amount - have[trait]) for trait, amount in self.reserve.items())
        short = min((_shortfall(budget, cost) for cost in self.costs), default=0)
        return total - _SHORT_OF_THE_GATEKEEPER * lacking - _SHORT_OF_A_STRIKE * short - _DEATH * budget.fatal


def ranked_trades(world: Station) -> list[Trade]:
    """Every legal trade, best first."""
    needs, outcomes = Needs.of(world), _outcomes(Budget.within_option(world))
    return sorted(outcomes, key=lambda trade: -needs.worth(outcomes[trade]))


def cheapest(world: Station, budget: Budget, costs: Sequence[Mapping[Trait, int]]) -> Mapping[Trait, int] | None:
    """The affordable cost that hurts least."""
    needs = Needs.of(world).apart_from_striking()
    affordable = [cost for cost in costs if not _shortfall(budget, cost)]
    return max(affordable, key=lambda cost: needs.worth(budget.pay(cost)), default=None)


def best_plan(world: Station) -> Plan | None:
    """The rest of the open Option, or the better of the two. None where no Option can be taken."""
    plans = []
    for number in (1,) if world.state.option else (1, 2):
        with suppress(Refusal):
            plans.append(_plan(world, Budget.within_option(world, number)))
    return max(plans, key=lambda plan: plan.worth, default=None)


def _plan(world: Station, budget: Budget) -> Plan:
    needs, already = Needs.of(world), len(budget.trades)
    while (better := max([budget, *_outcomes(budget).values()], key=needs.worth)) is not budget:
        budget = better
    cost = cheapest(world, budget, needs.costs)
    return Plan(budget.option or 1, budget.trades[already:], cost, needs.worth(budget))


def _outcomes(budget: Budget) -> dict[Trade, Budget]:
    legal = {}
    for trade in budget.conceivable_trades():
        with suppress(Refusal):
            legal[trade] = budget.trade(trade)
    return legal


def _shortfall(budget: Budget, cost: Mapping[Trait, int]) -> int:
    """The points still to be found, counting one for each lock-out. The last point of a vital trait is no use."""
    return sum(
        max(0, amount + budget.cards[trait].vital - budget.points[trait]) + bool(budget.lock_on(trait))
        for trait, amount in cost.items()
    )
