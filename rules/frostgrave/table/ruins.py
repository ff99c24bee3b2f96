"""The frozen city: ruined houses with upper floors, towers, broken walls and rubble.

A storey is 2" high, so that most figures can climb one in a single move.
"""

from collections.abc import Sequence
from random import Random

from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.layout import Part, Recipe, scatter
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import rectangle
from rules.core.geometry.space import Body, Point

STOREY = 2
MASONRY = (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE, Tag.COVER, Tag.HEAVY)

_FULL_TABLE = 36 * 36
_PLANK = 0.2


def _box(west: float, north: float, east: float, south: float) -> Outline:
    return (west, north), (east, north), (east, south), (west, south)


_CORNER = ((-0.5, -0.5), (0.5, -0.5), (0.5, -0.41), (-0.41, -0.41), (-0.41, 0.5), (-0.5, 0.5))
_HOUSE = Recipe(
    "House",
    Look.RUBBLE,
    (Tag.DIFFICULT,),
    width=(4.5, 6),
    depth=(4.5, 6),
    parts=(
        Part("wall", Look.WALL, _CORNER, MASONRY, STOREY),
        Part("floor", Look.FLOOR, _box(-0.45, -0.45, 0.1, 0.1), (Tag.WALKABLE, Tag.OPAQUE), _PLANK, STOREY - _PLANK),
    ),
)
_TOWER = Recipe(
    "Tower",
    Look.BUILDING,
    MASONRY,
    width=(4.5, 5),
    depth=(4.5, 5),
    height=STOREY,
    parts=(Part("top", Look.BUILDING, _box(-0.5, -0.5, 0, 0), MASONRY, 2 * STOREY),),
)
_WALL = Recipe("Wall", Look.WALL, MASONRY, width=(3, 5.5), depth=(0.5, 0.6), height=STOREY)
_BARRICADE = Recipe("Low wall", Look.WALL, (Tag.DIFFICULT, Tag.COVER), width=(3, 5), depth=(0.4, 0.5), height=0.7)
_STATUE = Recipe("Statue", Look.STATUE, (Tag.SOLID, Tag.OPAQUE, Tag.COVER), (1.2, 1.6), (1.2, 1.6), STOREY)
_RUBBLE = Recipe("Rubble", Look.RUBBLE, (Tag.DIFFICULT, Tag.COVER), width=(2.5, 4), height=0.5, shape="blob")
_POOL = Recipe("Pool", Look.WATER, (Tag.WATER,), width=(3, 4), shape="blob")

_CITY = ((_HOUSE, 4), (_TOWER, 1), (_WALL, 7), (_BARRICADE, 5), (_STATUE, 2), (_RUBBLE, 3), (_POOL, 1))


def build_ruins(board: Board, keep_clear: Sequence[Body | Outline], rng: Random, density: float = 1) -> Board:
    share = density * board.width * board.depth / _FULL_TABLE
    return scatter(board, [recipe for recipe, count in _CITY for _ in range(round(count * share))], rng, keep_clear)


def vault(number: int, centre: Point) -> Terrain:
    """A block one storey high, to stand a treasure token on."""
    outline = rectangle(centre, 3, 3)
    return Terrain(
        id=f"vault-{number}", name=f"Vault {number}", look=Look.BUILDING, outline=outline, tags=MASONRY, height=STOREY
    )
