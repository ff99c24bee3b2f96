"""The automatic player, whose choice is also the first button. It takes every Sector door and saves for the end."""

from collections.abc import Sequence

from rules.core.offers.intent import Intent, intend
from rules.core.offers.offer import DONE
from rules.ghost_star.battle import doors
from rules.ghost_star.battle.budget import Budget
from rules.ghost_star.battle.decks import COLONEL
from rules.ghost_star.battle.enemies import STRIKES, enemies, enemy_card, opponent
from rules.ghost_star.battle.hand import Play, legal_plays, memory_card
from rules.ghost_star.battle.lights import charges
from rules.ghost_star.battle.mind import captain, drain, points
from rules.ghost_star.battle.rooms import MAKE_DOOR, locked_sub_room
from rules.ghost_star.battle.trades import cost_label, trade_code
from rules.ghost_star.player.planning import Needs, Plan, best_plan, cheapest
from rules.ghost_star.profiles import GATE, LAST_SECTOR, CardEffect, Trait
from rules.ghost_star.state import GATEKEEPER, Station

_WORTH_A_CARD = 7
"""Before the last fight, a card is kept unless it gains this much."""
_WORTH_OF_A_FIND = 4
_ROUND_OF_COMBAT = 3
_TRADES_ON_A_BUTTON = 3


def choose(world: Station) -> Intent:
    state = world.state
    due = drain(world) if not enemies(world) else int(state.option is None)
    if points(world, Trait.MEMORY) <= due and (rescue := memory_card(world)):
        return _play(rescue)
    if blow := _winning_blow(world):
        return blow
    plan = best_plan(world)
    if card := _card_worth_playing(world, plan):
        return _play(card)
    if plan and (step := _next_step(world, plan)):
        return step
    if state.option and (enemies(world) or state.sector == GATE or not (state.room and state.room.searched)):
        return intend(DONE)
    return intend("endure") if enemies(world) else _unlock(world) or _leave(world)


def _winning_blow(world: Station) -> Intent | None:
    enemy, costs = opponent(world), Needs.of(world).costs
    if not (enemy and enemy.kind == GATEKEEPER and enemy.counters.get(STRIKES) == 1):
        return None
    cost = cheapest(world, Budget.within_option(world), costs)
    return intend("hit", weapon=cost_label(world, cost)) if cost else None


def _next_step(world: Station, plan: Plan) -> Intent | None:
    gains = plan.worth > Needs.of(world).worth(Budget.of(world))
    if not (opponent(world) or (plan.trades and gains)):
        return None
    if plan.option == 2 and world.state.option is None:
        return intend("option", number=2)
    trades = {"trades": trade_code(plan.trades[:_TRADES_ON_A_BUTTON])} if plan.trades else {}
    if plan.cost and len(plan.trades) <= _TRADES_ON_A_BUTTON:
        return intend("hit", weapon=cost_label(world, plan.cost), **trades)
    return intend("trade", **trades) if trades else None


def _card_worth_playing(world: Station, plan: Plan | None) -> Play | None:
    needs, budget = Needs.of(world), Budget.of(world)
    opening_is_fatal = world.state.option is None and points(world, Trait.MEMORY) == 1
    playable = [play for play in legal_plays(world) if not (opening_is_fatal and play.use.timing == "combat")]
    gains = [(_gain(world, needs, budget, plan, play.use.does), play) for play in playable]
    gain, best = max(gains, key=lambda pair: pair[0], default=(0, None))
    return best if gain > (_ROUND_OF_COMBAT if world.state.sector == GATE else _WORTH_A_CARD) else None


def _gain(world: Station, needs: Needs, budget: Budget, plan: Plan | None, does: CardEffect) -> float:
    """How much playing a card would gain. A strike that trades alone can pay for is no reason to spend a card."""
    needs = needs.apart_from_striking() if plan and plan.cost else needs
    gain = needs.worth(budget.after(does.traits)) - needs.worth(budget)
    gain += 2 * _WORTH_OF_A_FIND * len(_useful(world, does.finds)) * (world.state.sector < LAST_SECTOR)
    return gain + (_combat_gain(world, budget, plan, does) if enemies(world) else _travel_gain(world, does))


def _combat_gain(world: Station, budget: Budget, plan: Plan | None, does: CardEffect) -> float:
    enemy, option = opponent(world), world.state.option
    if enemy is None:
        return 0
    card, calm = enemy_card(world, enemy.profile), Needs.of(world).apart_from_striking()
    harm = calm.worth(budget) - calm.worth(budget.after(card.attack.traits))
    coming = (option.strikes if option else 1) if plan and plan.cost else 0
    if enemy.counters.get(STRIKES, 0) <= coming:
        return 0
    cost = plan and plan.cost
    twice = cost and cheapest(world, budget, [{trait: amount * (coming + 1) for trait, amount in cost.items()}])
    saved = harm + _ROUND_OF_COMBAT
    return does.shield * harm * (not world.state.shields) + does.wound * saved + does.strikes * saved * bool(twice)


def _travel_gain(world: Station, does: CardEffect) -> float:
    state, ways = world.state, doors.exits(world)
    onward = any(doors.is_sector_door(world, wall) for wall in ways)
    reopened = does.unblock and any(doors.is_sector_door(world, wall) for wall in doors.blocked(world))
    wanted = (
        not ways and (does.unblock or does.door),
        not onward and (reopened or (does.door == "red" and state.sector > 1)),
        does.unseen and not state.unseen and state.sector + onward == LAST_SECTOR,
        does.unseen and drain(world) >= points(world, Trait.MEMORY),
        does.forewarn and not state.forewarned and onward and state.sector == LAST_SECTOR,
        does.respite and onward and state.sector == LAST_SECTOR and points(world, Trait.DECISIONS) > 1,
    )
    return 2 * _WORTH_A_CARD * any(wanted)


def _useful(world: Station, finds: Sequence[str]) -> list[str]:
    return [find for find in finds if find == COLONEL or not charges(world, find)]


def _unlock(world: Station) -> Intent | None:
    sub_room, needs, budget = locked_sub_room(world), Needs.of(world), Budget.of(world)
    cost = sub_room and cheapest(world, budget, sub_room.doors)
    if not (sub_room and cost):
        return None
    worthwhile = needs.worth(budget) - needs.worth(budget.pay(cost)) < _WORTH_OF_A_FIND * len(
        _useful(world, sub_room.finds)
    )
    return intend("unlock", cost=cost_label(world, cost)) if worthwhile or not doors.exits(world) else None


def _leave(world: Station) -> Intent:
    ways, decks = doors.exits(world), world.state.decks
    onward = [wall for wall in ways if doors.is_sector_door(world, wall)]
    wall = doors.wall_for_door(world, "red")
    if wall and not onward and world.has(captain(world), MAKE_DOOR) and (world.state.sector > 1 or not ways):
        return intend("breach", wall=wall.value)
    if not ways:
        return intend("surrender")
    return intend("go", to=max(onward or ways, key=lambda wall: len(decks[wall].cards)).value)


def _play(play: Play) -> Intent:
    return intend("play", card=play.key)
