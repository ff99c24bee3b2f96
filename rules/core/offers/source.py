"""The part of a game that offers come from: its verbs, and who can act."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeAlias, TypeVar

from rules.core.context.world import World
from rules.core.model.base import SeatId
from rules.core.offers.offer import Offer
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)

Actor: TypeAlias = Piece | None
"""Who acts: one of a seat's pieces, or None for the seat itself."""


class OfferSource(ABC, Generic[S]):
    verbs: Sequence[type[Offer[S]]] = ()

    @abstractmethod
    def actors(self, world: World[S], seat: SeatId) -> Sequence[Actor]:
        """Who can act for a seat now. The game waits on every seat that has any."""
