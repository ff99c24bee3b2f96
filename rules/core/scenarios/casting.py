"""Bringing on a scenario's pieces, its own creatures among them."""

from typing import Any

from rules.core.context import Context
from rules.core.edits.effects import check_bearer, find_effect
from rules.core.edits.pieces import REACH, Arrival, bring_on
from rules.core.effects.instance import Effect
from rules.core.game import Game
from rules.core.names import fold
from rules.core.pieces import Piece
from rules.core.scenarios.scenario import Placement, Scenario


def place(
    game: Game[Any], context: Context[Any], scenario: Scenario, placement: Placement, *, in_part: bool = False
) -> list[Piece]:
    """Pieces meant for a player who is not at the table are left out."""
    seats = context.state.seats
    if placement.player and placement.player > len(seats):
        return []
    own = scenario.own_creature(placement.what)
    arrival = Arrival(
        what=own.base if own else placement.what,
        at=placement.at,
        name=placement.name or (own.name if own else ""),
        count=placement.count,
        hidden=placement.hidden,
        owner=seats[placement.player - 1] if placement.player else None,
        stats=(own.stats if own else {}) | ({REACH: placement.reach} if placement.reach else {}),
    )
    pieces = bring_on(game, context, arrival, in_part=in_part)
    if own and own.traits is not None:
        for piece in pieces:
            _give_traits(game, context, piece, own.traits)
    return pieces


def _give_traits(game: Game[Any], context: Context[Any], piece: Piece, traits: tuple[str, ...]) -> None:
    """Those that it already has stay as the game made them."""
    wanted = {fold(name): name for name in traits}
    kept = [held for held in context.effects_on(piece) if fold(held.entry.name) in wanted]
    present = {fold(held.entry.name) for held in kept}
    added = [Effect(definition=find_effect(context, name).id) for key, name in wanted.items() if key not in present]
    for effect in added:
        check_bearer(game, context.content[effect.definition], piece)
    piece.effects = [*(held.effect for held in kept), *added]
