"""What every Hunter's action has in common: paying for it, and ending the activation once nothing is left."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import Parameter, Suggestion
from rules.core.state.pieces import Piece
from rules.nightmares.actions.payment import DIE, can_pay, payment
from rules.nightmares.battle.action_dice import BONUS, FREE, sides_of, spend
from rules.nightmares.battle.rolls import chance
from rules.nightmares.battle.turn import begin_acting, clear_the_dead, finish_acting, is_spent
from rules.nightmares.figures import adjacent_foes, relieve
from rules.nightmares.moments import Doing
from rules.nightmares.refusals import Hindered
from rules.nightmares.state import PRONE, IncidentState, Play

BEST_FIRST = ("d10", "d8", "d6")
CHEAPEST_FIRST = BEST_FIRST[::-1]
INTERACT_DICE = (*BEST_FIRST, BONUS)
AIMING = "aiming"


class HunterAction(Offer[IncidentState]):
    pays_with: ClassVar[tuple[str, ...]] = BEST_FIRST
    """In the order that they are spent when the player does not say."""
    in_melee: ClassVar[bool] = False
    while_prone: ClassVar[bool] = False
    keeps_aim: ClassVar[bool] = False
    declares: ClassVar[str | None] = None
    """The parameter that must be settled in advance when the action is kept for Overwatch."""

    def check(self) -> None:
        actor = self.actor
        if self.pays_with and not can_pay(self.world, actor, self.pays_with):
            raise Hindered(actor.name, "no-dice")
        if not self.while_prone and PRONE in actor.statuses:
            raise Hindered(actor.name, PRONE)
        if not self.in_melee and adjacent_foes(self.world, actor):
            raise Hindered(actor.name, "engaged")

    def die(self) -> Parameter:
        return payment(self.world, self.actor, self.pays_with)

    def aimed_at(self, enemy: Piece, arguments: Arguments) -> Mapping[str, str]:
        """The defaults for its parameters on Overwatch, now that this enemy has moved."""
        return {}

    def check_as_reaction(self, arguments: Arguments) -> None:
        """Raise a refusal if it could never be of use in the Dark Spawn phase."""

    def perform(self, context: Play, arguments: Arguments) -> None:
        actor = self.actor
        begin_acting(context, actor)
        if not self.keeps_aim:
            relieve(context, actor, AIMING)
        if DIE in arguments:
            spend(actor, arguments.word(DIE))
        self.act(context, arguments)
        clear_the_dead(context)
        if is_spent(actor):
            finish_acting(context, actor)

    @abstractmethod
    def act(self, context: Play, arguments: Arguments) -> None:
        """The action itself, already paid for."""

    def odds(self, situation: Doing, value: str, arguments: Arguments, start: Tally | None = None) -> Forecast:
        """The forecast for a roll of the chosen die."""
        if arguments.get(DIE, FREE) == FREE:
            return Forecast()
        return self.odds_with(situation, self.world.tally(value, situation, start or 0), arguments)

    def odds_with(self, situation: Doing, bonus: Tally, arguments: Arguments) -> Forecast:
        passes = float(chance(self.world, situation, sides(arguments), bonus))
        outcomes = ((text_key("nightmares.odds-success"), passes), (text_key("nightmares.odds-failure"), 1 - passes))
        return Forecast(chance=passes, roll=bonus, outcomes=outcomes, caution=None if passes else "hopeless")

    def with_friendly_fire_caution(self, forecast: Forecast, caught: Sequence[Piece]) -> Forecast:
        """The forecast, with a caution if a template would catch any of the actor's own side."""
        friends = tuple(each.name for each in caught if each.team == self.actor.team)
        return forecast.model_copy(update={"caution": "friends", "endangers": friends}) if friends else forecast


def rolled(arguments: Arguments) -> list[int]:
    return sides_of(arguments.word(DIE))


def sides(arguments: Arguments) -> int:
    return max(rolled(arguments))


@dataclass
class DependentParameter(Parameter):
    """A parameter whose type depends on the earlier ones, as a spell's target does on the spell."""

    actual: Callable[[Arguments], Parameter]

    def read(self, text: str, arguments: Arguments) -> object:
        return self.actual(arguments).check(text, arguments)

    def suggest(self, arguments: Arguments) -> Sequence[Suggestion]:
        return self.actual(arguments).suggest(arguments)

    def sample(self, arguments: Arguments, rng: Random) -> str:
        return self.actual(arguments).sample(arguments, rng)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return self.actual(arguments).describe(text, value, arguments)
