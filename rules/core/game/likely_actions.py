"""The few actions that deserve a button."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TypeVar

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.intent import Intent
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.offer import DONE
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)

_OTHER_ACTORS = 3
_PER_VERB = 2


def likely_actions(game: Game[S], world: World[S], seat: SeatId, most: int) -> list[Bound[S]]:
    """The actions for a seat's buttons: the automatic player's choice, its alternatives, and a way to pass."""
    own = game.likely(world, seat)
    found = _legal(game, world, seat, own) if own is not None else _general(game, world, seat)
    distinct = list({bound.order: bound for bound in found}.values())
    passes = [bound for bound in distinct[most:] if bound.offer.verb == DONE][:1]
    return distinct[: most - len(passes)] + passes


def _general(game: Game[S], world: World[S], seat: SeatId) -> Iterator[Bound[S]]:
    actors = game.actors(world, seat)
    best = next(_legal(game, world, seat, [game.choose(world, seat, actors, Random(0))]), None)
    lead = best.offer.doer if best else actors[0]
    if best:
        yield best
    others = [actor for actor in actors if actor is not lead][:_OTHER_ACTORS]
    yield from _legal(game, world, seat, (game.choose(world, seat, [actor], Random(0)) for actor in others))
    offers = [offer for offer in open_offers(game, world, seat, [lead]) if offer.button]
    for offer in sorted(offers, key=lambda offer: any(parameter.costly for parameter in offer.parameters())):
        yield from islice(completions(offer, paths=True), _PER_VERB)


def _legal(game: Game[S], world: World[S], seat: SeatId, ideas: Iterable[Intent | Bound[S]]) -> Iterator[Bound[S]]:
    for idea in ideas:
        with suppress(Refusal):
            yield idea if isinstance(idea, Bound) else bind(game, world, seat, idea)
