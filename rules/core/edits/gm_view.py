"""What every edit needs: the GM's view of the game, and a way to announce a change."""

from collections.abc import Collection
from typing import Any, TypeVar

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.model.base import GM, Audience, PieceId
from rules.core.offers.naming import find_candidate, find_piece
from rules.core.state.copies import working_copy
from rules.core.state.events import Event
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)


def seen_by_gm(game: Game[S], state: S, unseen: Collection[PieceId]) -> S:
    """The state as the GM sees it.

    `unseen` are hidden pieces that this GM may not know of, since they play against their owners.
    """
    if unseen:
        state = working_copy(state)
        for key in state.pieces.keys() & unseen:
            state.pieces[key].seen_by = ()
    return game.view(state, GM)


def gm_view(game: Game[Any], context: Context[Any]) -> World[Any]:
    return game.world(seen_by_gm(game, context.state, context.unseen_by_gm), context.content)


def find_in_gm_view(game: Game[Any], context: Context[Any], text: str, *kinds: str) -> Piece:
    """Find a piece in the GM's view, so that neither a match nor a refusal gives away a player's secret.

    With `kinds`, it must be one of those and in play.
    """
    view = gm_view(game, context)
    found = find_candidate(text, view.in_play(*kinds), view) if kinds else find_piece(text, view.state.pieces.values())
    return context.piece(found.id)


def gm_piece(game: Game[Any], context: Context[Any], text: str, *kinds: str) -> Piece:
    """The piece that an edit changes. If it is hidden, so is everything that follows from the edit."""
    piece = find_in_gm_view(game, context, text, *kinds)
    context.keep_secret(piece.seen_by)
    return piece


def announce(context: Context[Any], event: Event, to: Audience = None) -> None:
    """Report an edit.

    The channel always hears that the GM has acted, but hears the detail only if none of it is hidden.
    """
    for audience in (to, *(ref.seen_by for ref in event.refs())):
        context.keep_secret(audience)
    context.emit(event)


def hidden_from_others(piece: Piece) -> Audience:
    return (GM, piece.owner) if piece.owner else (GM,)


def leader_of(world: World[Any], piece: Piece) -> Piece:
    return world.piece(piece.group) if piece.group and piece.group in world.state.pieces else piece


def with_followers(world: World[Any], piece: Piece) -> list[Piece]:
    """A piece with the rest of its unit, which moves, hides and changes hands as one."""
    return [piece, *(other for other in world.in_play() if other.group == piece.id)]
