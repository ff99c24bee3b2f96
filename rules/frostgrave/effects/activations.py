"""Steps that give and take actions and activations."""

from pydantic import Field

from rules.core.effects.nodes import AnAmount, ASelection, Step, report
from rules.core.language.amounts import ONE
from rules.core.language.on_figures import OnFigures
from rules.core.language.roles import IT
from rules.core.state.pieces import Piece
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.interruptions import may_interrupt
from rules.frostgrave.effects.scopes import Playing
from rules.frostgrave.events import GroupFormed, Noted
from rules.frostgrave.state import OutOfTurn


class Forfeit(OnFigures, word="forfeit"):
    """A figure loses whatever actions it has left in this turn."""

    to: ASelection = Field(default=IT, alias="forfeit")

    def apply(self, scope: Playing, piece: Piece) -> None:
        activation.forfeit(scope.world, piece)


class SpendAction(OnFigures, word="spend-action"):
    """A figure loses one action of the activation that it is in."""

    reports = False
    to: ASelection = Field(default=IT, alias="spend-action")

    def apply(self, scope: Playing, piece: Piece) -> None:
        activation.spend(scope.world, piece, deed=False)


class Hasten(OnFigures, word="hasten"):
    """A figure that has yet to act does so in this phase, after the others."""

    to: ASelection = Field(default=IT, alias="hasten")

    def apply(self, scope: Playing, piece: Piece) -> None:
        piece.set_status(activation.HASTENED)


class GainAction(OnFigures, word="gain-action"):
    """A figure has more actions, of any sort: in the activation that it is in, or else in its next."""

    cost = 10
    reports = False
    count: AnAmount = Field(default=ONE, alias="gain-action")
    up_to: int = Field(default=10, ge=1, le=10)
    """The most actions that it may then have in all."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, state = scope.world, scope.world.state
        gain = min(self.count.whole(scope), self.up_to - activation.actions_allowed(play, piece))
        if gain <= 0 or activation.progress(play, piece).over:
            return False
        report(scope)
        if state.interruption and (free := activation.free_actions(play, piece)):
            state.interruption.actions = free + gain
        else:
            state.gained[piece.id] = state.gained.get(piece.id, 0) + gain
        play.emit(Noted(what="gained-actions", piece=piece.ref, detail=str(gain)))
        return True


class ActivateAgain(OnFigures, word="activate-again"):
    """A figure has one more activation in this turn, whenever it could usually take one. Five a turn is the limit."""

    cost = 10
    reports = False
    to: ASelection = Field(default=IT, alias="activate-again")

    def apply(self, scope: Playing, piece: Piece) -> bool:
        if not activation.favour(scope.world, piece):
            return False
        report(scope)
        activation.grant_encore(scope.world, piece)
        return True


class ActNow(OnFigures, word="act-now"):
    """A figure acts as soon as the present action is over, whoever's turn it is. Five times a turn is the limit.

    Its player gives the orders as usual. To limit them, or to hand the figure to another player, first give it an
    effect that lasts until `acted-now`.
    """

    cost = 10
    reports = False
    to: ASelection = Field(default=IT, alias="act-now")
    actions: int | None = Field(default=None, ge=1, le=5)
    """So many free actions, in place of a whole activation."""
    extra: bool = False
    """The activation is besides its own. Otherwise it is its own, and it must not have acted yet."""

    def apply(self, scope: Playing, piece: Piece) -> bool:
        play, extra = scope.world, self.extra or self.actions is not None
        if not (may_interrupt(play, piece, extra=extra) and activation.favour(play, piece)):
            return False
        report(scope)
        play.state.out_of_turn.append(OutOfTurn(piece=piece.id, actions=self.actions, extra=extra))
        return True


class GroupWith(Step, word="group-with"):
    """The bearer, which has yet to spend an action, activates as a group with some of its player's figures."""

    cost = 10
    followers: ASelection = Field(alias="group-with")

    def run(self, scope: Playing) -> bool:
        play, leader, state = scope.world, scope.held.piece, scope.world.state
        slot = state.slots.get(leader.controller or "")
        if slot is None or state.interruption or leader.id not in state.activations:
            return False
        busy = (*state.activated, *state.activations, *slot.group)
        own = [each for each in self.followers.select(scope) if each.position and each.controller == leader.controller]
        members = [each for each in own if each.side and each.id not in busy and not play.forbidder("group", each)]
        if not members or activation.progress(play, leader).taken:
            return False
        report(scope)
        slot.group = list(dict.fromkeys((leader.id, *slot.group, *(each.id for each in members))))
        play.emit(GroupFormed(figures=tuple(each.ref for each in (leader, *members))))
        return True
