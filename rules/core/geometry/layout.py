"""Setting a table: terrain scattered at random, with room to walk between the pieces."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.paths import Mobility, Mover
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import Chance, blob, circle, rectangle, rounded
from rules.core.geometry.space import Body, Point, at, offset
from rules.core.names import slug

_TRIES = 120
_SMALLEST = 0.6
"""On a crowded board a piece shrinks, try by try, to this share of its size."""
_LANE_INCHES = 1.5
_FIGURE_INCHES = 1.0


@dataclass(frozen=True)
class Part:
    """One prism of a recipe, placed as if the whole were unturned and 1 by 1, with its centre at 0,0."""

    name: str
    look: Look
    outline: Outline
    tags: tuple[Tag, ...] = ()
    height: float = 0
    base: float = 0


@dataclass(frozen=True)
class Recipe:
    """A kind of terrain piece. `width` and `depth` are the least and the most; a round one uses only `width`."""

    name: str
    look: Look
    tags: tuple[Tag, ...] = ()
    width: tuple[float, float] = (3, 5)
    depth: tuple[float, float] = (3, 5)
    height: float = 0
    shape: Literal["rectangle", "circle", "blob"] = "rectangle"
    parts: tuple[Part, ...] = ()
    """Walls and floors that are stretched, turned and placed with it."""


def scatter(
    board: Board,
    wanted: Iterable[Recipe],
    rng: Chance,
    keep_clear: Sequence[Body | Outline] = (),
    spacing: float | None = None,
) -> Board:
    """The board with a piece added for each recipe, `spacing` from the edges and from all other terrain.

    The default spacing is 1.5". Nothing is put on the bases and outlines in `keep_clear`. Large pieces go down first,
    and one for which no room is found is left out.
    """
    lane = _LANE_INCHES * board.inch if spacing is None else spacing
    taken = [shapely.Polygon(piece.outline).buffer(lane) for piece in board.terrain] + list(map(_area, keep_clear))
    placed = []
    for recipe in sorted(wanted, key=lambda recipe: -recipe.width[1] * recipe.depth[1]):
        for outlines in _attempts(board, recipe, rng, lane):
            footprint = shapely.MultiPoint([point for outline in outlines for point in outline]).convex_hull
            if not shapely.intersects(footprint, taken).any():
                taken.append(footprint.buffer(lane))
                placed.append((recipe, outlines))
                break
    return board.with_terrain([*board.terrain, *_named(board, placed)])


def connected(board: Board, points: Sequence[Point], radius: float) -> bool:
    """Whether a base can stand on the ground at every point, and walk between them all without climbing."""
    if not points:
        return True
    body = Body(at(*points[0]), radius, _FIGURE_INCHES * board.inch)
    mover = Mover(board, body, math.inf, Mobility(difficult=1, water=1, climb=None))
    ways = (mover.look_for([at(*point)]) for point in points[1:])
    return mover.can_stand(body.position) and all(way.path and not way.gave_up for way in ways)


def _area(space: Body | Outline) -> BaseGeometry:
    if isinstance(space, Body):
        return shapely.Point(space.position.point).buffer(max(space.radius, 0.01))
    return shapely.Polygon(space)


def _attempts(board: Board, recipe: Recipe, rng: Chance, lane: float) -> Iterator[list[Outline]]:
    """Random placings that lie on the board: the recipe's own outline, then those of its parts."""

    def uniform(low: float, high: float) -> float:
        return low + (high - low) * rng.random()

    for attempt in range(_TRIES):
        scale = 1 - (1 - _SMALLEST) * max(0.0, 2 * attempt / _TRIES - 1)
        width = uniform(*recipe.width) * scale
        depth = uniform(*recipe.depth) * scale if recipe.shape == "rectangle" else width
        centre, degrees = (uniform(lane, board.width - lane), uniform(lane, board.depth - lane)), uniform(0, 360)
        if recipe.shape == "rectangle":
            outlines = [rectangle(centre, width, depth, degrees)]
        else:
            outlines = [blob(centre, width / 2, rng) if recipe.shape == "blob" else circle(centre, width / 2)]
        outlines += [
            rounded(offset(offset(centre, degrees + 90, x * width), degrees + 180, y * depth) for x, y in part.outline)
            for part in recipe.parts
        ]
        if all(board.contains(point, lane) for outline in outlines for point in outline):
            yield outlines


def _named(board: Board, placed: list[tuple[Recipe, list[Outline]]]) -> Iterator[Terrain]:
    """Numbered from north to south, and only where there are several of a kind."""
    used = {key for piece in board.terrain for key in (piece.id, slug(piece.name))}
    counts = Counter(recipe.name for recipe, _ in placed)

    def claim(stem: str, *, numbered: bool) -> str:
        number, name = 1, f"{stem} 1" if numbered else stem
        while slug(name) in used:
            number += 1
            name = f"{stem} {number}"
        used.add(slug(name))
        return name

    for recipe, (own, *others) in sorted(placed, key=lambda entry: min(y for _, y in entry[1][0])):
        name = claim(recipe.name, numbered=counts[recipe.name] > 1)
        yield Terrain(id=slug(name), name=name, look=recipe.look, outline=own, tags=recipe.tags, height=recipe.height)
        for part, outline in zip(recipe.parts, others, strict=True):
            part_name = claim(f"{name} {part.name}", numbered=False)
            yield Terrain(
                id=slug(part_name),
                name=part_name,
                look=part.look,
                outline=outline,
                tags=part.tags,
                height=part.height,
                base=part.base,
            )
