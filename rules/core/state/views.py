"""The one filter for secrets. Everything shown to a person, or to an automatic player, starts from a view."""

from collections.abc import Iterator
from typing import TypeVar

from rules.core.model.base import SeatId, sees
from rules.core.state.effect import Effect
from rules.core.state.game_state import Deck, GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)

FACE_DOWN = "?"
HIDDEN_IDS = "hidden"
"""Hidden pieces are numbered apart, so that a gap in the public ids gives nothing away."""


def concealed(state: GameState, viewer: SeatId) -> set[tuple[str, ...]]:
    """A key for each thing that the viewer cannot see. When one goes missing, something was revealed."""
    return set(_concealed(state, viewer))


def _concealed(state: GameState, viewer: SeatId) -> Iterator[tuple[str, ...]]:
    yield from (("secret", key) for key, held in state.secrets.items() if viewer not in held.seen_by)
    yield from (("card", name, str(place)) for name, deck in state.decks.items() for place in range(len(deck.cards)))
    yield from (("effect", effect.definition) for effect in state.effects if not sees(viewer, effect.seen_by))
    for piece in state.pieces.values():
        if piece.seen_by is not None and viewer not in piece.seen_by:
            yield "piece", piece.id
        for effect in piece.effects:
            if effect.seen_by is not None and viewer not in effect.seen_by:
                yield "effect", piece.id, effect.definition


def view_of(state: S, viewer: SeatId) -> S:
    """The state as one viewer knows it. It shares all that is not hidden with the state, so never change a view."""
    if HIDDEN_IDS not in state.serials and not any(_concealed(state, viewer)):
        return state
    pieces = {key: _as_seen(piece, viewer) for key, piece in state.pieces.items() if sees(viewer, piece.seen_by)}
    return state.model_copy(
        update={
            "serials": {prefix: last for prefix, last in state.serials.items() if prefix != HIDDEN_IDS},
            "secrets": {key: held for key, held in state.secrets.items() if viewer in held.seen_by},
            "pieces": pieces,
            "effects": _visible(state.effects, viewer),
            "decks": {
                name: Deck(cards=[FACE_DOWN] * len(deck.cards), discards=deck.discards)
                for name, deck in state.decks.items()
            },
            "active": state.active if state.active in pieces else None,
        }
    )


def _as_seen(piece: Piece, viewer: SeatId) -> Piece:
    for effect in piece.effects:
        if effect.seen_by is not None and viewer not in effect.seen_by:
            seen = piece.copy()
            seen.effects = _visible(seen.effects, viewer)
            return seen
    return piece


def _visible(effects: list[Effect], viewer: SeatId) -> list[Effect]:
    return [effect for effect in effects if sees(viewer, effect.seen_by)]
