"""What shelters a target from a volley: terrain, and the shooters' own friends."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations

import numpy as np
import shapely

from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.plane import distance_to, encloses, spans
from rules.core.geometry.sight import Sight, along_line, bodies_between, sight_blocker
from rules.core.geometry.space import TOLERANCE, Body, gap, within
from rules.ghost_legions.battle.ground import LINK, Box

OPEN, SOFT_COVER, HARD_COVER = "open-ground", "soft-cover", "hard-cover"
THROUGH_FRIENDS, SPOTTED = "through-friends", "spotted-fire"


def cover_against(
    board: Board, shots: Sequence[tuple[Body, Body]], marks: Sequence[Body], friends: Sequence[Sequence[Body]]
) -> str:
    """The entry that sets the score. `shots` pairs each shooter with its mark, and `friends` are whole units."""
    shooters = [shooter for shooter, _ in shots]
    grades = Counter(_cover_of(board, shooters, mark) for mark in marks)
    if grades[HARD_COVER] * 2 >= len(marks):
        return HARD_COVER
    if _through_friends(shots, friends) * 2 >= len(shots):
        return THROUGH_FRIENDS
    return SOFT_COVER if (grades[HARD_COVER] + grades[SOFT_COVER]) * 2 >= len(marks) else OPEN


def counted_sight(board: Board, shooter: Body, mark: Body) -> Sight:
    """The sight between two bodies, whose `cover` is whatever shelters the mark. All of that counts in full."""
    pieces = _sheltering(board, shooter, mark)
    return Sight(sight_blocker(board, shooter, mark), pieces, by_target=frozenset(piece.id for piece in pieces))


def _sheltering(board: Board, shooter: Body, mark: Body) -> tuple[Terrain, ...]:
    cover = (prism.terrain for prism in along_line(board, shooter, mark) if Tag.COVER in prism.tags)
    return tuple(piece for piece in cover if _shelters(piece, shooter, mark))


def _cover_of(board: Board, shooters: Sequence[Body], mark: Body) -> str:
    nearest = min(shooters, key=lambda shooter: gap(shooter, mark))
    pieces = _sheltering(board, nearest, mark)
    return OPEN if not pieces else HARD_COVER if any(Tag.HEAVY in piece.tags for piece in pieces) else SOFT_COVER


def _shelters(piece: Terrain, shooter: Body, mark: Body) -> bool:
    """Whether this terrain gives the mark cover from the shooter.

    A figure is in whatever its centre is in, as for moving. A hole in the ground shelters nobody behind it.
    """
    start, end = shooter.position.point, mark.position.point
    if encloses(piece.outline, *end):
        return True
    crossed = piece.height and spans(piece.outline, start, end)
    return bool(crossed) and not within(distance_to(piece.outline, *start), shooter.radius)


def _through_friends(shots: Sequence[tuple[Body, Body]], friends: Sequence[Sequence[Body]]) -> int:
    """How many of the shots cross a friend's base, or pass between two neighbours in one unit."""
    lines = [(shooter.position.point, mark.position.point) for shooter, mark in shots]
    xs, ys = zip(*chain(*lines), strict=True)
    west, north, east, south = min(xs), min(ys), max(xs), max(ys)

    def those_near(unit: Sequence[Body]) -> list[Body]:
        margin = 2 * max(body.radius for body in unit) + LINK + TOLERANCE
        box = Box(west - margin, north - margin, east + margin, south + margin)
        return [body for body in unit if box.holds(body.position.point)]

    near = [those_near(unit) for unit in friends]
    if not (bodies := [*chain(*near)]):
        return 0
    links = [
        (one.position.point, other.position.point)
        for unit in near
        for one, other in combinations(unit, 2)
        if within(gap(one, other), LINK)
    ]
    fence = shapely.multilinestrings(np.array(links)) if links else None
    crossing = np.ravel(shapely.intersects(fence, shapely.linestrings(np.array(lines)))).tolist()
    return sum(
        crosses or bool(bodies_between(shooter, mark, bodies))
        for (shooter, mark), crosses in zip(shots, crossing, strict=True)
    )
