"""Adjusting the set-up that the bot proposes, and accepting it."""

from collections.abc import Sequence

from rules.core.geometry.space import Position, at
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Forecast, Offer
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.offers.refusals import NotOffered
from rules.core.offers.sending_orders import SendOrders
from rules.core.state.pieces import Piece
from rules.ghost_legions.battle.movement import put
from rules.ghost_legions.events import PiecePlaced, SetUpAccepted
from rules.ghost_legions.figures import members_of, point_of, units_of
from rules.ghost_legions.refusals import NotYourChoice, OutsideDeployment
from rules.ghost_legions.setup import deployment
from rules.ghost_legions.setup.deployment import ZONE_DEPTH, deployed_at, line_spots, objective_fault, open_duty
from rules.ghost_legions.state import Battle, Edge, LegionsState, SetUpStep

_SUGGESTED = 7
_NEAR_ENOUGH = 8.0
_SQUARE_OVERHANG = 1.0
"""The middle of a square that the deployment line cuts may lie this far beyond it."""


class SetUpOffer(Offer[LegionsState]):
    needs_actor = False

    @property
    def duty(self) -> SetUpStep:
        duty = open_duty(self.world, self.seat)
        if duty is None:
            raise NotOffered(self.verb, ())
        return duty

    def squares(self, count: int, depth: float) -> list[str]:
        board = self.world.board
        return [board.square_name(spot) for spot in line_spots(board, self.state.edges[self.seat], count, depth)]


class Deploy(SetUpOffer):
    """Moving a unit within its deployment zone.

    The seat does this, and not the unit, so that a unit's queued orders wait for the battle.
    """

    verb = "deploy"

    def check(self) -> None:
        if not self.duty.units:
            raise NotYourChoice("units")

    def parameters(self) -> Sequence[Parameter]:
        squares = self.squares(_SUGGESTED, ZONE_DEPTH - 2)
        return [
            PieceParameter("unit", self.world, None, units_of(self.world, self.seat)),
            SpotParameter("place", self.world, None, lambda _: squares, keywords=("at", "to"), require=self._fits),
        ]

    def perform(self, context: Battle, arguments: Arguments) -> None:
        unit, near = arguments.piece("unit"), arguments.position("place").point
        put(members_of(context, unit), deployed_at(context, unit, self.state.edges[self.seat], near))
        _report(context, unit)

    def _fits(self, position: Position, arguments: Arguments) -> None:
        edge = self.state.edges[self.seat]
        if not deployment.zone_of(self.world.board, edge).holds(position.point, -_SQUARE_OVERHANG):
            raise OutsideDeployment(edge.value, ZONE_DEPTH)
        deployed_at(self.world, arguments.piece("unit"), edge, position.point, _NEAR_ENOUGH)


class PlaceObjective(SetUpOffer):
    verb = "objective"
    aliases = ("place objective",)

    def check(self) -> None:
        if not self.duty.objective or self.state.placed.get(self.seat) not in self.state.pieces:
            raise NotYourChoice("objective")

    def parameters(self) -> Sequence[Parameter]:
        squares = self.squares(_SUGGESTED, deployment.from_home(self.world.board, self.state.edges[self.seat]) + 1)
        return [SpotParameter("at", self.world, None, lambda _: squares, require=self._fits)]

    def perform(self, context: Battle, arguments: Arguments) -> None:
        objective = context.piece(self.state.placed[self.seat])
        objective.position = at(*arguments.position("at").point)
        _report(context, objective)
        deployment.propose_objective(context, self.state.opponent(self.seat))

    def _fits(self, position: Position, arguments: Arguments) -> None:
        if fault := objective_fault(self.world, self.world.piece(self.state.placed[self.seat]), position.point):
            raise fault


class ChooseEdge(SetUpOffer):
    verb = "edge"

    def check(self) -> None:
        """Refuse a choice of edge that is not this seat's, or is too late.

        It draws both armies up afresh, so it must come before the other side has accepted.
        """
        deploying = [duty for duty in self.state.duties if duty.units]
        if not self.duty.units or self.seat != self.state.chooser or len(deploying) < len(self.state.seats):
            raise NotYourChoice("edge")

    def parameters(self) -> Sequence[Parameter]:
        others = {edge.value: edge.value for edge in Edge if edge is not self.state.edges[self.seat]}
        return [ChoiceParameter("edge", others)]

    def perform(self, context: Battle, arguments: Arguments) -> None:
        deployment.take_edge(context, self.seat, Edge(arguments.word("edge")))


class Accept(SetUpOffer, SendOrders[LegionsState]):
    """The seat accepts the set-up or, once the battle is on, sends its orders."""

    aliases = ("ready", "accept")

    def check(self) -> None:
        """Whenever the seat itself can act, it has one or the other to do."""

    def forecast(self, arguments: Arguments) -> Forecast:
        return super().forecast(arguments) if self.state.awaited else Forecast()

    def perform(self, context: Battle, arguments: Arguments) -> None:
        if self.state.awaited:
            super().perform(context, arguments)
            return
        context.state.duties.remove(self.duty)
        context.emit(SetUpAccepted(seat=self.seat))


def _report(context: Battle, piece: Piece) -> None:
    context.emit(PiecePlaced(piece=piece.ref, square=context.board.square_name(point_of(piece))))
