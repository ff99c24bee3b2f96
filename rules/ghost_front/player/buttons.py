"""The buttons on a turn prompt."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.offers.binding import Bound
from rules.core.offers.intent import Intent, intend
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.offer import DONE, MOVE
from rules.core.state.pieces import Piece
from rules.ghost_front.player.sensible import choose
from rules.ghost_front.state import Mission

_PER_VERB = 2


def buttons(game: Game[Any], mission: Mission, seat: SeatId, ready: Sequence[Piece]) -> Iterator[Intent | Bound[Any]]:
    """The best action for each hunter, the most pressing first, and then that hunter's other choices."""
    best = choose(game, mission, seat, ready)
    lead = next(hunter for hunter in ready if hunter.handle == best.actor)
    yield best
    yield from (choose(game, mission, seat, [hunter]) for hunter in ready if hunter is not lead)
    for offer in open_offers(game, mission, seat, [lead]):
        if offer.button and offer.verb != DONE:
            ways = islice(completions(offer, paths=offer.verb == MOVE), _PER_VERB)
            yield from (bound if bound.checked else bound.intent for bound in ways)
    yield intend(DONE, lead)
