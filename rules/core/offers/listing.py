"""Everything that a seat may do now, for menus, buttons and the fuzzer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from rules.core.context.world import World
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, open_offer
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import Parameter
from rules.core.offers.source import Actor, OfferSource
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)


def open_offers(
    game: OfferSource[S], world: World[S], seat: SeatId, actors: Sequence[Actor] | None = None
) -> Iterator[Offer[S]]:
    """Offers that pass their own check. Some may still have no legal arguments."""
    if world.state.outcome:
        return
    for actor in game.actors(world, seat) if actors is None else actors:
        for verb in game.verbs_in(world):
            if verb.needs_actor == (actor is not None):
                with suppress(Refusal):
                    yield open_offer(verb, world, seat, actor)


def offers(
    game: OfferSource[S], world: World[S], seat: SeatId, actors: Sequence[Actor] | None = None
) -> list[Offer[S]]:
    """Offers with at least one legal way to take them."""
    return [offer for offer in open_offers(game, world, seat, actors) if next(completions(offer), None)]


def completions(
    offer: Offer[S], given: Mapping[str, str] | None = None, *, vary: str | None = None, paths: bool = False
) -> Iterator[Bound[S]]:
    """Legal ways to take an offer, best first, keeping the `given` texts.

    Automatic and optional parameters keep their default unless they are the one to `vary`. Without `paths`, a route
    with only defaults after it is suggested but not walked, since finding paths is most of the cost of a listing.
    """
    return _extend(Bound(offer, Arguments()), offer.parameters(), given or {}, vary, paths)


def _extend(
    bound: Bound[S], parameters: Sequence[Parameter], given: Mapping[str, str], vary: str | None, paths: bool
) -> Iterator[Bound[S]]:
    if not parameters:
        yield bound
        return
    parameter, rest = parameters[0], parameters[1:]
    varied = parameter.name == vary
    settles = parameter.automatic and not varied
    if parameter.name in given:
        texts = [given[parameter.name]]
    elif parameter.optional and not varied:
        yield from _extend(bound, rest, given, vary, paths)
        return
    else:
        texts = [suggestion.text for suggestion in parameter.suggest(bound.arguments)]
    if parameter.costly and not paths and all(_left_to_default(each, given, vary) for each in rest):
        yield from (bound.plus(parameter, text, unchecked=True) for text in texts[: 1 if settles else None])
        return
    for text in texts:
        try:
            further = bound.plus(parameter, text)
        except Refusal:
            continue
        found = False
        for each in _extend(further, rest, given, vary, paths):
            found = True
            yield each
        if found and settles:
            return


def _left_to_default(parameter: Parameter, given: Mapping[str, str], vary: str | None) -> bool:
    return (parameter.optional or parameter.automatic) and parameter.name not in (*given, vary)


def sample(offer: Offer[S], rng: Random) -> Intent:
    """A random way to take an offer, reaching beyond the suggestions. Raises a refusal if it hits an illegal value."""
    bound = Bound(offer, Arguments())
    for parameter in offer.parameters():
        if not (parameter.optional and rng.random() < 0.5):
            bound = bound.plus(parameter, parameter.sample(bound.arguments, rng))
    return bound.intent
