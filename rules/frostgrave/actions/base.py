"""What every action of a figure has in common."""

from abc import abstractmethod
from typing import ClassVar

from rules.core.effects.moments import Moment
from rules.core.geometry.space import Body, Position, gap, within
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.rule_offers import RuleOffer
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.contact import sight_limit
from rules.frostgrave.battle.fury import check_calm
from rules.frostgrave.battle.repair import tidy_activations
from rules.frostgrave.state import BattleState, Play


class Action(Offer[BattleState]):
    """One of a figure's actions. The first starts its activation, which ends when nothing is left to do."""

    deed: ClassVar[bool] = True
    """False for a move, and for what may be done in place of one."""
    moving: ClassVar[bool] = False

    def check(self) -> None:
        activation.check_action(self.world, self.actor, deed=self.deed, moving=self.moving)
        if not self.moving:
            check_calm(self.world, self.actor)

    def perform(self, context: Play, arguments: Arguments) -> None:
        target = arguments.get("target")
        seen = self._is_near_enough_to_see(context, target)
        able = activation.begin(context, self.actor)
        # Whatever an activation sets off as it begins may have removed the target, or blinded the figure.
        missing = isinstance(target, Piece) and target.out is not None
        missing = missing or (seen and not self._is_near_enough_to_see(context, target))
        if able and not missing and self.act(context, arguments) and not self.actor.out:
            activation.spend(context, self.actor, deed=self.deed)
        tidy_activations(context)

    def _is_near_enough_to_see(self, play: Play, target: object) -> bool:
        other = target if isinstance(target, Piece) else None
        body = other.body if other and other.position else Body(target) if isinstance(target, Position) else None
        if self.moving or body is None or self.actor.position is None:
            return True
        return within(gap(self.actor.body, body), sight_limit(play, Moment(piece=self.actor, other=other)))

    @abstractmethod
    def act(self, play: Play, arguments: Arguments) -> bool:
        """Carry out the action. Returns whether an action was spent."""


class Offered(RuleOffer[BattleState], Action):
    def act(self, play: Play, arguments: Arguments) -> bool:
        return self.take(play, arguments)
