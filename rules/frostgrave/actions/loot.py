"""Picking up and dropping treasure."""

from collections.abc import Sequence

from rules.core.context.world import nearest_first
from rules.core.geometry.space import gap
from rules.core.model.refusals import OutOfRange
from rules.core.offers.intent import Arguments
from rules.core.offers.parameters import Parameter, PieceParameter
from rules.core.state.pieces import Piece
from rules.frostgrave.actions.base import Action
from rules.frostgrave.battle import treasure
from rules.frostgrave.battle.contact import CONTACT, near
from rules.frostgrave.battle.encounters import take_up
from rules.frostgrave.figures import TREASURE, carried
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import Play, View


def check_touching(piece: Piece, token: Piece, reach: float = 0) -> None:
    if (distance := gap(piece.body, token.body)) > reach + CONTACT:
        raise OutOfRange(token.name, distance, reach)


def guard_of(view: View, piece: Piece, token: Piece) -> Piece | None:
    """An enemy near enough to the figure or the token to stop it being picked up."""
    close = (*near(view, piece.body, 0.95), *near(view, token.body, 0.95))
    return next((other for other in close if piece.is_enemy_of(other) and not view.has(other, "inert")), None)


class Take(Action):
    verb = "take"
    aliases = ("pick up", "grab")
    fuzz_weight = 10

    def check(self) -> None:
        super().check()
        if not treasure.has_room(self.world, self.actor):
            raise Unable(self.actor.name, "hands-full")

    def parameters(self) -> Sequence[Parameter]:
        tokens = nearest_first(self.actor, self.world.on_board(TREASURE))
        return [PieceParameter("target", self.world, self.actor, tokens, automatic=True, require=self._check)]

    def act(self, play: Play, arguments: Arguments) -> bool:
        take_up(play, self.actor, arguments.piece("target"))
        return True

    def _check(self, token: Piece, _: Arguments) -> None:
        check_touching(self.actor, token, self.world.value("reach", self.actor))
        if guard := guard_of(self.world, self.actor, token):
            raise Unable(self.actor.name, "guarded", guard.name)


class Drop(Action):
    verb = "drop"
    aliases = ("put down",)
    button = False
    deed = False

    def check(self) -> None:
        if not carried(self.world, self.actor):
            raise Unable(self.actor.name, "empty-handed")
        super().check()

    def parameters(self) -> Sequence[Parameter]:
        return [PieceParameter("target", self.world, self.actor, carried(self.world, self.actor), automatic=True)]

    def act(self, play: Play, arguments: Arguments) -> bool:
        treasure.drop(play, self.actor, arguments.piece("target"))
        return True
