"""What the automatic player may do, as the same offers that a person has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.core.game.definition import Game
from rules.core.geometry.places import Route
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind, open_offer
from rules.core.offers.intent import Intent
from rules.core.offers.listing import completions
from rules.core.offers.offer import Offer
from rules.core.state.pieces import Piece
from rules.frostgrave.state import BattleState, View

_WORTH_MOVING = 0.05


@dataclass(frozen=True)
class Options:
    """The legal orders of one seat, cached for a view that does not change."""

    game: Game[BattleState]
    view: View
    seat: SeatId
    _tried: dict[str, Bound[BattleState] | None] = field(default_factory=dict, init=False)

    def bound(self, intent: Intent) -> Bound[BattleState] | None:
        """The order bound to its offer, or None if it is not legal."""
        key = intent.model_dump_json()
        if key not in self._tried:
            try:
                self._tried[key] = bind(self.game, self.view, self.seat, intent)
            except Refusal:
                self._tried[key] = None
        return self._tried[key]

    def allows(self, intent: Intent) -> bool:
        """Whether an order is legal, and if it is a move, goes anywhere."""
        if (bound := self.bound(intent)) is None:
            return False
        way = bound.arguments.get("to")
        return not isinstance(way, Route) or way.leaves or way.path.length > _WORTH_MOVING

    def ways(
        self, verb: type[Offer[BattleState]], piece: Piece, given: Mapping[str, str] | None = None
    ) -> Iterator[Bound[BattleState]]:
        try:
            offer = open_offer(verb, self.view, self.seat, piece)
        except Refusal:
            return iter(())
        return completions(offer, given)
