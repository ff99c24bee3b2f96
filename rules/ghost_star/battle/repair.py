"""Repairing the run after a GM's edit."""

from rules.ghost_star.battle.card_effects import unravel
from rules.ghost_star.battle.enemies import STRIKES, enemies
from rules.ghost_star.battle.mind import add_captain, check_empty_traits
from rules.ghost_star.profiles import GATE
from rules.ghost_star.refusals import CardsLieFaceUp, PastTheGate
from rules.ghost_star.state import AT_THE_GATE, CAPTAIN, Run


def repair(context: Run) -> None:
    """Repair the run. A captain who has been deleted comes back with an empty mind, which ends the run."""
    state = context.state
    captain = state.pieces.get(CAPTAIN) or add_captain(context)
    if captain.out:
        captain.counters = dict.fromkeys(captain.counters, 0)
    if state.phase == AT_THE_GATE and state.sector != GATE:
        raise PastTheGate
    # The player cannot fight, or think with, what she cannot see.
    if any(each.seen_by or any(effect.seen_by for effect in each.effects) for each in (captain, *enemies(context))):
        raise CardsLieFaceUp
    check_empty_traits(context)
    for enemy in enemies(context):
        if enemy.counters.get(STRIKES, 0) <= 0:
            unravel(context, enemy.id)
