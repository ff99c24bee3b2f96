"""Where treasure tokens start."""

import math
from random import Random

from rules.core.content.entries import Content
from rules.core.geometry.space import Point, Position, at, at_least, offset, within
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.scenario import amount_of, scenario
from rules.frostgrave.battle.treasure import CENTRAL, make_token
from rules.frostgrave.figures import TREASURE
from rules.frostgrave.refusals import BadSpot
from rules.frostgrave.scenario_setup import MOST_TOKENS
from rules.frostgrave.setup.edges import BEARINGS
from rules.frostgrave.setup.plots import FULL_SIDE
from rules.frostgrave.state import View

PLACER, INNER = "placer", "inner"
"""Counters on a token: the number of the seat that may move it at set-up, and whether it stays near the centre."""

_NEAR_CENTRE, _FROM_EDGES, _APART = 8, 9, 6


def lay_treasure(view: View, rng: Random) -> list[Piece]:
    side, treasure, seats = view.board.width, scenario(view).treasure, view.state.seats
    if treasure.layout == "none":
        return []
    if treasure.layout == "row":
        count = min(amount_of(view, treasure.count), MOST_TOKENS) if treasure.count else len(seats)
        return _in_a_row(view.content, count, side, min(max(side * treasure.down, 1), side - 1))
    tokens = [make_token(view.content, 1, at(side / 2, side / 2))]
    tokens[0].set_status(CENTRAL)
    # Each seat gets the same pair of spots, turned to face its own edge, so that no edge is the better one.
    turn = rng.choice((90, -90)) * (len(seats) == 2) + rng.uniform(-8, 8)
    inner = (turn, rng.uniform(6.6, 7.2))
    outer = (rng.choice((45, -45)), rng.uniform(11.2, 12.6))
    # Seats that share an edge would have their tokens in the same spots.
    edges = [view.state.edges[seat] for seat in seats]
    for number, edge in enumerate(edges if len(set(edges)) == len(seats) else [*BEARINGS.values()][: len(seats)]):
        for degrees, distance in (inner, outer):
            point = offset((side / 2, side / 2), edge + degrees, distance * _scale(view))
            tokens.append(make_token(view.content, len(tokens) + 1, at(*point)))
            tokens[-1].counters = {PLACER: number, INNER: (degrees, distance) == inner}
    return tokens


def check_placing(view: View, token: Piece, spot: Position) -> None:
    board, scale = view.board, _scale(view)
    if token.counters.get(INNER):
        if not within(math.dist(spot.point, (board.width / 2, board.depth / 2)), _NEAR_CENTRE * scale):
            raise BadSpot("far-from-centre", _NEAR_CENTRE * scale)
    elif not board.contains(spot.point, _FROM_EDGES * scale):
        raise BadSpot("near-edge", _FROM_EDGES * scale)
    others: list[Point] = [other.body.position.point for other in view.on_board(TREASURE) if other.id != token.id]
    if not all(at_least(math.dist(spot.point, other), _APART * scale) for other in others):
        raise BadSpot("near-treasure", _APART * scale)


def _scale(view: View) -> float:
    return min(1, view.board.width / FULL_SIDE)


def _in_a_row(content: Content, count: int, side: float, y: float) -> list[Piece]:
    return [make_token(content, number, at(side * number / (count + 1), y)) for number in range(1, count + 1)]
