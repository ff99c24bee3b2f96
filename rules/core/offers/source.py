"""The part of a game that offers come from: its verbs, and who can act."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeAlias, TypeVar

from rules.core.context.world import World
from rules.core.model.base import SeatId
from rules.core.offers.offer import Offer
from rules.core.offers.rule_offers import RuleOffer, offered_verbs
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)

Actor: TypeAlias = Piece | None
"""Who acts: one of a seat's pieces, or None for the seat itself."""


class OfferSource(ABC, Generic[S]):
    verbs: Sequence[type[Offer[S]]] = ()
    offered: type[RuleOffer[S]] | None = None
    """How a figure pays for an action that a rule offers."""

    def verbs_in(self, world: World[S]) -> Sequence[type[Offer[S]]]:
        """Its own verbs, and those that the rules in play offer."""
        made_up = offered_verbs(self.offered, world) if self.offered and world.state.effects else ()
        return (*self.verbs, *made_up) if made_up else self.verbs

    @abstractmethod
    def actors(self, world: World[S], seat: SeatId) -> Sequence[Actor]:
        """Who can act for a seat now. The game waits on every seat that has any."""
