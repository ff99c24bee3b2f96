"""Applying a mutation that is new to a game."""

from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.figures import MUTATION, figures, full_health, health
from rules.frostgrave.moments import Grown
from rules.frostgrave.state import Play

_GROWN = "grown"


def apply_new_mutations(play: Play) -> None:
    """Apply each mutation that is new to this game: it changes its bearer's Health, and hears `Grown`."""
    for piece in figures(play):
        for held in play.effects_on(piece):
            if held.entry.kind == MUTATION and _GROWN not in held.effect.memory:
                held.effect.memory[_GROWN] = True
                _resize(play, piece, held.effect)
                play.invoke(held.entry.id, Grown(piece=piece), held.effect)


def _resize(play: Play, piece: Piece, mutation: Effect) -> None:
    """Move a figure's Health with its maximum, though a mutation alone never fells it."""
    now, effects = full_health(play, piece), piece.effects
    piece.effects = [effect for effect in effects if effect is not mutation]
    change = now - full_health(play, piece)
    piece.effects = effects
    piece.counters["health"] = max(1, min(now, health(piece) + change)) if change else health(piece)
