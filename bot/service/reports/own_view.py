"""My view: a player's figures, what threatens each and what each can reach."""

from typing import Any, NamedTuple

from bot.service.games.session import Session
from rules.core.context.world import World
from rules.core.game.measuring import threats_at
from rules.core.state.pieces import Piece


class Outlook(NamedTuple):
    """One figure's next turn: the enemies that it is fighting, that could get at it, and that it could get at."""

    piece: Piece
    fighting: list[Piece]
    chargers: list[Piece]
    shooters: list[Piece]
    can_charge: list[Piece]
    can_shoot: list[Piece]


def outlook_lines(session: Session) -> list[str]:
    view, game = session.view(), session.game
    if view.state.board is None:
        return []
    figures = {piece.name: piece for piece in view.on_board() if piece.team and piece.group is None}
    threats = {name: threats_at(game, view, piece, piece.body) for name, piece in figures.items()}

    def outlook(piece: Piece) -> Outlook:
        fighting, own = [*game.melee(view, piece)], threats[piece.name]
        others = {name: each for name, each in figures.items() if each not in fighting}
        return Outlook(
            piece,
            fighting,
            [others[name] for name in own.chargers if name in others],
            [others[name] for name in own.shooters if name in others],
            [each for name, each in others.items() if piece.name in threats[name].chargers],
            [each for name, each in others.items() if piece.name in threats[name].shooters],
        )

    own = [piece for piece in view.commanded_by(session.seat) if piece.name in threats]
    return [session.say("outlook", view, outlook(piece)) for piece in own] + _lost(session, view)


def _lost(session: Session, view: World[Any]) -> list[str]:
    gone = [piece for piece in view.pieces() if piece.out and piece.team and piece.owner == session.seat]
    return [session.say("out_of_play", gone)] if gone else []
