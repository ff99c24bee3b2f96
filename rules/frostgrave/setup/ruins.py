"""The frozen city: crowded ruins of up to three storeys, among which few lines of sight are long."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.content.entries import Content
from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.layout import Part, Recipe, scatter, with_structures
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Point
from rules.core.model.text_keys import text_key
from rules.frostgrave.setup.buildings import ELBOW_ROOM, MASONRY, STOREY, house, tower
from rules.frostgrave.setup.plots import ALLEY, FULL_SIDE, Plot, lay_plots
from rules.frostgrave.setup.sightlines import Sightlines
from rules.frostgrave.setup.street_walls import street_walls
from rules.frostgrave.setup.walkways import walkways

_LOOSE_STONE = (Tag.DIFFICULT, Tag.COVER, Tag.HEAVY)
_STATUE = Recipe(
    text_key("frostgrave.statue"),
    Look.STATUE,
    (Tag.SOLID, Tag.OPAQUE, Tag.COVER, Tag.HEAVY),
    (1.2, 1.5),
    (1.2, 1.5),
    STOREY,
)
_POOL = Recipe(text_key("frostgrave.pool"), Look.WATER, (Tag.WATER,), width=(2.5, 3.2), shape="blob")
_LOW_WALL = Recipe(
    text_key("frostgrave.low-wall"), Look.WALL, _LOOSE_STONE, width=(2.5, 3.5), depth=(0.35, 0.4), height=0.7
)
_RUBBLE = Recipe(text_key("frostgrave.rubble"), Look.RUBBLE, _LOOSE_STONE, width=(2, 3), height=0.5, shape="blob")

_TOWERS, _WALKWAYS, _WALLS, _STATUES, _LOW_WALLS, _RUBBLE_HEAPS = 3, 2, 12, 2, 3, 2
"""The most of each on a full board. They go by its side, not its area, or the names would bury a large one."""
_BROADEST_TOWER = 5
_LEAST_WITH_A_POOL = 30
"""A smaller board cannot spare the open ground."""


def build_ruins(
    content: Content, board: Board, squares: Sequence[Outline], tokens: Sequence[Point], rng: Random
) -> Board:
    """The board with the city built on it.

    Nothing is built on `squares`. A token may end up inside a ruin, but never under a floor or against a wall.
    """

    def count(on_a_full_board: int) -> int:
        return round(on_a_full_board * board.width / FULL_SIDE)

    clearings = [*squares, *(rectangle(token, 2 * ELBOW_ROOM, 2 * ELBOW_ROOM) for token in tokens)]
    clear = _area(clearings)
    ornaments = [_POOL] * (board.width >= _LEAST_WITH_A_POOL) + [_STATUE] * count(_STATUES)
    board = scatter(board, ornaments, rng, clearings, worded=content.worded)
    sightlines = Sightlines(board, rng)
    sightlines.close(_solid(board.terrain))
    landmarks = _area(piece.outline for piece in board.terrain).buffer(ALLEY, quad_segs=2)
    plots = list(lay_plots(board, landmarks.union(_area(squares)), rng))
    small = [plot for plot in plots if max(plot.width, plot.depth) <= _BROADEST_TOWER and clear.disjoint(plot.shape)]
    towers = rng.sample(small, min(count(_TOWERS), len(small)))
    buildings = [
        _best([tower(way) if plot in towers else house(way, tokens, rng) for way in _ways_round(plot)], sightlines)
        for plot in plots
    ]
    planks = islice(walkways(board, buildings, clear.union(_solid(board.terrain))), count(_WALKWAYS))
    board = with_structures(board, [*buildings, *([plank] for plank in planks)], content.worded)
    walls = islice(street_walls(board, clear, sightlines, rng), count(_WALLS))
    board = with_structures(board, [[wall] for wall in walls], content.worded)
    debris = [_LOW_WALL] * count(_LOW_WALLS) + [_RUBBLE] * count(_RUBBLE_HEAPS)
    return scatter(board, debris, rng, clearings, spacing=0.1, worded=content.worded)


def vault(content: Content, number: int, centre: Point) -> Terrain:
    """A block one storey high, to stand a treasure token on."""
    outline = rectangle(centre, 3, 3)
    return Terrain(
        id=f"vault-{number}",
        name=content.word("frostgrave.vault", number=number),
        look=Look.BUILDING,
        outline=outline,
        tags=MASONRY,
        height=STOREY,
    )


def _ways_round(plot: Plot) -> Iterator[Plot]:
    for _ in range(4):
        yield (plot := plot.turned())


def _best(designs: Sequence[list[Part]], sightlines: Sightlines) -> list[Part]:
    """The best design: one with an upper floor if any has, then the one that closes the most lines of sight."""
    shapes = [_solid(design) for design in designs]
    storeyed = [any(part.base for part in design) for design in designs]
    merits = list(zip(storeyed, sightlines.shares_closed_by(shapes), strict=True))
    best = merits.index(max(merits))
    sightlines.close(shapes[best])
    return designs[best]


def _area(outlines: Iterable[Outline]) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(outline) for outline in outlines])


def _solid(pieces: Iterable[Part | Terrain]) -> BaseGeometry:
    return _area(piece.outline for piece in pieces if Tag.SOLID in piece.tags)
