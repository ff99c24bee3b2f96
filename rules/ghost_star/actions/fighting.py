"""Verbs that belong to an Option. Any of them opens Option 1 if none is open, so a usual round is one action."""

from collections.abc import Mapping, Sequence

from rules.core.offers.intent import Arguments
from rules.core.offers.offer import DONE
from rules.core.offers.parameters import ChoiceParameter, NumberParameter, Parameter, PieceParameter
from rules.core.state.pieces import Piece
from rules.ghost_star.actions.base import StarOffer
from rules.ghost_star.battle import combat
from rules.ghost_star.battle.budget import Budget
from rules.ghost_star.battle.enemies import enemy_card, opponent
from rules.ghost_star.battle.hand import Play, check_play, play_card, plays
from rules.ghost_star.battle.trades import TradesParameter, cost_label, trades_in
from rules.ghost_star.player.planning import cheapest, ranked_trades
from rules.ghost_star.profiles import Trait
from rules.ghost_star.refusals import NoOptionOpen, NoStrikeLeft, NothingToFight, OptionAlreadyOpen
from rules.ghost_star.state import Run, Station


class Strike(StarOffer):
    verb = "hit"
    aliases = ("strike", "attack")

    def check(self) -> None:
        _opponent(self.world)
        if self.state.option and not self.state.option.strikes:
            raise NoStrikeLeft

    def parameters(self) -> Sequence[Parameter]:
        world = self.world
        return (
            PieceParameter("target", world, None, [_opponent(world)], optional=True),
            TradesParameter(
                "trades",
                world,
                lambda: ranked_trades(world),
                keywords=("after",),
                optional=True,
                require=lambda trades, _: _check_trades(world, trades),
            ),
            ChoiceParameter(
                "weapon", self._best_first, keywords=("with", "using"), automatic=True, require=self._require_points
            ),
        )

    def is_fatal(self, arguments: Arguments) -> bool:
        return self._traded(arguments).pay(self._costs()[arguments.word("weapon")]).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        cost = self._costs()[arguments.word("weapon")]
        combat.make_trades(context, trades_in(arguments))
        combat.strike(context, cost)
        _end_if_spent(context)

    def _costs(self) -> dict[str, Mapping[Trait, int]]:
        card = enemy_card(self.world, _opponent(self.world).profile)
        return {cost_label(self.world, cost): cost for cost in card.costs}

    def _best_first(self, arguments: Arguments) -> dict[str, str]:
        costs = self._costs()
        best = cheapest(self.world, self._traded(arguments), list(costs.values()))
        return {label: label for label in sorted(costs, key=lambda label: costs[label] != best)}

    def _traded(self, arguments: Arguments) -> Budget:
        return Budget.within_option(self.world).trade_all(trades_in(arguments))

    def _require_points(self, key: str, arguments: Arguments) -> None:
        self._traded(arguments).pay(self._costs()[key])


class MakeTrades(StarOffer):
    verb = "trade"
    aliases = ("sacrifice",)

    def check(self) -> None:
        Budget.within_option(self.world)

    def parameters(self) -> Sequence[Parameter]:
        world = self.world
        return (
            TradesParameter(
                "trades", world, lambda: ranked_trades(world), require=lambda trades, _: _check_trades(world, trades)
            ),
        )

    def is_fatal(self, arguments: Arguments) -> bool:
        return Budget.within_option(self.world).trade_all(trades_in(arguments)).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        combat.make_trades(context, trades_in(arguments))


class PlayCard(StarOffer):
    verb = "play"
    aliases = ("use",)

    def parameters(self) -> Sequence[Parameter]:
        names = {play.key: f"{play.entry.name}: {play.use.says}" for play in plays(self.world)}
        return (ChoiceParameter("card", names, require=lambda key, _: check_play(self.world, self._play(key))),)

    def is_fatal(self, arguments: Arguments) -> bool:
        use = self._play(arguments.word("card")).use
        budget = Budget.within_option(self.world) if use.timing == "combat" else Budget.of(self.world)
        return budget.after(use.does.traits).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        was_fighting = opponent(context) is not None
        play_card(context, self._play(arguments.word("card")))
        if was_fighting:
            _end_if_spent(context)

    def _play(self, key: str) -> Play:
        return next(play for play in plays(self.world) if play.key == key)


class TakeOption(StarOffer):
    verb = "option"

    def check(self) -> None:
        if self.state.option:
            raise OptionAlreadyOpen(self.state.option.number)
        Budget.within_option(self.world)

    def parameters(self) -> Sequence[Parameter]:
        return (NumberParameter("number", (1, 2), require=self._require_points),)

    def is_fatal(self, arguments: Arguments) -> bool:
        return Budget.within_option(self.world, arguments.number("number")).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        combat.open_option(context, arguments.number("number"), by_hand=True)

    def _require_points(self, number: int, _: Arguments) -> None:
        Budget.within_option(self.world, number)


class Endure(StarOffer):
    """A whole round with no strike. The Memory is paid all the same."""

    verb = "endure"

    def check(self) -> None:
        _opponent(self.world)
        if self.state.option:
            raise OptionAlreadyOpen(self.state.option.number)

    def is_fatal(self, arguments: Arguments) -> bool:
        return Budget.within_option(self.world).fatal

    def act(self, context: Run, arguments: Arguments) -> None:
        combat.open_option(context)
        combat.close_option(context)


class FinishOption(StarOffer):
    verb = DONE

    def check(self) -> None:
        if self.state.option is None:
            raise NoOptionOpen

    def act(self, context: Run, arguments: Arguments) -> None:
        combat.close_option(context)


def _opponent(world: Station) -> Piece:
    if enemy := opponent(world):
        return enemy
    raise NothingToFight


def _check_trades(world: Station, trades: Sequence[tuple[Trait, Trait]]) -> None:
    Budget.within_option(world).trade_all(trades)


def _end_if_spent(context: Run) -> None:
    """End the round after its last strike, unless the player opened it by hand and has something left to do."""
    option = context.state.option
    if option is None or (option.strikes and opponent(context)):
        return
    if not (option.by_hand and (ranked_trades(context) or context.state.hand)):
        combat.close_option(context)
