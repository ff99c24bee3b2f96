"""What the actions of an activation share: starting it, losing the order to it, and ending it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from rules.core.content.clauses import Permit
from rules.core.context.world import nearest_first
from rules.core.model.refusals import Reason, Refusal
from rules.core.offers.binding import open_offer
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import DONE, Offer
from rules.core.offers.parameters import ChoiceParameter, PieceParameter
from rules.core.state.pieces import Piece
from rules.ghost_front.battle import activation
from rules.ghost_front.events import OrderOverridden, ToolActivated
from rules.ghost_front.figures import STUNNED, standing, unstable
from rules.ghost_front.moments import Personal, ToolUsed
from rules.ghost_front.refusals import ToolNotReady
from rules.ghost_front.state import FrontState, Play, Turn


class HunterOffer(Offer[FrontState]):
    @property
    def turn(self) -> Turn:
        return self.state.turn(self.actor)

    def target(
        self, candidates: Sequence[Piece], require: Callable[[Piece], object], *, automatic: bool = False
    ) -> PieceParameter:
        """The parameter `target`. The candidates are offered nearest first, unless the first legal one is automatic."""

        def check(piece: Piece, _: Arguments) -> None:
            require(piece)

        ordered = candidates if automatic else nearest_first(self.actor, candidates)
        return PieceParameter(
            "target", self.world, self.actor, ordered, keywords=("at", "on"), require=check, automatic=automatic
        )

    def tools(self) -> dict[str, str]:
        """The tools that allow this verb now."""
        found = self.world.applying(f"grants {self.verb}", Permit, Personal(piece=self.actor))
        return {held.entry.id: held.name for held, _ in found}

    def require_tool(self) -> None:
        if not self.tools():
            raise ToolNotReady(self.actor.name)

    def tool_parameter(self) -> ChoiceParameter:
        return ChoiceParameter("tool", self.tools(), keywords=("with", "using"), automatic=True)

    def use_tool(self, play: Play, tool: str, moment: ToolUsed) -> None:
        held = next(held for held in play.effects_on(self.actor) if held.entry.id == tool and not held.exhausted)
        play.spend(held)
        play.emit(ToolActivated(hunter=self.actor.ref, tool=held.name, target=moment.other and moment.other.ref))
        play.invoke(tool, moment)


class ActivationOffer(HunterOffer):
    """An action of an activation. The first starts the hunter's activation, whose rolls may overrule it."""

    @abstractmethod
    def act(self, play: Play, arguments: Arguments) -> None: ...

    @abstractmethod
    def has_more_to_do(self) -> bool: ...

    def perform(self, context: Play, arguments: Arguments) -> None:
        hunter = self.actor
        if self.turn.begun or self._survives_start(context, arguments):
            self.act(context, arguments)
        if not standing(hunter) or not self.has_more_to_do():
            activation.end(context, hunter)

    def caution(self) -> str | None:
        if self.turn.begun:
            return None
        return "stunned" if STUNNED in self.actor.statuses else "unstable" if unstable(self.world, self.actor) else None

    def _survives_start(self, play: Play, arguments: Arguments) -> bool:
        hunter = self.actor
        activation.begin(play, hunter)
        if not standing(hunter):
            return False
        if self.turn.movement_spent and self.turn.special_spent:
            if self.verb != DONE:
                play.emit(OrderOverridden(hunter=hunter.ref, verb=self.verb))
            return False
        try:
            for parameter in open_offer(type(self), play, self.seat, hunter).parameters():
                if parameter.require and parameter.name in arguments:
                    parameter.require(arguments[parameter.name], arguments)
        except Refusal as refusal:
            play.emit(OrderOverridden(hunter=hunter.ref, verb=self.verb, reason=Reason.of(refusal)))
            return False
        return True
