"""Ending an activation or a phase, acting as a group, and setting up."""

from collections.abc import Sequence

from rules.core.geometry.space import Position
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import Parameter, PieceParameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.offers.refusals import NotOffered
from rules.core.pieces import Piece
from rules.frostgrave.battle import turn
from rules.frostgrave.battle.contact import opponents
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.events import GroupFormed, Noted, SeatReady
from rules.frostgrave.figures import TREASURE, figures_of
from rules.frostgrave.refusals import Unable
from rules.frostgrave.state import BattleState, Phase, Play
from rules.frostgrave.table.deployment import check_deployment
from rules.frostgrave.table.hoard import PLACER, check_placing


class Done(Offer[BattleState]):
    verb = "done"
    aliases = ("end",)

    def perform(self, context: Play, arguments: Arguments) -> None:
        turn.pass_over(context, self.actor)


class Finish(Offer[BattleState]):
    """The seat accepts the set-up, sends its orders, or ends its share of the phase."""

    verb = "done"
    aliases = ("ready",)
    needs_actor = False

    def forecast(self, arguments: Arguments) -> Forecast:
        return Forecast(caution="no-orders" if self.state.phase == Phase.ORDERS else None)

    def perform(self, context: Play, arguments: Arguments) -> None:
        if self.state.phase in turn.GATHERING:
            context.emit(SeatReady(seat=self.seat))
        turn.close_slot(context, self.seat)


class Group(Offer[BattleState]):
    """A spellcaster and the nearest soldiers act together: each moves first, and they may take turns."""

    verb = "group"
    button = False
    fuzz_weight = 0.3

    def check(self) -> None:
        slot = self.state.slots[self.seat]
        begun = self.actor.id in self.state.activations or slot.group
        if self.actor.kind != self.state.phase or self.state.phase not in turn.LED or begun or len(self._members()) < 2:
            raise Unable(self.actor.name, "no-group")

    def perform(self, context: Play, arguments: Arguments) -> None:
        members = self._members()
        self.state.slots[self.seat].group = [piece.id for piece in members]
        context.emit(GroupFormed(figures=tuple(piece.ref for piece in members)))

    def _members(self) -> list[Piece]:
        view, slot = self.world, self.state.slots[self.seat]
        free = [
            piece
            for piece in turn.ready(view, self.seat)
            if not opponents(view, piece) and not view.forbidder("group", piece)
        ]
        soldiers = [piece for piece in free if piece.id in slot.nearby][: slot.escorts_left]
        return [self.actor, *soldiers] if any(piece.id == self.actor.id for piece in free) else []


class Deploy(Offer[BattleState]):
    """Before the game, move a figure within the deployment zone; or a treasure token, if the players place those."""

    verb = "deploy"
    aliases = ("place",)
    button = False
    needs_actor = False

    def check(self) -> None:
        if self.state.phase not in turn.GATHERING or self.state.round > 1:
            raise NotOffered(self.verb, ())

    def parameters(self) -> Sequence[Parameter]:
        number = self.state.seats.index(self.seat)
        tokens = self.world.on_board(TREASURE) if self.state.options.place_treasure else []
        own = [*figures_of(self.world, self.seat), *(token for token in tokens if token.counters.get(PLACER) == number)]
        return [
            PieceParameter("target", self.world, None, own),
            SpotParameter("to", self.world, None, keywords=("to", "at"), require=self._check),
        ]

    def perform(self, context: Play, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        piece.position = free_spot(context, piece, arguments.position("to"))
        context.emit(Noted(what="deployed", piece=piece.ref, detail=context.board.square_name(piece.position.point)))

    def _check(self, wanted: Position, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        spot = free_spot(self.world, piece, wanted)
        if piece.kind == TREASURE:
            check_placing(self.world, piece, spot)
        else:
            check_deployment(self.world, self.seat, piece, spot)
