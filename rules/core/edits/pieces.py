"""Placing, moving, removing, hiding and revealing figures and tokens."""

from typing import Any

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.edits.gm_view import announce, find_in_gm_view, gm_piece, gm_view, hidden_from_others, with_followers
from rules.core.edits.notices import (
    AlreadyHidden,
    CannotBeGiven,
    ComesIntoView,
    GmHid,
    GmMoved,
    GmPlaced,
    GmRemoved,
    NotHidden,
    ReachNeedsMarker,
)
from rules.core.edits.placeable import find_placeable
from rules.core.edits.placing import MARKER, initials, named_place, room_for
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.geometry.space import Position, at
from rules.core.model.base import Frozen, Number, SeatId, whole
from rules.core.model.names import clean_name, unquoted
from rules.core.state.pieces import REACH, Piece

MAX_AT_ONCE = 20


class Arrival(Frozen):
    """Pieces to bring on. `what` names a `Placeable`; `stats` replace its own."""

    what: str
    at: str
    name: str = ""
    count: int = Field(default=1, ge=1, le=MAX_AT_ONCE)
    hidden: bool = False
    owner: SeatId | None = None
    stats: dict[str, Number] = Field(default_factory=dict)


def check_arrival(piece: Piece, owner: SeatId | None, reach: Number) -> None:
    """Refuse an arrival whose owner or reach would be lost on the piece that was made."""
    if owner and piece.owner != owner:
        raise CannotBeGiven(piece.name)
    if reach and piece.kind != MARKER:
        raise ReachNeedsMarker(piece.name)


def bring_on(game: Game[Any], context: Context[Any], arrival: Arrival, *, in_part: bool = False) -> list[Piece]:
    """Adds the pieces, as near to the place as there is room, and does not report them.

    Past the limit on pieces it is refused or, with `in_part`, the channel is told how many are left out.
    """
    what = find_placeable(game, context.content, arrival.what)
    wanted = named_place(gm_view(game, context), arrival.at)
    for stat, value in arrival.stats.items():
        game.vocabulary.stat_range(stat).check(stat, value)
    each = game.pieces_in(context, what.entry) if what.entry else 1
    count = min(arrival.count, context.spare_pieces // each) if in_part else arrival.count
    context.require_room(count * each)
    if count < arrival.count:
        context.leave_out(clean_name(unquoted(arrival.name)) or what.name, arrival.count - count)
    pieces = []
    for _ in range(count):
        piece = what.make(game, context, wanted, arrival.owner)
        check_arrival(piece, arrival.owner, arrival.stats.get(REACH, 0))
        if name := clean_name(unquoted(arrival.name)):
            piece.name, piece.label = name, initials(name)
        for stat, value in arrival.stats.items():
            piece.stats[stat] = whole(value)
            if stat in piece.counters:
                piece.counters[stat] = int(value)
        if arrival.hidden:
            piece.seen_by = hidden_from_others(piece)
        piece.position = room_for(context, piece, wanted)
        pieces.append(context.add(piece))
    return pieces


def reveal(context: Context[Any], piece: Piece) -> None:
    for each in with_followers(context, piece):
        each.seen_by, each.last_move = None, None
        context.distinguish(each)
    context.emit(ComesIntoView(piece=piece.ref, square=square_of(context, piece) if piece.position else None))


def shift(context: Context[Any], pieces: list[Piece], wanted: Position) -> None:
    """Put the first piece down at a place. The others keep their formation round it, as far as there is room."""
    context.require_room(sum(piece.out is not None for piece in pieces))
    starts = [piece.position or wanted for piece in pieces]
    for piece in pieces:
        piece.position = None
    for piece, was in zip(pieces, starts, strict=True):
        x, y = context.board.clamp((wanted.x + was.x - starts[0].x, wanted.y + was.y - starts[0].y))
        spot = wanted if piece is pieces[0] else at(x, y, wanted.z, wanted.surface)
        piece.position = room_for(context, piece, spot, None if piece is pieces[0] else wanted.point)
        piece.out, piece.last_move = None, None


def square_of(world: World[Any], piece: Piece) -> str:
    return world.board.square_name(piece.body.position.point)


class PlacePieces(Edit, tag="core.place_pieces"):
    arrival: Arrival

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        pieces = bring_on(game, context, self.arrival)
        refs = tuple(piece.ref for piece in pieces)
        announce(context, GmPlaced(pieces=refs, square=square_of(context, pieces[0]), owner=pieces[0].owner))


class MovePiece(Edit, tag="core.move_piece"):
    """Moves a piece. It also brings back one that has left play."""

    piece: str
    to: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece, view = gm_piece(game, context, self.piece), gm_view(game, context)
        shift(context, with_followers(context, piece), named_place(view, self.to, view.piece(piece.id)))
        context.distinguish(piece)
        announce(context, GmMoved(piece=piece.ref, square=square_of(context, piece)))


class RemovePiece(Edit, tag="core.remove_piece"):
    piece: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = gm_piece(game, context, self.piece)
        announce(context, GmRemoved(piece=piece.ref))
        context.delete(piece)


class HidePiece(Edit, tag="core.hide_piece"):
    piece: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = gm_piece(game, context, self.piece)
        if piece.seen_by is not None:
            raise AlreadyHidden(piece.name)
        for each in with_followers(context, piece):
            each.seen_by = hidden_from_others(each)
        announce(context, GmHid(piece=piece.ref))


class RevealPiece(Edit, tag="core.reveal_piece"):
    piece: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = find_in_gm_view(game, context, self.piece)
        if piece.seen_by is None:
            raise NotHidden(piece.name)
        reveal(context, piece)
