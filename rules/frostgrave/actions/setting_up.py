"""What a player may change before accepting the set-up."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.geometry.space import Position
from rules.core.offers.intent import Arguments
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import ChoiceParameter, Parameter, PieceParameter
from rules.core.offers.place_parameters import SpotParameter
from rules.core.offers.refusals import NotOffered
from rules.frostgrave.battle import turn
from rules.frostgrave.battle.deployment import check_deployment, front_line
from rules.frostgrave.battle.movement import free_spot
from rules.frostgrave.events import Noted
from rules.frostgrave.figures import TREASURE, figures_of
from rules.frostgrave.moments import Prepared
from rules.frostgrave.rosters.catalogue import spell_name
from rules.frostgrave.setup import preparations
from rules.frostgrave.setup.treasure_placement import PLACER, check_placing
from rules.frostgrave.state import BattleState, Play


class Deploy(Offer[BattleState]):
    """Before the game, move a figure within the deployment zone; or a treasure token, if the players place those."""

    verb = "deploy"
    aliases = ("place",)
    button = False
    needs_actor = False

    def check(self) -> None:
        if not turn.is_setting_up(self.world):
            raise NotOffered(self.verb, ())

    def parameters(self) -> Sequence[Parameter]:
        number = self.state.seats.index(self.seat)
        tokens = self.world.on_board(TREASURE) if self.state.options.place_treasure else []
        own = [*figures_of(self.world, self.seat), *(token for token in tokens if token.counters.get(PLACER) == number)]
        return [
            PieceParameter("target", self.world, None, own),
            SpotParameter("to", self.world, None, self._places, keywords=("to", "at"), require=self._check),
        ]

    def perform(self, context: Play, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        piece.position = free_spot(context, piece, arguments.position("to"))
        context.emit(Noted(what="deployed", piece=piece.ref, detail=context.board.square_name(piece.position.point)))

    def _places(self, _: Arguments) -> list[str]:
        return [self.world.board.square_name(point) for point in front_line(self.world, self.seat)]

    def _check(self, wanted: Position, arguments: Arguments) -> None:
        piece = arguments.piece("target")
        spot = free_spot(self.world, piece, wanted)
        if piece.kind == TREASURE:
            check_placing(self.world, piece, spot)
        else:
            check_deployment(self.world, self.seat, piece, spot)


class Prepare(Offer[BattleState]):
    """Try a spell that comes before a game now, making its choices. The wizard tries it before the apprentice."""

    verb = "prepare"
    needs_actor = False

    def check(self) -> None:
        if not turn.is_setting_up(self.world) or not self._due():
            raise NotOffered(self.verb, ())

    def parameters(self) -> Sequence[Parameter]:
        content = self.world.content
        names = {key: spell_name(content, each.entry, scroll=each.from_scroll) for key, each in self._due().items()}
        return [ChoiceParameter("spell", names)]

    def perform(self, context: Play, arguments: Arguments) -> None:
        chosen = self._due()[arguments.word("spell")]
        preparations.attempt(context, replace(chosen, attended=True))

    def _due(self) -> dict[str, Prepared]:
        return preparations.choices(self.world, self.seat)
