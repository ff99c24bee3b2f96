"""The one filter for secrets. Everything shown to a person, or to an automatic player, starts from a view."""

from typing import TypeVar

from rules.core.model.base import SeatId, sees
from rules.core.state.effect import Effect
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)

FACE_DOWN = "?"
HIDDEN_IDS = "hidden"
"""Hidden pieces are numbered apart, so that a gap in the public ids gives nothing away."""


def working_copy(state: S) -> S:
    """A deep copy. Through JSON is the quickest way, and proves that the state can be stored."""
    copy = type(state).model_validate_json(state.model_dump_json(exclude={"board"}))
    copy.board = state.board
    for key, secret in state.secrets.items():
        copy.secrets[key].attachment = secret.attachment
    return copy


def concealed(state: GameState, viewer: SeatId) -> set[tuple[str, ...]]:
    """A key for each thing that the viewer cannot see. When one goes missing, something was revealed."""
    keys: set[tuple[str, ...]] = {("secret", key) for key, held in state.secrets.items() if viewer not in held.seen_by}
    keys |= {("card", name, str(place)) for name, deck in state.decks.items() for place in range(len(deck.cards))}
    keys |= {("effect", effect.definition) for effect in state.effects if not sees(viewer, effect.seen_by)}
    for piece in state.pieces.values():
        if not sees(viewer, piece.seen_by):
            keys.add(("piece", piece.id))
        for effect in piece.effects:
            if effect.seen_by is not None and viewer not in effect.seen_by:
                keys.add(("effect", piece.id, effect.definition))
    return keys


def view_of(state: S, viewer: SeatId) -> S:
    """The state as one viewer knows it. With nothing to hide this is the state itself, so never change a view."""
    if HIDDEN_IDS not in state.serials and not concealed(state, viewer):
        return state
    view = working_copy(state)
    view.serials.pop(HIDDEN_IDS, None)
    view.secrets = {key: held for key, held in view.secrets.items() if viewer in held.seen_by}
    view.pieces = {key: piece for key, piece in view.pieces.items() if sees(viewer, piece.seen_by)}
    view.effects = _visible(view.effects, viewer)
    for piece in view.pieces.values():
        piece.effects = _visible(piece.effects, viewer)
    for deck in view.decks.values():
        deck.cards = [FACE_DOWN] * len(deck.cards)
    if view.active not in view.pieces:
        view.active = None
    return view


def _visible(effects: list[Effect], viewer: SeatId) -> list[Effect]:
    return [effect for effect in effects if sees(viewer, effect.seen_by)]
