"""Bringing on a scenario's pieces, its own creatures among them."""

from typing import Any

from rules.core.context.context import Context
from rules.core.edits.effects import check_bearer
from rules.core.edits.pieces import Arrival, bring_on
from rules.core.game.definition import Game
from rules.core.scenarios.creatures import find_trait
from rules.core.scenarios.scenario import Placement, Scenario
from rules.core.state.effect import Effect
from rules.core.state.pieces import REACH, Piece


def place(
    game: Game[Any], context: Context[Any], scenario: Scenario | None, placement: Placement, *, in_part: bool = False
) -> list[Piece]:
    """Bring on a placement's pieces. Those meant for a player who is not in the game are left out."""
    seats = context.state.seats
    if placement.player and placement.player > len(seats):
        return []
    own = scenario.own_creature(placement.what) if scenario else None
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
    """Give a piece these traits. Those that it already has stay as the game made them."""
    wanted = {entry.id: entry for entry in (find_trait(game, context, piece, name) for name in traits)}
    names = {entry.name for entry in wanted.values()}
    kept = [held for held in context.effects_on(piece) if held.entry.name in names]
    added = [entry for entry in wanted.values() if all(held.entry.id != entry.id for held in kept)]
    for entry in added:
        check_bearer(game, entry, piece)
    piece.effects = [*(held.effect for held in kept), *(Effect(definition=entry.id) for entry in added)]
