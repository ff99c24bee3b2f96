"""The moves that a hunter might make, each in words that a player would use."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.core.game.squares_around import DETOUR, squares_around
from rules.core.geometry.board import Tag
from rules.core.geometry.path import Path
from rules.core.geometry.places import route
from rules.core.geometry.plane import between, spans
from rules.core.geometry.prism import near_segment
from rules.core.geometry.space import Body, Point, at, gap, touching, within
from rules.core.geometry.terrain_index import terrain_index
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.naming import PieceLandmarks
from rules.core.orders.plain_words import typed_square
from rules.core.state.pieces import Piece
from rules.ghost_front.battle.movement import allowance, hunter_mover, plan_move
from rules.ghost_front.state import Mission


class Walk(NamedTuple):
    place: Syntax
    there: Body
    """Where the hunter should end, going by a straight line."""


def walks(mission: Mission, hunter: Piece, pieces: Sequence[Piece]) -> Iterator[Walk]:
    """Moves to each of these pieces that may be in reach, and toward squares all round."""
    mover, half = hunter_mover(mission, hunter), allowance(mission, hunter, halved=True)
    body, start, full = hunter.body, hunter.body.position.point, mover.allowance
    solid, difficult = (
        near_segment(terrain_index(mission.board).tagged((tag,)), start, start, full)
        for tag in (Tag.SOLID, Tag.DIFFICULT)
    )

    def toward(point: Point, length: float) -> Body:
        return body.moved_to(at(*between(start, point, min(1, length / max(math.dist(start, point), 0.01)))))

    for piece in pieces:
        if within(away := gap(body, piece.body), full) and not touching(body, piece.body):
            yield Walk(f"to {piece.handle}", toward(piece.body.position.point, away))
    for square, centre in squares_around(mission.board, body, full):
        end = toward(centre, full).position.point
        reach = half if any(spans(prism.outline, start, end) for prism in difficult) else full
        blocked = any(spans(prism.outline, start, end) for prism in solid)
        there = toward(centre, reach)
        if mover.can_stand(there.position) and not (blocked and math.dist(start, centre) * DETOUR > reach):
            yield Walk(f"toward {typed_square(mission, square)}", there)


def path_to(mission: Mission, hunter: Piece, place: Syntax) -> Path | None:
    """The move that the rules would make, if any."""
    with suppress(Refusal):
        path = plan_move(mission, hunter, lambda mover: route(place, mover, PieceLandmarks(mission, hunter))).path
        return path if path.length else None
    return None
