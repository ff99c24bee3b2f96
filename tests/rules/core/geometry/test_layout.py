import random
from itertools import combinations

import pytest
import shapely

from rules.core.geometry.board import Look
from rules.core.geometry.layout import Recipe, connected, scatter
from rules.core.geometry.space import Body, at
from tests.support.terrain import WALL, battlefield, board_with, box, ruined_city

ROCK = Recipe("Rock", Look.ROCK, WALL, height=2)


@pytest.mark.parametrize("seed", range(5))
def test_scattered_pieces_leave_lanes(seed):
    board = battlefield(seed)
    shapes = [shapely.Polygon(piece.outline) for piece in board.terrain]
    assert len({piece.name for piece in board.terrain}) == 12
    assert min(one.distance(other) for one, other in combinations(shapes, 2)) > 1.45
    assert connected(board, [(0.5, 0.5), (29.5, 0.5), (29.5, 29.5)], 0.5)
    assert board == battlefield(seed)


def test_reserved_ground_is_kept_clear():
    strip = box("x", 0, 0, 30, 8).outline
    board = scatter(board_with(), [ROCK] * 8, random.Random(1), keep_clear=[strip, Body(at(15, 20), 4)])
    shapes = shapely.union_all([shapely.Polygon(piece.outline) for piece in board.terrain])
    assert shapes.bounds[1] > 8
    assert shapes.distance(shapely.Point(15, 20)) > 3.95


def test_names_carry_on_from_those_on_the_board():
    board = scatter(board_with(box("Rock 1", 1, 1, 2, 2)), [ROCK] * 2, random.Random(1))
    assert [piece.name for piece in board.terrain] == ["Rock 1", "Rock 2", "Rock 3"]


def test_parts_are_placed_with_their_piece():
    board = ruined_city(1)
    ruin, floor = (shapely.Polygon(board.piece(name).outline) for name in ("ruin-1", "ruin-1-floor"))
    assert ruin.buffer(0.02).covers(floor)


def test_a_wall_across_the_board_disconnects_it():
    assert not connected(board_with(box("wall", 10, 0, 11, 30)), [(5, 5), (20, 5)], 0.5)
