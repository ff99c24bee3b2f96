"""What a unit can be told to do. Any of these may be its first order, and then the AP are rolled as it begins."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, cast

from rules.core.effects.moments import Moment
from rules.core.geometry.space import within
from rules.core.model.lazy import lazy
from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import described, typed_name
from rules.core.offers.offer import DONE, MOVE, Forecast, Offer
from rules.core.offers.parameters import Parameter, PieceParameter, Suggestion
from rules.core.offers.rule_offers import RuleOffer
from rules.core.state.pieces import Piece
from rules.ghost_legions import refusals
from rules.ghost_legions.actions.parameters import CHARGING, ApCeiling, AttackMeans, UnitRoute
from rules.ghost_legions.battle import activation
from rules.ghost_legions.battle.budget import BEST_ROLL, Budget
from rules.ghost_legions.battle.melee import fighter
from rules.ghost_legions.battle.movement import WORTH_MOVING, PlannedRoute, mover_for
from rules.ghost_legions.battle.odds import melee_odds, volley_odds
from rules.ghost_legions.battle.shooting import take_aim, targets_of
from rules.ghost_legions.figures import (
    base_gap,
    enemies_within,
    enemy_units,
    figures,
    may_rout,
    units_apart,
    weapons_of,
)
from rules.ghost_legions.state import FP, OBJECTIVE, Battle, LegionsState

_SPENDING = ("with", "using", "for")


class UnitOffer(Offer[LegionsState]):
    @lazy
    def budget(self) -> Budget:
        return Budget.of(self.world, self.actor)

    def budgets(self) -> list[Budget | None]:
        """The unit's budget for each face of the AP die, if no hits are bought off. None is a rout."""
        if self.budget.rolled:
            return [self.budget]
        routs = may_rout(self.world, self.actor)
        return [
            None if routs and ap == 1 else Budget.fresh(self.world, self.actor, ap) for ap in range(1, BEST_ROLL + 1)
        ]

    def chance_that(self, suffices: Callable[[Budget], bool]) -> float:
        budgets = self.budgets()
        return sum(budget is not None and suffices(budget) for budget in budgets) / len(budgets)


class Activate(UnitOffer):
    """Rolling a unit's AP first, to decide what it does afterwards."""

    verb = "activate"
    aliases = ("roll",)
    implied = True

    def check(self) -> None:
        if self.budget.rolled:
            raise refusals.AlreadyActivated(self.actor.name)

    def perform(self, context: Battle, arguments: Arguments) -> None:
        if activation.activate(context, self.actor):
            activation.finish_if_spent(context, self.actor)


class Move(UnitOffer):
    verb = MOVE
    aliases: ClassVar[tuple[str, ...]] = ("advance", "go", "walk")
    running = False

    def check(self) -> None:
        if not self.budget.pace:
            raise refusals.GunsStayPut(self.actor.name)
        if self.budget.to_move < WORTH_MOVING:
            raise refusals.NoMovementLeft(self.actor.name)

    def parameters(self) -> Sequence[Parameter]:
        world, unit = self.world, self.actor
        place = UnitRoute("to", world, unit, lambda _: mover_for(world, unit, unit, self.budget.to_move), self._goals)
        return [
            place,
            ApCeiling(
                "ap", range(1, self.budget.progress.ap + 1), self.world.content, keywords=_SPENDING, optional=True
            ),
        ]

    def forecast(self, arguments: Arguments) -> Forecast:
        route = arguments.route("to")
        if self.budget.rolled:
            return self._known_forecast(arguments)
        if not route.arrived:
            return Forecast()
        most = arguments.number("ap") * self.budget.top_pace if "ap" in arguments else self.budget.to_move
        return Forecast(chance=self.chance_that(lambda budget: within(route.path.cost, min(most, budget.to_move))))

    def perform(self, context: Battle, arguments: Arguments) -> None:
        most_ap = arguments.number("ap") if "ap" in arguments else None
        way = cast("PlannedRoute", arguments["to"])
        activation.move(context, self.actor, way.whole, most_ap=most_ap, running=self.running)

    def _known_forecast(self, arguments: Arguments) -> Forecast:
        """The forecast once the AP are rolled, with a caution if the move will stop early to leave a volley."""
        way, most_ap = cast("PlannedRoute", arguments["to"]), arguments.number("ap") if "ap" in arguments else None
        if self.running:
            return Forecast()
        wary = activation.stride_before_volley(self.world, self.actor, way.whole, self.budget, most_ap)
        if wary is None or wary.path.end == way.path.end:
            return Forecast()
        return Forecast(distance=wary.path.length, caution="keeps-ap")

    def _goals(self, arguments: Arguments) -> list[str]:
        objectives = sorted(self.world.on_board(OBJECTIVE), key=lambda objective: base_gap(objective, self.actor))
        return [f"toward {typed_name(objective)}" for objective in objectives]


class Run(Move):
    """A move that keeps nothing back for a volley."""

    verb = "run"
    aliases = ("march", "dash")
    running = True


class _Target(PieceParameter):
    """A parameter for the unit to attack. Any enemy unit may be named, but only those worth naming are suggested."""

    worthwhile: Callable[[], Sequence[Piece]]

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        return [Suggestion(piece.handle, piece.name) for piece in self.worthwhile()]

    def check(self, text: str, arguments: Arguments) -> object:
        worthwhile = self.worthwhile() if described(text, self.actor, self.world.on_board()) else ()
        return PieceParameter.check(replace(self, candidates=worthwhile) if worthwhile else self, text, arguments)


class AttackOffer(UnitOffer):
    def target(self, worthwhile: Callable[[], Sequence[Piece]]) -> Parameter:
        parameter = _Target("target", self.world, self.actor, lambda _: enemy_units(self.world, self.actor))
        parameter.worthwhile = worthwhile
        return parameter

    def require(self, target: Piece, means: int) -> None:
        """Refuse an attack that cannot be made.

        After a move whose end the player could not know, an attack that fails is passed over, not refused.
        """
        try:
            (activation.plan_charge if means == CHARGING else activation.check_volley)(self.world, self.actor, target)
        except Refusal:
            if not self.budget.progress.blind:
                raise

    def chargeable(self) -> list[Piece]:
        return enemies_within(self.world, self.actor, self.budget.to_charge)

    def charge_forecast(self, target: Piece) -> Forecast:
        world = self.world
        distance = units_apart(world, self.actor, target)
        try:
            cost = activation.plan_charge(world, self.actor, target).cost
        except Refusal:
            return Forecast(distance=distance, chance=0)
        reach = self.chance_that(lambda budget: within(cost, budget.to_charge))
        fresh_hits = self.state.options.fresh_hits
        own = fighter(world, self.actor)._replace(carried=0)
        win = melee_odds(own, fighter(world, target), fresh_hits=fresh_hits)
        outcomes = (
            (text_key("ghost-legions.odds-wins"), reach * win),
            (text_key("ghost-legions.odds-loses"), reach * (1 - win)),
            (text_key("ghost-legions.odds-falls-short"), 1 - reach),
        )
        return Forecast(distance=distance, chance=reach * win, outcomes=tuple(each for each in outcomes if each[1]))


class Charge(AttackOffer):
    verb = "charge"
    aliases = ("fight", "melee")

    def check(self) -> None:
        if not self.budget.pace:
            raise refusals.GunsStayPut(self.actor.name)
        if self.budget.progress.fired and not self.state.options.shoot_then_charge:
            raise refusals.OneAttackOnly(self.actor.name)

    def parameters(self) -> Sequence[Parameter]:
        target = self.target(self.chargeable)
        target.require = lambda piece, _: self.require(piece, CHARGING)
        return [target]

    def forecast(self, arguments: Arguments) -> Forecast:
        return self.charge_forecast(arguments.piece("target"))

    def perform(self, context: Battle, arguments: Arguments) -> None:
        activation.charge(context, self.actor, arguments.piece("target"))


class Hit(AttackOffer):
    """A volley, or a charge for a unit with nothing to shoot."""

    verb = "hit"
    aliases = ("shoot", "shoot at", "fire", "fire at", "attack")

    def check(self) -> None:
        if self.budget.progress.fired:
            raise refusals.OneAttackOnly(self.actor.name)

    def parameters(self) -> Sequence[Parameter]:
        carried = {item for figure in figures(self.world, self.actor) for item, _ in weapons_of(self.world, figure)}
        weapons = [self.world.content[item] for item in carried]
        amounts = range(max(1, self.budget.to_shoot), 0, -1) if weapons else ()
        means = AttackMeans(
            "weapon",
            amounts,
            self.world.content,
            weapons,
            keywords=_SPENDING,
            automatic=True,
            require=self._require_means,
        )
        return [self.target(self._in_sights if weapons else self.chargeable), means]

    def forecast(self, arguments: Arguments) -> Forecast:
        target, most = arguments.piece("target"), arguments.number("weapon")
        if most == CHARGING:
            return self.charge_forecast(target)
        try:
            activation.check_volley(self.world, self.actor, target)
        except Refusal:
            return Forecast(chance=0)
        aim = take_aim(self.world, self.actor, target)
        aps = [min(most, budget.to_shoot) for budget in self.budgets() if budget]
        bonus = self.world.tally(FP, Moment(piece=self.actor, other=target)).total
        fires = self.chance_that(lambda _: True)
        odds = {hits: chance * fires for hits, chance in volley_odds(self.world.content, aim, aps, bonus).items()}
        odds[0] += 1 - fires
        outcomes = tuple(
            (
                text_key("ghost-legions.odds-one-hit") if hits == 1 else text_key("ghost-legions.odds-hits", hits=hits),
                chance,
            )
            for hits, chance in odds.items()
        )
        return Forecast(distance=aim.distance, chance=1 - odds[0], outcomes=outcomes)

    def perform(self, context: Battle, arguments: Arguments) -> None:
        target, most = arguments.piece("target"), arguments.number("weapon")
        if most == CHARGING:
            activation.charge(context, self.actor, target)
        else:
            activation.volley(context, self.actor, target, most)

    def _in_sights(self) -> list[Piece]:
        return list(targets_of(self.world, self.actor))

    def _require_means(self, means: int, arguments: Arguments) -> None:
        if means == CHARGING and not self.budget.pace:
            raise refusals.GunsStayPut(self.actor.name)
        self.require(arguments.piece("target"), means)


class Halt(UnitOffer):
    """End the activation here, without finishing the move."""

    verb = "halt"
    aliases = ("stop",)

    def perform(self, context: Battle, arguments: Arguments) -> None:
        activation.finish(context, self.actor, press_on=False)


class Done(UnitOffer):
    verb = DONE
    aliases = ("press on", "rally")

    def perform(self, context: Battle, arguments: Arguments) -> None:
        activation.finish(context, self.actor)


class Offered(RuleOffer[LegionsState], UnitOffer):
    """It costs 1 AP."""

    def check(self) -> None:
        super().check()
        if not self.budget.unspent:
            raise refusals.NoApToSpare(self.actor.name)

    def perform(self, context: Battle, arguments: Arguments) -> None:
        if activation.activate(context, self.actor, wants=1):
            budget = Budget.of(context, self.actor)
            if budget.unspent and self.take(context, arguments):
                budget.progress.ap -= 1
            if context.state.activation:
                activation.finish_if_spent(context, self.actor)
