"""Telling apart the figures of different rosters that came with the same name."""

from collections.abc import Mapping
from typing import Any

from rules.core.context.world import World
from rules.core.model.base import SeatId
from rules.core.model.names import MAX_NAME, fold
from rules.core.state.pieces import Piece

_LEAST_OF_A_ROSTERS_NAME = 20


def qualify_namesakes(world: World[Any], newcomer: Piece, rosters: Mapping[SeatId, str]) -> None:
    """If a rival has the name of a piece that is about to be added, call each after its roster: Maud of Hedge Court.

    `rosters` are the names of those that the seats play. Neither keeps the plain name, so that seating decides nothing.
    """
    wanted = fold(newcomer.name)
    others = [piece for piece in world.in_play() if piece.owner in rosters and piece.owner != newcomer.owner]
    rivals = [piece for piece in others if wanted in map(fold, (piece.name, *piece.also_called))]
    for piece in (*rivals, newcomer) if rivals and newcomer.owner in rosters else ():
        if fold(piece.name) == wanted:
            name, roster = piece.name[: MAX_NAME - _LEAST_OF_A_ROSTERS_NAME], rosters[piece.owner or ""]
            piece.rename(world.content.word("core.name-of-roster", name=name, roster=roster)[:MAX_NAME].strip())
