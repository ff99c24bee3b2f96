"""Laying out a board: terrain scattered at random, with room to walk between the pieces."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from rules.core.geometry.board import Board, Look, Tag, Terrain
from rules.core.geometry.mobility import Mobility
from rules.core.geometry.mover import Mover
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import RandomSource, blob, circle, rectangle, rounded
from rules.core.geometry.space import Body, Point, at, offset
from rules.core.model.names import slug
from rules.core.model.text_keys import Text

_TRIES = 120
_SMALLEST = 0.6
"""On a crowded board a piece shrinks, try by try, to this share of its size."""
_LANE_INCHES = 1.5
_FIGURE_INCHES = 1.0


@dataclass(frozen=True)
class Part:
    """One prism of a structure. In a recipe it lies as if the whole were unturned and 1 by 1, centred on 0,0."""

    name: Text
    look: Look
    outline: Outline
    tags: tuple[Tag, ...] = ()
    height: float = 0
    base: float = 0


@dataclass(frozen=True)
class Recipe:
    """A kind of terrain piece. `width` and `depth` are the least and the most; a round one uses only `width`."""

    name: Text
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
    rng: RandomSource,
    keep_clear: Sequence[Body | Outline] = (),
    spacing: float | None = None,
    worded: Callable[[Text], str] = str,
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
                whole = Part(recipe.name, recipe.look, outlines[0], recipe.tags, recipe.height)
                parts = (replace(part, outline=each) for part, each in zip(recipe.parts, outlines[1:], strict=True))
                placed.append([whole, *parts])
                break
    return with_structures(board, placed, worded)


def with_structures(board: Board, structures: Sequence[Sequence[Part]], worded: Callable[[Text], str] = str) -> Board:
    """The board with these added where they lie. Each is named for its first part: `House 2`, `House 2 floor`."""
    return board.with_terrain([*board.terrain, *_named(board, structures, worded)])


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


def _attempts(board: Board, recipe: Recipe, rng: RandomSource, lane: float) -> Iterator[list[Outline]]:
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


def _named(board: Board, structures: Sequence[Sequence[Part]], worded: Callable[[Text], str]) -> Iterator[Terrain]:
    """Numbered from north to south, and only where there are several of a kind."""
    used = {key for piece in board.terrain for key in (piece.id, slug(piece.name))}
    counts = Counter(whole.name for whole, *_ in structures)

    def claim(stem: str, *, numbered: bool) -> str:
        number, name = 1, f"{stem} 1" if numbered else stem
        while slug(name) in used:
            number += 1
            name = f"{stem} {number}"
        used.add(slug(name))
        return name

    for whole, *parts in sorted(structures, key=lambda structure: min(y for _, y in structure[0].outline)):
        name = claim(worded(whole.name), numbered=counts[whole.name] > 1)
        yield _terrain(name, whole)
        for part in parts:
            yield _terrain(claim(f"{name} {worded(part.name)}", numbered=False), part)


def _terrain(name: str, part: Part) -> Terrain:
    return Terrain(
        id=slug(name),
        name=name,
        look=part.look,
        outline=part.outline,
        tags=part.tags,
        height=part.height,
        base=part.base,
    )
