"""What autocomplete lists, as (label, value) pairs, and reading such a value back."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeAlias

from bot.service.session import Session
from renderers.actions import DETAIL, action_label, with_forecast
from rules.core.names import fold
from rules.core.offers.binding import Bound, actors_for, bind, find_verb, open_offer
from rules.core.offers.intent import Intent
from rules.core.offers.listing import completions, open_offers
from rules.core.offers.naming import typed_name
from rules.core.offers.offer import Offer
from rules.core.offers.parameters import Suggestion
from rules.core.orders.reading import read_action
from rules.core.refusals import Refusal

Pairs: TypeAlias = list[tuple[str, str]]

MOST = 25
FIGURE = "figure"
_MOST_TRIED = 400


def verb_intent(verb: str, options: Mapping[str, str]) -> Intent:
    """A verb command's options as an intent. A chosen suggestion may carry its figure, as in `Scout: Wraith`."""
    actor, texts = options.get(FIGURE, "").partition(DETAIL)[0].strip(), {}
    for name, text in options.items():
        named, colon, value = text.partition(DETAIL)[0].rpartition(":")
        if name != FIGURE and value.strip():
            texts[name] = value.strip()
            actor = actor or (named.strip() if colon else "")
    return Intent(verb=verb, actor=actor or None, arguments=texts)


def arguments(session: Session, verb: str, parameter: str, others: Mapping[str, str], typed: str) -> Pairs:
    intent = verb_intent(verb, {name: text for name, text in others.items() if name != parameter})
    offers = _offers(session, verb, intent.actor)
    share = max(2, MOST // max(1, len(offers)))
    found: dict[str, str] = {}
    for offer in offers:
        lead = f"{typed_name(offer.doer)}: " if offer.doer and len(offers) > 1 else ""
        ways = _ways(offer, parameter, dict(intent.arguments), typed, lead)
        for bound, shown in islice(ways, share):
            found.setdefault(lead + shown.text, with_forecast(session.words, lead + shown.label, bound.forecast()))
    return [(label, value) for value, label in found.items()]


def _ways(
    offer: Offer[Any], parameter: str, given: dict[str, str], typed: str, lead: str
) -> Iterator[tuple[Bound[Any], Suggestion]]:
    """One legal way to take the offer for each value that fits what was typed, the typed text itself first."""
    seen = set()
    exact = list(islice(completions(offer, given | {parameter: typed}, paths=True), 1)) if typed.strip() else []
    for bound in chain(exact, islice(completions(offer, given, vary=parameter), _MOST_TRIED)):
        shown = bound.shown(parameter)
        if shown and shown.label not in seen and (bound in exact or _fits(typed, lead + shown.label)):
            seen.add(shown.label)
            yield from ((walked, walked.shown(parameter) or shown) for walked in _walked(bound))


def figures(session: Session, verb: str, typed: str) -> Pairs:
    able = [offer.doer for offer in _offers(session, verb, None) if offer.doer and next(completions(offer), None)]
    return [(piece.name, typed_name(piece)) for piece in able if _fits(typed, f"{piece.name} {piece.label}")]


def actions(session: Session, typed: str) -> Pairs:
    """Answers to an open question, or else whole actions, each verb of each figure taking its turn in the list."""
    seat, view = session.seat, session.view()
    if question := session.referee.questions.get(seat):
        return [(label, choice) for choice, label in question.choices.items() if _fits(typed, label)]
    found: list[Bound[Any]] = []
    with suppress(Refusal):
        found.append(bind(session.game, view, seat, read_action(session.game, view, seat, typed)))
    offers = sorted(open_offers(session.game, view, seat), key=lambda offer: any(p.costly for p in offer.parameters()))
    fitting = [
        (bound for bound in islice(completions(offer), _MOST_TRIED) if _fits(typed, action_label(session.words, bound)))
        for offer in offers
    ]
    found += islice((walked for bound in _in_turn(fitting) for walked in _walked(bound)), MOST)
    labelled = {
        bound.order: with_forecast(session.words, action_label(session.words, bound), bound.forecast())
        for bound in found
    }
    return [(label, order) for order, label in labelled.items()]


def pieces(session: Session, typed: str) -> Pairs:
    view = session.view()
    shown = [piece for piece in view.in_play() if piece.group is None and _fits(typed, f"{piece.name} {piece.label}")]
    return [(f"{piece.name} ({piece.label})" if piece.label else piece.name, typed_name(piece)) for piece in shown]


def _offers(session: Session, verb: str, named: str | None) -> list[Offer[Any]]:
    seat, view = session.seat, session.view()
    kind = find_verb(session.game, verb)
    offers = []
    for actor in actors_for(session.game, view, seat, kind, named):
        with suppress(Refusal):
            offers.append(open_offer(kind, view, seat, actor))
    return offers


def _walked(bound: Bound[Any]) -> Iterable[Bound[Any]]:
    """The same action with its path found, so that it is known to be legal and how far it goes."""
    if all(parameter.name in bound.arguments for parameter, _ in bound.chosen):
        return [bound]
    return islice(completions(bound.offer, bound.intent.arguments, paths=True), 1)


def _in_turn(sources: list[Any]) -> Iterator[Bound[Any]]:
    while sources:
        firsts = [(source, next(source, None)) for source in sources]
        yield from (bound for _, bound in firsts if bound)
        sources = [source for source, bound in firsts if bound]


def _fits(typed: str, label: str) -> bool:
    words = fold(label).split()
    return all(any(word.startswith(part) for word in words) for part in fold(typed).split())
