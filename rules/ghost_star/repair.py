"""Making sense of the run again after a GM's edit."""

from rules.ghost_star.allocation import add_captain
from rules.ghost_star.cards import GATE
from rules.ghost_star.enemies import STRIKES, enemies
from rules.ghost_star.mind import take_stock
from rules.ghost_star.state import AT_THE_GATE, CAPTAIN, Run
from rules.ghost_star.upshots import unravel


def repair(context: Run) -> None:
    """A captain who has been deleted comes back with an empty mind, which ends the run."""
    state = context.state
    captain = state.pieces.get(CAPTAIN) or add_captain(context)
    captain.counters = {name: 0 if captain.out else max(0, value) for name, value in captain.counters.items()}
    state.sector = GATE if state.phase == AT_THE_GATE else max(1, min(state.sector, GATE))
    state.shields, state.unseen = max(0, state.shields), max(0, state.unseen)
    # A card in play is face up: the player cannot fight, or think with, what she cannot see.
    for piece in [captain, *enemies(context)]:
        piece.seen_by = None
        for effect in piece.effects:
            effect.seen_by = None
    take_stock(context)
    for enemy in enemies(context):
        if enemy.counters.get(STRIKES, 0) <= 0:
            unravel(context, enemy.id)
