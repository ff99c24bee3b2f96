"""Short labels for actions, as buttons, menus and autocomplete show them."""

from functools import lru_cache
from typing import Any

from renderers.markdown import plain
from renderers.text import Wording
from rules.core.offers.binding import Bound
from rules.core.offers.offer import MOVE, Forecast
from rules.core.state.pieces import Piece

DETAIL = " · "
"""Separates what a label names from its details, such as an action from its distance and chance."""
WARNING = "⚠ "


@lru_cache(maxsize=512)
def verb_label(words: Wording, verb: str) -> str:
    return plain(words.say_or(f"verb_{verb}", verb.replace("-", " ").capitalize()))


def action_label(words: Wording, bound: Bound[Any], *, actor: bool = True) -> str:
    """An action's label, such as `Scout: Hit Wraith with Carbine`."""
    parts = [verb_label(words, bound.offer.verb)]
    parts += [part for keyword, shown in bound.phrases() for part in (keyword, shown.label) if part]
    if bound.offer.verb == MOVE and parts[1:] and parts[1].startswith("cover "):
        parts.insert(1, "to")
    doer = bound.offer.doer
    return (f"{doer.name}: " if doer and actor else "") + " ".join(parts)


def figure_label(piece: Piece) -> str:
    """A figure as a list shows it, such as `Wat · Thug 2`."""
    return with_details(piece.name, piece.role)


def with_details(label: str, *details: str) -> str:
    return DETAIL.join(filter(None, (label, *details)))


def with_forecast(words: Wording, label: str, forecast: Forecast) -> str:
    """A label with its forecast, such as `Scout: Hit Wraith · 7" · 67%`."""
    return with_details(label, plain(words.say("forecast", forecast)))


def button_label(words: Wording, label: str, forecast: Forecast) -> str:
    """As `with_forecast`, with any warning sign first."""
    if not forecast.caution:
        return with_forecast(words, label, forecast)
    safe = with_forecast(words, label, forecast.model_copy(update={"caution": None}))
    return f"{WARNING}{safe}{DETAIL}{plain(words.say('caution', forecast.caution))}"
