"""Measures of a generated Frostgrave board, taken with the game's own sight and route finder."""

import math
from itertools import islice

import shapely

from rules.core.geometry.board import Look, Tag
from rules.core.geometry.destinations import edge_spots, spots_on
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.sight import sight
from rules.core.geometry.space import Body, at
from rules.core.language.places import EDGES
from rules.frostgrave.battle.encounters import edge_middle
from rules.frostgrave.figures import SIGN, TREASURE, figures

FIGURE = Body(at(0, 0), 0.5, 1.25)
LARGE = Body(at(0, 0), 0.5, 2)
ON_FOOT = Mobility(climb=None, water=None)
_BUILDINGS = (Look.BUILDING, Look.FLOOR, Look.WALL, Look.STATUE)


def standing(board, rng, area=None):
    """Endless figures at random ground-level spots, within `area` (west, north, east, south) if it is given."""
    west, north, east, south = area or (0, 0, board.width, board.depth)
    mover = Mover(board, FIGURE, 0)
    while True:
        if mover.can_stand(spot := at(rng.uniform(west, east), rng.uniform(north, south))):
            yield FIGURE.moved_to(spot)


def share_in_sight(board, ones, others, pairs):
    """Of pairs more than 18" apart."""
    far = (pair for pair in zip(ones, others, strict=True) if math.dist(*(each.position.point for each in pair)) > 18)
    return sum(sight(board, *pair).clear for pair in islice(far, pairs)) / pairs


def long_sight(board, rng, pairs):
    return share_in_sight(board, standing(board, rng), standing(board, rng), pairs)


def sight_between_zones(board, rng, pairs, depth=6):
    """Between opposite deployment zones: half of the pairs north to south, and half west to east."""
    side = board.width
    zones = [
        ((0, 0, side, depth), (0, side - depth, side, side)),
        ((0, 0, depth, side), (side - depth, 0, side, side)),
    ]
    return sum(share_in_sight(board, *(standing(board, rng, area) for area in two), pairs // 2) for two in zones) / 2


def built_on(board):
    """The share of the board under a building, a wall or a statue. A house counts whole, with its ground floor."""
    built = [piece for piece in board.terrain if piece.look in _BUILDINGS or piece.name.startswith("House")]
    shapes = [shapely.Polygon(piece.outline) for piece in built]
    return shapely.union_all(shapes).area / (board.width * board.depth)


def way(board, body, spots, mobility=ON_FOOT):
    """The cheapest path to any of the spots, or None. A search that gives up raises."""
    return Mover(board, body, math.inf, mobility).to_any(at(spot.x, spot.y, spot.z) for spot in spots)


def out_of_reach(world):
    """Whatever is cut off from the first figure. Only a vault or an upper floor may need a climb."""
    board, (first, *others) = world.board, figures(world)
    home, start = [first.position], first.body
    lost = [piece.name for piece in (first, *others) if piece.position.z or not _stands(board, piece.body)]
    lost += [piece.name for piece in others if not way(board, piece.body, home)]
    for piece in (*world.on_board(TREASURE), *world.on_board(SIGN)):
        mobility = Mobility(water=None) if piece.position.z else ON_FOOT
        bearer = FIGURE.moved_to(piece.position)
        if not way(board, start, [piece.position], mobility):
            lost.append(piece.name)
        elif not way(board, bearer, edge_spots(Mover(board, bearer, 0), None), mobility):
            lost.append(f"the way off from {piece.name}")
    for edge in EDGES:
        entering = LARGE.moved_to(edge_middle(world, edge))
        if not _stands(board, entering) or not way(board, entering, home):
            lost.append(f"a large creature on edge {edge}")
    for floor in board.terrain:
        if Tag.WALKABLE in floor.tags and floor.look is not Look.WALL:
            spots = spots_on(Mover(board, start, 0), floor)
            lost += [] if way(board, start, spots, Mobility()) else [floor.name]
    return lost


def walks_to_the_middle(world):
    """From the middle of each edge, as a multiple of the straight line."""
    board = world.board
    middle = at(board.width / 2, board.depth / 2)
    starts = [FIGURE.moved_to(edge_middle(world, edge)) for edge in EDGES]
    return [way(board, start, [middle]).cost / math.dist(start.position.point, middle.point) for start in starts]


def _stands(board, body):
    return Mover(board, body, 0).can_stand(body.position)
