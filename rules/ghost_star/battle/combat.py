"""A fight: First Strike, the captain's Options, and the enemy's reply."""

from collections.abc import Iterable, Mapping

from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.ghost_star.battle.budget import option_cost, trade_changes
from rules.ghost_star.battle.card_effects import Cause, carry_out, land_strikes
from rules.ghost_star.battle.enemies import (
    AMBUSHING,
    ENGAGED,
    FIRST_STRIKE,
    POISED,
    SUMMONED,
    enemies,
    enemy_card,
    opponent,
)
from rules.ghost_star.battle.mind import captain, change, check_empty_traits, points, spend
from rules.ghost_star.battle.track import bonuses
from rules.ghost_star.events import FirstStrikeRolled, FirstStrikeTaken, OptionOpened, StrikeShielded
from rules.ghost_star.profiles import BonusCard, CardEffect, Deed, RoomCard, Trait
from rules.ghost_star.state import GATEKEEPER, OpenOption, Run, Station, Trade


def engage(context: Run) -> None:
    enemy = enemies(context)[0]
    won = _captain_is_first(context, enemy)
    enemy.set_status(ENGAGED)
    enemy.set_status(POISED, not won)
    enemy.set_status(AMBUSHING, not won or context.state.options.late_first_attack)
    if won:
        context.state.record(Deed.FIRST_STRIKES)


def enemy_strikes(context: Run) -> None:
    """Make the enemy's attack.

    A shield stops the strike itself, but neither a first-attack ability nor a Gatekeeper's bonus.
    """
    state, enemy = context.state, enemies(context)[0]
    card = enemy_card(context, enemy.profile)
    enemy.set_status(POISED, on=False)
    if state.shields:
        state.shields -= 1
        context.emit(StrikeShielded(name=enemy.name))
    else:
        carry_out(context, _as_used_by(enemy, card.attack), Cause("attack", enemy.name))
    if AMBUSHING in enemy.statuses:
        enemy.set_status(AMBUSHING, on=False)
        carry_out(context, _as_used_by(enemy, card.first_attack), Cause("first-attack", enemy.name))
    for bonus in bonuses(context) if enemy.kind == GATEKEEPER else ():
        carry_out(context, context.content.profile(bonus.id, BonusCard).each_round, Cause("bonus", bonus.name))


def open_option(context: Run, number: int = 1, *, by_hand: bool = False) -> OpenOption:
    """The Option that is open, paying for this one if there is none."""
    state = context.state
    if state.option:
        return state.option
    paid = spend(context, option_cost(context, number))
    fighting = opponent(context) is not None
    if state.room and not fighting:
        state.room.respite = None
    state.option = OpenOption(number=number, strikes=int(fighting), by_hand=by_hand)
    context.emit(OptionOpened(number=number, paid=paid))
    check_empty_traits(context, paid)
    return state.option


def make_trades(context: Run, trades: Iterable[Trade]) -> None:
    option = open_option(context)
    for trade in trades:
        option.trades.append(trade)
        context.state.record(Deed.TRADES)
        change(context, trade_changes(trade), "trade")


def strike(context: Run, cost: Mapping[Trait, int]) -> None:
    open_option(context).strikes -= 1
    context.state.record(Deed.POINTS_PAID, sum(cost.values()))
    land_strikes(context, 1, spend(context, cost))


def close_option(context: Run) -> None:
    context.state.option = None
    if enemy := opponent(context):
        enemy.set_status(POISED)


def first_strike_bonus(world: Station, enemy: Piece) -> Tally:
    tally = Tally().plus(text_key("ghost-star.card"), world.stat(enemy, FIRST_STRIKE))
    room = world.state.room
    if room and world.content.profile(room.card, RoomCard).icons and not world.has(captain(world), "ignore-icons"):
        return tally.plus(text_key("ghost-star.track-icon"), 1)
    return tally


def _as_used_by(enemy: Piece, card_effect: CardEffect) -> CardEffect:
    """A card's effect as this enemy uses it: one that was summoned cannot summon."""
    return card_effect.model_copy(update={"summon": None}) if SUMMONED in enemy.statuses else card_effect


def _captain_is_first(context: Run, enemy: Piece) -> bool:
    state, card = context.state, enemy_card(context, enemy.profile)
    if card.always_first or state.forewarned:
        won = not card.always_first
        state.forewarned = state.forewarned and not won
        context.emit(FirstStrikeTaken(name=enemy.name, won=won))
        return won
    theirs = first_strike_bonus(context, enemy).on(context.roll("enemys-first-strike"))
    ours = Tally(base=context.roll("first-strike")).plus(
        context.content[card.against].name, points(context, card.against)
    )
    won = ours.total > theirs.total
    context.emit(FirstStrikeRolled(name=enemy.name, enemy=theirs, captain=ours, won=won))
    return won
