"""Putting right whatever follows from a GM's edit."""

from rules.core.geometry.space import at
from rules.frostgrave.battle import activation
from rules.frostgrave.battle.damage import remove
from rules.frostgrave.battle.treasure import CARRYING, let_go
from rules.frostgrave.figures import TREASURE, carried, figures, health
from rules.frostgrave.state import Play


def reconcile(play: Play) -> None:
    for piece in figures(play):
        if health(piece) <= 0:
            remove(play, piece)
    _sort_out_treasure(play)
    on_board = {piece.id for piece in figures(play)}
    play.state.activations = {key: each for key, each in play.state.activations.items() if key in on_board}
    tidy_activations(play)


def tidy_activations(play: Play) -> None:
    """End any activation that has nothing left in it."""
    for piece in [play.piece(key) for key in play.state.activations if key in play.state.pieces]:
        if piece.controller not in play.state.slots or activation.is_spent(play, piece):
            activation.end(play, piece)


def _sort_out_treasure(play: Play) -> None:
    """Repair carried treasure.

    A token that was moved or deleted leaves its carrier; one whose carrier has gone lands in the middle.
    """
    off_board = {token.id for token in play.in_play(TREASURE) if token.position is None}
    for piece in play.state.pieces.values():
        for effect in list(piece.effects):
            if effect.definition == CARRYING and (piece.out or effect.source not in off_board):
                let_go(piece, effect.source)
    held = {token.id for piece in play.in_play() for token in carried(play, piece)}
    for orphan in off_board - held:
        play.piece(orphan).position = at(play.board.width / 2, play.board.depth / 2)
