"""Where tokens are drawn. A legible token is bigger than its base, so neighbours are eased apart."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, product

from renderers.pictures.scene import Shape, Token
from renderers.pictures.viewport import Viewport
from rules.core.geometry.space import Point

LEGIBLE_RADIUS = 28
_SMALLEST_LEGIBLE = 17
_RANK_RADIUS = 9
_MARKER_RADIUS = 16
_LARGEST_RADIUS = 200
_SHARE_OF_MAP = 0.18
_GAP = 6
_PASSES = 40
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


@dataclass(slots=True)
class Placed:
    """A token in pixels. `home` is where its base really stands."""

    token: Token
    home: Point
    x: float
    y: float
    radius: int

    @property
    def centre(self) -> Point:
        return self.x, self.y


def place_tokens(tokens: Sequence[Token], view: Viewport, zoom: float = 1) -> list[Placed]:
    """The tokens' places, in the order to draw them: the rank and file first, then from the ground up."""
    size = view.size
    labelled = max(1, sum(bool(token.label) for token in tokens))
    affordable = math.sqrt(size[0] * size[1] * _SHARE_OF_MAP / labelled / math.pi)
    legible = min(LEGIBLE_RADIUS * zoom**0.35, max(_SMALLEST_LEGIBLE, affordable))
    placed = []
    for token in sorted(tokens, key=lambda token: (bool(token.label), token.position.z)):
        home = view.pixel(token.position.point)
        radius = min(max(token.radius * view.scale, _least_radius(token, legible)), _LARGEST_RADIUS)
        placed.append(Placed(token, home, *home, int(radius)))
    _ease_apart(placed, size)
    return placed


def _least_radius(token: Token, legible: float) -> float:
    if token.label:
        return legible * (1.15 if token.portrait else 1)
    return _MARKER_RADIUS if token.shape in (Shape.DIAMOND, Shape.STAR) else _RANK_RADIUS


def _ease_apart(placed: list[Placed], size: tuple[int, int]) -> None:
    for one in placed:
        _keep_in(one, size)
    pairs: list[tuple[Placed, Placed]] = []
    for attempt in range(_PASSES):
        if attempt % 5 == 0:
            pairs = list(_neighbours(placed))
        pushes = [_push(one, other, index) for index, (one, other) in enumerate(pairs)]
        for pair in compress(pairs, pushes):
            for one in pair:
                _keep_in(one, size)
        if max(pushes, default=0) < 1:
            return


def _keep_in(one: Placed, size: tuple[int, int]) -> None:
    margin = one.radius + (_GAP if one.token.label else 0)
    one.x, one.y = min(max(one.x, margin), size[0] - margin), min(max(one.y, margin), size[1] - margin)


def _neighbours(placed: list[Placed]) -> Iterator[tuple[Placed, Placed]]:
    cell = 2 * max((one.radius for one in placed), default=0) + 3 * _GAP
    cells: defaultdict[tuple[int, int], list[Placed]] = defaultdict(list)
    for one in placed:
        column, row = int(one.x // cell), int(one.y // cell)
        for near in product((column - 1, column, column + 1), (row - 1, row, row + 1)):
            for other in cells.get(near, ()):
                if math.hypot(one.x - other.x, one.y - other.y) < one.radius + other.radius + 3 * _GAP:
                    yield other, one
        cells[column, row].append(one)


def _push(one: Placed, other: Placed, index: int) -> float:
    """Moves two tokens clear of each other, the smaller one further, and returns how much they overlapped."""
    x, y = other.x - one.x, other.y - one.y
    distance = math.hypot(x, y)
    overlap = one.radius + other.radius + (_GAP if one.token.label and other.token.label else -1) - distance
    if overlap <= 0:
        return 0
    x, y = (
        (x / distance, y / distance) if distance else (math.cos(index * _GOLDEN_ANGLE), math.sin(index * _GOLDEN_ANGLE))
    )
    share = other.radius**2 / (one.radius**2 + other.radius**2)
    one.x, one.y = one.x - x * overlap * share, one.y - y * overlap * share
    other.x, other.y = other.x + x * overlap * (1 - share), other.y + y * overlap * (1 - share)
    return overlap
