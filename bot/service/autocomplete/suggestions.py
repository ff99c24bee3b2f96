"""What autocomplete lists, as (label, value) pairs, and reading such a value back."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, TypeAlias

from bot.service.autocomplete.candidates import MOST, Candidate, Pair, fits, shown_in_turn
from bot.service.autocomplete.seat_suggestions import SeatSuggestions
from bot.service.games.session import Session
from data.words import worded
from renderers.actions import DETAIL, action_label, figure_label, with_details, with_forecast
from rules.core.context.world import World
from rules.core.geometry.places import PLACE_WORDS
from rules.core.model.name_spans import masked
from rules.core.model.names import fold
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, actors_for, bind, find_verb, open_offer, own_piece
from rules.core.offers.intent import Intent
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import Suggestion
from rules.core.offers.source import Actor
from rules.core.orders.reading import read_action

Pairs: TypeAlias = list[Pair]

FIGURE = "figure"


def verb_intent(verb: str, options: Mapping[str, str]) -> Intent:
    """A verb command's options as an intent. A chosen suggestion may carry its figure, as in `Scout: Wraith`."""
    actor, texts = options.get(FIGURE, "").strip(), {}
    for name, text in options.items():
        colon = masked(text).rfind(":")
        named, value = text[: max(colon, 0)], text[colon + 1 :]
        if name != FIGURE and value.strip():
            texts[name] = value.strip()
            actor = actor or named.strip()
    return Intent(verb=verb, actor=actor or None, arguments=texts)


def choice_for(label: str, order: str, verb: str) -> Pair:
    """The label and value that suggest an order.

    A label that is not in an order's words needs a detail, or it would not be known for a label if it came back.
    """
    return (label if DETAIL in label or fold(label) == fold(order) else f"{label}{DETAIL}{verb}"), order


def arguments(cached: SeatSuggestions, verb: str, parameter: str, others: Mapping[str, str], typed: str) -> Pairs:
    """One legal way to take the verb for each value that fits what was typed, the typed text itself first."""
    intent = verb_intent(verb, {name: text for name, text in others.items() if name != parameter})
    offers, given = _offers(cached, verb, intent.actor), dict(intent.arguments)

    def lead(bound: Bound[Any]) -> str:
        return f"{typed_name(bound.offer.doer)}: " if bound.offer.doer and len(offers) > 1 else ""

    def describe(bound: Bound[Any]) -> Pair:
        shown = bound.shown(parameter) or Suggestion("", "")
        label = with_forecast(
            cached.session.words, with_details(lead(bound) + shown.label, shown.detail), bound.forecast()
        )
        return choice_for(label, lead(bound) + shown.text, verb)

    def candidates(ways: Iterable[Bound[Any]]) -> Iterator[Candidate]:
        seen = set()
        for bound in ways:
            if (shown := bound.shown(parameter)) and shown.label not in seen:
                seen.add(shown.label)
                yield Candidate(bound, f"{lead(bound)}{shown.label} {shown.detail}".strip(), describe)

    listed = cached.narrowed(
        (verb, parameter, intent.model_dump_json()),
        lambda: [candidates(completions(offer, given, vary=parameter)) for offer in offers],
        typed,
    )
    if not typed.strip() or any(_is_unfinished(typed, value) for _, value in listed):
        return _distinct(listed)
    as_typed = [islice(completions(offer, given | {parameter: typed}), 1) for offer in offers]
    return _distinct([*shown_in_turn(map(candidates, as_typed)), *listed])


def figures(cached: SeatSuggestions, verb: str, typed: str) -> Pairs:
    able = [offer.doer for offer in _offers(cached, verb, None) if offer.doer and next(completions(offer), None)]
    return [(figure_label(piece), typed_name(piece)) for piece in able if fits(typed, " ".join(piece.names()))]


def actions(cached: SeatSuggestions, typed: str) -> Pairs:
    """Answers to an open question, or else whole actions, each verb of each figure taking its turn in the list."""
    session, view = cached.session, cached.view
    game, seat, words = session.game, session.seat, session.words
    if question := session.referee.questions.get(seat):
        answers = [(worded(label), choice) for choice, label in question.choices.items()]
        return [(label, choice) for label, choice in answers if fits(typed, label)]

    def describe(bound: Bound[Any]) -> Pair:
        label = with_forecast(words, with_details(action_label(words, bound), *_roles(bound)), bound.forecast())
        return choice_for(label, bound.order, bound.offer.verb)

    def candidates(offer: Offer[Any]) -> Iterator[Candidate]:
        as_ordered = f"{offer.doer.role} {offer.doer.label} {offer.verb}" if offer.doer else offer.verb
        for each in completions(offer):
            yield Candidate(each, " ".join([action_label(words, each), as_ordered, *_roles(each)]), describe)

    def sources() -> Iterator[Iterator[Candidate]]:
        ahead = (offer for world, piece in cached.worlds_ahead for offer in open_offers(game, world, seat, [piece]))
        offers = [*open_offers(game, view, seat), *ahead]
        return map(candidates, sorted(offers, key=lambda offer: any(each.costly for each in offer.parameters())))

    as_typed = []
    with suppress(Refusal):
        as_typed.append(describe(bind(game, view, seat, read_action(game, view, seat, typed))))
    return _distinct([*as_typed, *cached.narrowed("actions", sources, typed)])


def pieces(session: Session, typed: str) -> Pairs:
    view = session.view()
    shown = [piece for piece in view.in_play() if piece.group is None and fits(typed, " ".join(piece.names()))]
    return [(with_details(figure_label(piece), piece.label), typed_name(piece)) for piece in shown]


def _roles(bound: Bound[Any]) -> list[str]:
    """What the named figures that an action is aimed at are."""
    return [shown.detail for _, shown in bound.described if shown.detail]


def _offers(cached: SeatSuggestions, verb: str, named: str | None) -> list[Offer[Any]]:
    session, seat, view = cached.session, cached.session.seat, cached.view
    kind = find_verb(session.game, view, verb)
    offers = []
    wanted = own_piece(view, seat, named).id if named and cached.worlds_ahead else None
    ahead: list[tuple[World[Any], Actor]] = [
        (world, piece) for world, piece in cached.worlds_ahead if wanted in (None, piece.id)
    ]
    for world, actor in ahead or [(view, actor) for actor in actors_for(session.game, view, seat, kind, named)]:
        with suppress(Refusal):
            offers.append(open_offer(kind, world, seat, actor))
    return offers


def _is_unfinished(typed: str, value: str) -> bool:
    """Whether the typed text is only the start of a value.

    `to` and `to Wra` are on their way to `to Wraith`. `to Thug` and `M1` mean something as they are.
    """
    begun, whole = fold(typed), fold(value.rpartition(":")[2])
    rest = whole[len(begun) :]
    return whole.startswith(begun) and (rest[:1].isalpha() or (bool(rest) and begun in PLACE_WORDS))


def _distinct(pairs: Pairs) -> Pairs:
    labels: dict[str, str] = {}
    for label, value in pairs:
        labels.setdefault(value, label)
    return [(label, value) for value, label in labels.items()][:MOST]
