"""How a step says which players it is for."""

from typing import Annotated, TypeAlias

from rules.core.content.script import Some, Sort
from rules.core.effects.nodes import Reads, Selection
from rules.core.language.scopes import Looking
from rules.core.model.base import SeatId

EVERYONE, WINNERS = "everyone", "winners"
_SEATS = tuple(f"player-{number}" for number in range(1, 9))

APlayer: TypeAlias = Annotated[Selection | str, Reads(Sort.SELECTION, also=_SEATS)]
Players: TypeAlias = Some[Annotated[Selection | str, Reads(Sort.SELECTION, also=(EVERYONE, *_SEATS))]]
Payees: TypeAlias = Some[Annotated[Selection | str, Reads(Sort.SELECTION, also=(EVERYONE, WINNERS, *_SEATS))]]


def seats_of(scope: Looking, *players: Selection | str) -> tuple[SeatId, ...]:
    """In seat order: the players of some figures, `player-2` and the like, or `everyone`."""
    seats, found = scope.world.state.seats, set[SeatId | None]()
    for each in players:
        if isinstance(each, Selection):
            found.update(piece.controller for piece in each.select(scope))
        else:
            found.update(seat for word, seat in zip(_SEATS, seats, strict=False) if each in (word, EVERYONE))
    return tuple(seat for seat in seats if seat in found)
