"""Binding an intent to a seat's view: which actor, which offer, which values, or why not."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from rules.core.context.world import World
from rules.core.geometry.place_refusals import PlaceOffBoard, UnreadablePlace
from rules.core.geometry.places import Route
from rules.core.model.base import SeatId
from rules.core.model.lazy import lazy
from rules.core.model.names import fold, unquoted
from rules.core.model.refusals import AmbiguousName, NearName, Reason, Refusal, UnknownName
from rules.core.offers.intent import Arguments, Intent
from rules.core.offers.keywords import ArgumentSplitter, keywords_of
from rules.core.offers.naming import called, find_candidate, refuse_if_all_gone, refuse_other_entry, typed_name
from rules.core.offers.offer import DONE, Forecast, Offer
from rules.core.offers.parameters import ChoiceParameter, NameParameter, Parameter, Suggestion
from rules.core.offers.refusals import (
    BadNumber,
    CannotActNow,
    Forbidden,
    GameOver,
    MissingArgument,
    NothingToChoose,
    NotOffered,
    NotYourFigure,
    NotYourTurn,
    PerhapsOneName,
    UnknownVerb,
    WhichFigure,
)
from rules.core.offers.source import Actor, OfferSource
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)

_EXAMPLES = 6
_MISREADINGS = (AmbiguousName, BadNumber, NearName, NothingToChoose, PlaceOffBoard, UnknownName, UnreadablePlace)
"""What comes of taking part of a name for a keyword."""


@dataclass(frozen=True, eq=False)
class Bound(Generic[S]):
    """A legal action. `chosen` holds each parameter that has a value, with the text that gave it."""

    offer: Offer[S]
    arguments: Arguments
    chosen: tuple[tuple[Parameter, str], ...] = ()

    @property
    def intent(self) -> Intent:
        """Exactly this action, with nothing left to defaults."""
        actor = self.offer.doer
        texts = {parameter.name: text for parameter, text in self.chosen}
        return Intent(verb=self.offer.verb, actor=actor.handle if actor else None, arguments=texts)

    @property
    def checked(self) -> bool:
        """Whether every argument has been checked. False for a listed move whose path has not been found yet."""
        return all(parameter.name in self.arguments for parameter, _ in self.chosen)

    @lazy
    def described(self) -> list[tuple[Parameter, Suggestion]]:
        values = self.arguments
        return [(each, each.describe(text, values.get(each.name), values)) for each, text in self.chosen if text]

    def shown(self, name: str) -> Suggestion | None:
        return next((shown for parameter, shown in self.described if parameter.name == name), None)

    def phrases(self) -> list[tuple[str, Suggestion]]:
        """Each argument, after the keyword that introduces it. The first parameter needs none."""
        places = self.offer.parameter_places
        return [
            (keywords_of(parameter, index)[0] if (index := places[parameter.name]) else "", shown)
            for parameter, shown in self.described
        ]

    @property
    def words(self) -> str:
        """The action as it is written in an order, without its actor."""
        parts = [part for keyword, shown in self.phrases() for part in (keyword, shown.text) if part]
        return " ".join([self.offer.written or self.offer.verb, *parts])

    @property
    def order(self) -> str:
        return f"{typed_name(self.offer.doer)}: {self.words}" if self.offer.doer else self.words

    def forecast(self) -> Forecast:
        if not self.checked:
            return Forecast()
        forecast = self.offer.forecast(self.arguments)
        if (route := self.arguments.first(Route)) and forecast.distance is None:
            return forecast.model_copy(update={"distance": route.path.length})
        return forecast

    def plus(self, parameter: Parameter, text: str, *, unchecked: bool = False) -> "Bound[S]":
        arguments = self.arguments
        if not unchecked:
            text = unquoted(text)
            arguments = arguments.plus(parameter.name, self._value(parameter, text))
        return Bound(self.offer, arguments, (*self.chosen, (parameter, text)))

    def _value(self, parameter: Parameter, text: str) -> object:
        """A parameter's checked value.

        A view remembers it, since whoever chose an action has usually just checked it.
        """
        offer, actor = self.offer, self.offer.doer
        imagined = actor is not None and offer.state.pieces.get(actor.id) is not actor
        if imagined or len(self.arguments) != len(self.chosen):
            return self._check(parameter, text)
        earlier = tuple((each.name, said) for each, said in self.chosen)
        key = type(offer), offer.seat, actor and actor.id, earlier, parameter.name, text
        return offer.world.remembered(key, partial(self._check, parameter, text))

    def _check(self, parameter: Parameter, text: str) -> object:
        value, content = parameter.check(text, self.arguments), self.offer.world.content
        if isinstance(parameter, ChoiceParameter) and value != text and (key := str(value)) in content:
            refuse_other_entry(content.of_kind(content[key].kind), text, content[key])
        return value


def actors_of(game: OfferSource[S], world: World[S], seat: SeatId) -> Sequence[Actor]:
    """`game.actors`, worked out once for a view."""
    return world.remembered(("actors", seat), lambda: tuple(game.actors(world, seat)))


def waiting_on(game: OfferSource[S], world: World[S]) -> tuple[SeatId, ...]:
    return () if world.state.outcome else tuple(seat for seat in world.state.seats if actors_of(game, world, seat))


def find_verb(game: OfferSource[S], world: World[S], text: str, *, for_actor: bool = True) -> type[Offer[S]]:
    """The verb that a word names. A figure and a seat may each have a verb of one name, such as `done`."""
    verbs = tuple(game.verbs_in(world))
    named = _verbs_by_name(verbs).get(fold(text))
    if not named:
        raise UnknownVerb(text[:40], tuple(dict.fromkeys(verb.verb for verb in verbs)))
    return min(named, key=lambda verb: verb.needs_actor != for_actor)


@lru_cache(maxsize=64)
def _verbs_by_name(verbs: tuple[type[Offer[Any]], ...]) -> dict[str, list[type[Offer[Any]]]]:
    """The verbs under each folded name or alias. A verb's own name comes before another's alias."""
    by_alias: dict[str, list[type[Offer[Any]]]] = {}
    by_name: dict[str, list[type[Offer[Any]]]] = {}
    for verb in verbs:
        by_name.setdefault(fold(verb.verb), []).append(verb)
        for alias in verb.aliases:
            by_alias.setdefault(fold(alias), []).append(verb)
    return by_alias | by_name


def open_offer(verb: type[Offer[S]], world: World[S], seat: SeatId, actor: Actor) -> Offer[S]:
    """The offer, if nothing but its arguments could stand in its way."""
    if actor and verb.verb != DONE and (held := world.forbidder(verb.verb, actor)):
        raise Forbidden(actor.name, verb.verb, held.name)
    offer = verb(world, seat, actor)
    offer.check()
    return offer


def bind(game: OfferSource[S], world: World[S], seat: SeatId, intent: Intent) -> Bound[S]:
    """The legal action that an intent means, or a refusal.

    With no actor named, it is the one in mid-activation, or the only one who can do it.
    """
    for_actor = intent.actor is not None or None not in actors_of(game, world, seat)
    verb = find_verb(game, world, intent.verb, for_actor=for_actor)
    try:
        return _bind_as(verb, game, world, seat, intent)
    except Refusal:
        # A scenario's `drink` must not stop a figure from drinking its potion.
        is_shadowing = intent.words and verb not in game.verbs
        for usual in _verbs_by_name(tuple(game.verbs)).get(fold(intent.verb), ()) if is_shadowing else ():
            with suppress(Refusal):
                return _bind_as(usual, game, world, seat, intent)
        raise


def _bind_as(verb: type[Offer[S]], game: OfferSource[S], world: World[S], seat: SeatId, intent: Intent) -> Bound[S]:
    bound, refusals = [], []
    for actor in actors_for(game, world, seat, verb, intent.actor):
        try:
            bound.append(_fill(open_offer(verb, world, seat, actor), intent))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if actor and actor.id == world.state.active:
            return bound[-1]
    if len(bound) > 1:
        raise WhichFigure(verb.verb, tuple(each.offer.actor.name for each in bound))
    if not bound:
        raise min(
            refusals, key=lambda refusal: (not isinstance(refusal, MissingArgument), getattr(refusal, "distance", 0))
        )
    return bound[0]


def actors_for(
    game: OfferSource[S], world: World[S], seat: SeatId, verb: type[Offer[S]], named: str | None
) -> list[Actor]:
    """Who might use a verb, the active piece first."""
    if world.state.outcome:
        raise GameOver
    actors = actors_of(game, world, seat)
    if not actors:
        raise NotYourTurn(waiting_on(game, world))
    if verb.deploys and seat in world.state.awaited:
        actors = world.commanded_by(seat)
    if named and verb.needs_actor:
        return [ready_actor(world, seat, actors, named)]
    fitting = [actor for actor in actors if (actor is not None) == verb.needs_actor]
    if not fitting:
        raise NotOffered(verb.verb, tuple(each.verb for each in game.verbs if each.needs_actor != verb.needs_actor))
    return sorted(fitting, key=lambda actor: actor is None or actor.id != world.state.active)


def own_piece(world: World[Any], seat: SeatId, text: str) -> Piece:
    """One of a seat's pieces, or the one that takes orders for it."""
    text = unquoted(text)
    ever_own = called(text, [p for p in world.pieces() if (p.owner if p.out else p.controller) == seat and not p.group])
    refuse_if_all_gone(ever_own or world.named(text), world)
    commanders = [piece for piece in world.in_play() if piece.group is None]
    own = [piece for piece in commanders if piece.controller == seat]
    exact = [piece for piece in commanders if piece.handle == text] or called(text, own)
    piece = find_candidate(text, exact or called(text, commanders) or own or commanders, world)
    if piece.controller != seat:
        raise NotYourFigure(piece.name, piece.controller, tuple(each.name for each in own))
    return piece


def ready_actor(world: World[Any], seat: SeatId, actors: Sequence[Actor], text: str) -> Piece:
    ready = [actor for actor in actors if actor]
    piece = next((actor for actor in ready if actor.handle == text), None) or own_piece(world, seat, text)
    if all(piece.id != actor.id for actor in ready):
        busy = next((actor for actor in ready if actor.id == world.state.active), None)
        raise CannotActNow(piece.name, tuple(actor.name for actor in ready), busy.name if busy else None)
    return piece


def _fill(offer: Offer[S], intent: Intent) -> Bound[S]:
    parameters = offer.parameters()
    splitter, start = ArgumentSplitter(offer, parameters, intent), Bound(offer, Arguments())
    try:
        return complete(start, parameters, splitter.likeliest())
    except _MISREADINGS as first:
        refusal = first
    names_first = isinstance(parameters[0], NameParameter)
    for other in splitter.others():
        try:
            return complete(start, parameters, other)
        except _MISREADINGS as later:
            # In `add Man at Arms at Z99` the fault is the square.
            if isinstance(refusal, UnknownName) and (names_first or isinstance(later, PlaceOffBoard)):
                refusal = later
    if isinstance(refusal, UnknownName) and names_first and intent.words:
        raise PerhapsOneName(Reason.of(refusal), offer.verb)
    raise refusal


def complete(bound: Bound[S], parameters: Sequence[Parameter], texts: dict[str, str]) -> Bound[S]:
    """Bind the remaining parameters, taking for each one left out its only, or automatic, legal value."""
    if not parameters:
        return bound
    parameter, rest = parameters[0], parameters[1:]
    if texts.get(parameter.name):
        return complete(bound.plus(parameter, texts[parameter.name]), rest, texts)
    if parameter.optional:
        return complete(bound, rest, texts)
    suggestions = parameter.suggest(bound.arguments)
    if parameter.costly and not parameter.automatic:
        raise MissingArgument(bound.offer.verb, parameter.name, tuple(each.label for each in suggestions[:_EXAMPLES]))
    return _default(bound, parameter, suggestions, rest, texts)


def _default(
    bound: Bound[S],
    parameter: Parameter,
    suggestions: Sequence[Suggestion],
    rest: Sequence[Parameter],
    texts: dict[str, str],
) -> Bound[S]:
    legal: dict[Suggestion, Bound[S] | MissingArgument] = {}
    refusals: list[Refusal] = []
    for suggestion in suggestions:
        try:
            legal[suggestion] = complete(bound.plus(parameter, suggestion.text), rest, texts)
        except MissingArgument as missing:
            legal[suggestion] = missing
        except Refusal as refusal:
            refusals.append(refusal)
        if len(legal) >= (1 if parameter.automatic else _EXAMPLES):
            break
    if not legal:
        raise refusals[0] if refusals else NothingToChoose(parameter.name)
    if len(legal) > 1:
        raise MissingArgument(bound.offer.verb, parameter.name, tuple(suggestion.label for suggestion in legal))
    (only,) = legal.values()
    if isinstance(only, MissingArgument):
        raise only
    return only
