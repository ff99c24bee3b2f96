"""Where tokens are drawn. A legible token is bigger than its base, so neighbours are eased apart."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, product

from renderers.pictures.scene import Spot, Token
from renderers.pictures.token_parts import Bounds, bounds_of
from renderers.pictures.viewport import Viewport
from rules.core.geometry.space import Point

LEGIBLE_RADIUS = 31
SPOT_RADIUS = 32
_SMALLEST_LEGIBLE = 13
_RANK_RADIUS = 9
_FALLEN_SHARE = 0.88
_LARGEST_RADIUS = 200
_SHARE_OF_MAP = 0.13
_GAP = 3
_PASSES = 50
_LONGEST_PUSH = 12
_SPOT_WEIGHT = 1e9
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_PLACES_TRIED = 600


@dataclass(slots=True, eq=False)
class Footprint:
    """The room that something takes, in pixels. `home` is where it really stands, and `bounds` are from its centre."""

    home: Point
    x: float
    y: float
    radius: int
    bounds: Bounds
    weight: float
    is_round: bool

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def box(self) -> Bounds:
        left, top, right, bottom = self.bounds
        return self.x + left, self.y + top, self.x + right, self.y + bottom


@dataclass(slots=True, eq=False)
class Placed(Footprint):
    token: Token


@dataclass(slots=True, eq=False)
class PlacedSpot(Footprint):
    number: int


@dataclass(frozen=True)
class Layout:
    """`tokens` are in the order to draw them: the rank and file first, then from the ground up."""

    tokens: list[Placed]
    spots: list[PlacedSpot]


def lay_out(
    tokens: Sequence[Token],
    view: Viewport,
    zoom: float = 1,
    spots: Sequence[Spot] = (),
    *,
    crowd: int = 0,
    earlier: Sequence[Placed] = (),
) -> Layout:
    """Places tokens and spots clear of each other.

    For a replay, tokens are sized as if there were at least `crowd` of them, and
    start from their `earlier` places.
    """
    size = view.size
    labelled = max(1, crowd, sum(bool(token.label) for token in tokens))
    affordable = math.sqrt(size[0] * size[1] * _SHARE_OF_MAP / labelled / math.pi)
    legible = min(LEGIBLE_RADIUS * view.fineness * zoom**0.35, max(_SMALLEST_LEGIBLE * view.fineness, affordable))
    ordered = sorted(tokens, key=lambda token: (bool(token.label), token.position.z))
    layout = Layout([_placed(token, view, legible) for token in ordered], [_placed_spot(spot, view) for spot in spots])
    _resume(layout.tokens, earlier)
    # The fallen take what room is left, so that they push no living figure out of its place.
    standing: list[Footprint] = [*(one for one in layout.tokens if not one.token.fallen), *layout.spots]
    fallen: list[Footprint] = [one for one in layout.tokens if one.token.fallen]
    if _ease_apart(standing, size):
        _house(fallen, standing, size)
    else:
        _house([*sorted(standing, key=lambda one: -one.weight), *fallen], [], size)
    return layout


def _placed(token: Token, view: Viewport, legible: float) -> Placed:
    home = view.pixel(token.position.point)
    if token.fallen:
        radius = int(legible * _FALLEN_SHARE)
    else:
        least = legible * (1.15 if token.portrait else 1) if token.label else _RANK_RADIUS * view.fineness
        radius = int(min(max(token.radius * view.scale, least), _LARGEST_RADIUS * view.fineness))
    # A unit's leader keeps its place better than its ranks do.
    weight = radius**2 * (4 if token.label else 1)
    return Placed(home, *home, radius, bounds_of(token, radius), weight, not token.label, token)


def _placed_spot(spot: Spot, view: Viewport) -> PlacedSpot:
    home, reach = view.pixel(spot.point), SPOT_RADIUS + 3
    return PlacedSpot(home, *home, reach, (-reach, -reach, reach, reach), _SPOT_WEIGHT, True, spot.number)


def _resume(placed: list[Placed], earlier: Sequence[Placed]) -> None:
    """Leaves a token that was eased aside where it was, until its own place is free. Else a crowd would shuffle."""
    was = {(one.token.id, one.token.fallen, one.home): one.centre for one in earlier}
    for one in placed:
        one.x, one.y = was.get((one.token.id, one.token.fallen, one.home), one.home)
    for one in (one for one in placed if one.centre != one.home):
        aside, (one.x, one.y) = one.centre, one.home
        if any(_overlaps(one, other) for other in placed if other is not one):
            one.x, one.y = aside


def _ease_apart(placed: list[Footprint], size: tuple[int, int]) -> bool:
    """Returns whether all came clear."""
    for one in placed:
        _keep_in(one, size)
    pairs: list[tuple[Footprint, Footprint]] = []
    fresh = True
    for attempt in range(_PASSES):
        if fresh := fresh or attempt % 3 == 0:
            pairs = list(_neighbours(placed))
        pushes = [_push(one, other, index) for index, (one, other) in enumerate(pairs)]
        for pair in compress(pairs, pushes):
            for one in pair:
                _keep_in(one, size)
        if fresh and not any(pushes):
            return True
        fresh = not any(pushes)
    return False


def _house(homeless: list[Footprint], housed: list[Footprint], size: tuple[int, int]) -> None:
    """Gives each in turn the nearest free place. It also serves in a corner, where pushing gets nowhere."""
    cell = _cell([*homeless, *housed])
    settled: defaultdict[tuple[int, int], list[Footprint]] = defaultdict(list)
    for one in housed:
        settled[int(one.x // cell), int(one.y // cell)].append(one)
    for one in homeless:
        x, y = one.centre
        # The last turn of the spiral puts it back, if the board has no room at all.
        for turn in chain(range(_PLACES_TRIED), [0]):
            reach = one.radius * 0.36 * turn**0.6
            one.x, one.y = x + reach * math.cos(turn * _GOLDEN_ANGLE), y + reach * math.sin(turn * _GOLDEN_ANGLE)
            _keep_in(one, size)
            if not any(_overlaps(one, other) for near in _cells_round(one, cell) for other in settled.get(near, ())):
                break
        settled[int(one.x // cell), int(one.y // cell)].append(one)


def _keep_in(one: Footprint, size: tuple[int, int]) -> None:
    left, top, right, bottom = one.bounds
    one.x, one.y = min(max(one.x, -left), size[0] - right), min(max(one.y, -top), size[1] - bottom)


def _cell(placed: list[Footprint]) -> float:
    return 2 * max((abs(side) for one in placed for side in one.bounds), default=0) + 4 * _GAP


def _cells_round(one: Footprint, cell: float) -> Iterator[tuple[int, int]]:
    column, row = int(one.x // cell), int(one.y // cell)
    return product((column - 1, column, column + 1), (row - 1, row, row + 1))


def _neighbours(placed: list[Footprint]) -> Iterator[tuple[Footprint, Footprint]]:
    """The pairs that touch or nearly do, found by sweeping from west to east."""
    boxes = sorted(((one.box, one) for one in placed), key=lambda pair: pair[0][0])
    near = 5 * _GAP
    for index, ((_, top, right, bottom), one) in enumerate(boxes):
        for (other_left, other_top, _, other_bottom), other in boxes[index + 1 :]:
            if other_left > right + near:
                break
            if other_top < bottom + near and top < other_bottom + near:
                yield one, other


def _overlaps(one: Footprint, other: Footprint) -> bool:
    x, y = other.x - one.x, other.y - one.y
    if one.is_round and other.is_round:
        return math.hypot(x, y) < one.radius + other.radius - 2
    (left, top, right, bottom), (left2, top2, right2, bottom2) = one.bounds, other.bounds
    return left - right2 < x < right - left2 and top - bottom2 < y < bottom - top2


def _push(one: Footprint, other: Footprint, index: int) -> bool:
    """Moves two apart along the line between them, the lighter one further. Returns whether they overlapped."""
    if not _overlaps(one, other):
        return False
    x, y = other.x - one.x, other.y - one.y
    distance = math.hypot(x, y)
    way = (
        (x / distance, y / distance) if distance else (math.cos(index * _GOLDEN_ANGLE), math.sin(index * _GOLDEN_ANGLE))
    )
    if one.is_round and other.is_round:
        overlap = one.radius + other.radius - distance
    else:
        (left, top, right, bottom), (left2, top2, right2, bottom2) = one.bounds, other.bounds
        across = right - left2 - x if way[0] > 0 else right2 - left + x
        down = bottom - top2 - y if way[1] > 0 else bottom2 - top + y
        # Short steps let a knot of figures swell evenly, and so keep its shape.
        overlap = min(min(across, down) + _GAP, _LONGEST_PUSH)
    share = other.weight / (one.weight + other.weight)
    one.x, one.y = one.x - way[0] * overlap * share, one.y - way[1] * overlap * share
    other.x, other.y = other.x + way[0] * overlap * (1 - share), other.y + way[1] * overlap * (1 - share)
    return True
