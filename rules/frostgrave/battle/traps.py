"""Springing a trap: choosing its victim and rolling for it."""

from rules.core.model.base import SeatId, sees
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question
from rules.frostgrave.battle.rolls import D20
from rules.frostgrave.events import TrapSprung
from rules.frostgrave.figures import WIZARD, carried, figures
from rules.frostgrave.moments import Invoked
from rules.frostgrave.state import Play
from rules.frostgrave.topics import SPRINGING


def choose_victim(play: Play, seat: SeatId) -> None:
    """Have a player who rolled a natural 1 for initiative spring a trap on any figure."""
    side = next((piece.side for piece in figures(play) if piece.owner == seat), None)
    visible = [piece for piece in figures(play) if sees(seat, piece.seen_by)]
    victims = sorted(visible, key=lambda piece: (piece.team == side, not carried(play, piece), piece.kind != WIZARD))
    if victims:
        choices = {piece.id: piece.name for piece in victims}
        spring(
            play, play.piece(play.ask(seat, Question(topic=SPRINGING.name, choices=choices, sensible=victims[0].id)))
        )


def spring(play: Play, victim: Piece, trap: str | None = None) -> None:
    trap = reveal(play, victim, trap)
    play.invoke(trap, Invoked(piece=victim, other=victim, entry=trap))


def reveal(play: Play, victim: Piece | None, trap: str | None) -> str:
    """Say which trap it is, rolling for one if none is named."""
    entry = play.content[trap] if trap else play.content.rolled("trap", play.roll("trap", D20))
    face = entry.roll[0] if entry.roll else 0
    play.emit(TrapSprung(target=victim.ref if victim else None, face=face, name=entry.name, text=entry.text))
    return entry.id
