"""Carrying, dropping and securing treasure. A carried token is off the board, named by an effect on its carrier."""

from rules.core.content.entries import Content
from rules.core.effects.moments import PickUp
from rules.core.geometry.space import Position
from rules.core.model.base import SeatId
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.events import TreasureHandled
from rules.frostgrave.figures import TREASURE, carried
from rules.frostgrave.moments import Dropped
from rules.frostgrave.rosters.warband import Record
from rules.frostgrave.state import Play, View

CARRYING = "carrying-treasure"
CENTRAL, DISTURBED = "central", "disturbed"
SECURED, LOST = "secured", "lost"


def make_token(content: Content, number: int, position: Position) -> Piece:
    name = content.word("frostgrave.numbered-treasure", number=number)
    return Piece(
        kind=TREASURE,
        name=name,
        label=content.word("frostgrave.treasure-label", number=number),
        position=position,
        radius=0.45,
        height=0.5,
    )


def extra_token(view: View, position: Position, *, central: bool = False) -> Piece:
    """A treasure token for the GM to place. Hidden ones are not counted, so that its number gives none away."""
    token = make_token(
        view.content, 1 + sum(p.kind == TREASURE and not p.seen_by for p in view.state.pieces.values()), position
    )
    token.set_status(CENTRAL, central)
    return token


def has_room(view: View, piece: Piece) -> bool:
    return len(carried(view, piece)) < view.value("burden", piece, 1)


def pick_up(play: Play, piece: Piece, token: Piece) -> None:
    play.emit(TreasureHandled(token=token.ref, how="taken", piece=piece.ref))
    token.position, token.last_move = None, None
    token.set_status(DISTURBED)
    play.add_effect(Effect(definition=CARRYING, source=token.id), piece, quiet=True)
    play.announce(PickUp(piece=piece, other=token))


def drop(play: Play, piece: Piece, token: Piece) -> None:
    let_go(piece, token.id)
    token.position = piece.position and play.board.beneath(piece.position)
    play.emit(TreasureHandled(token=token.ref, how="dropped", piece=piece.ref))
    play.announce(Dropped(piece=piece, other=token))


def drop_all(play: Play, piece: Piece) -> None:
    for token in carried(play, piece):
        drop(play, piece, token)


def secure(play: Play, token: Piece, seat: SeatId | None, by: Piece | None = None, face: int | None = None) -> None:
    """Take a token out of play as secured by a seat, or with no seat as lost."""
    how = SECURED if seat else LOST
    play.emit(TreasureHandled(token=token.ref, how=how, piece=by.ref if by else None, face=face))
    if by:
        let_go(by, token.id)
        play.state.credit(by.id, Record(treasure=int(seat is not None)))
    play.take_out(token, how)
    token.owner = seat


def let_go(piece: Piece, token_id: str | None) -> None:
    piece.effects = [each for each in piece.effects if (each.definition, each.source) != (CARRYING, token_id)]


def tokens_held_by(view: View, seat: SeatId) -> list[Piece]:
    """The tokens that a seat has secured or is carrying."""
    secured = [token for token in view.state.pieces.values() if token.out == SECURED and token.owner == seat]
    return secured + [token for piece in view.in_play() if piece.controller == seat for token in carried(view, piece)]
