"""The markers that a scenario's set-up lays."""

from collections.abc import Iterator

from rules.core.geometry.space import at
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.scenario import LURE, scenario
from rules.frostgrave.figures import SIGN
from rules.frostgrave.state import View

_RADIUS = 0.4


def lay_markers(view: View) -> Iterator[Piece]:
    board = view.board
    for marker in scenario(view).marker:
        name = marker.name or view.content[marker.what].name
        label = marker.label or name[: 2 if marker.lure else 1]
        for number, (across, down) in enumerate(marker.at, 1):
            piece = Piece(
                kind=SIGN,
                profile=marker.what,
                name=name if marker.lure else f"{name} {number}",
                label=label if marker.lure else f"{label}{number}",
                position=at(*board.clamp((across * board.width, down * board.depth), _RADIUS)),
                radius=_RADIUS,
                height=0,
                counters=dict(marker.counters),
            )
            if marker.lure:
                piece.set_status(LURE)
            yield piece
