"""The base of steps that would break any rule in the middle of which they were taken."""

from abc import abstractmethod
from functools import partial
from typing import Any, ClassVar

from rules.core.effects.nodes import Step, report
from rules.core.effects.rule_budget import RuleRanAway
from rules.core.game.definition import Game
from rules.core.language.scopes import Acting
from rules.core.model.base import GM
from rules.core.model.refusals import Reason, Refusal
from rules.core.scenarios.notices import StepFailed


class Waiting(Step):
    """A step that waits until the present action, or round, is over. Those that wait keep their order."""

    after_the_end: ClassVar[bool] = False
    """It is still taken if the game has ended meanwhile."""
    only_in_turn: ClassVar[bool] = False
    """It breaks nothing, and so waits only behind an earlier step of its rule."""

    @abstractmethod
    def take(self, game: Game[Any], scope: Acting) -> None:
        """Do it. A refusal is reported to the GM, and never costs a player their action."""

    def run(self, scope: Acting) -> None:
        if scope.held.effect.seen_by:
            report(scope)
        if self.only_in_turn and not (scope.firing and scope.firing.waiting):
            self._attempt(scope)
        else:
            scope.world.put_off(scope, partial(self._attempt, scope))

    def _attempt(self, scope: Acting) -> None:
        context = scope.world
        try:
            if self.after_the_end or not context.is_ending:
                self.take(context.game, scope)
        except RuleRanAway:
            raise
        except Refusal as refusal:
            context.emit(StepFailed(name=scope.name, reason=Reason.of(refusal)), to=(GM,))
