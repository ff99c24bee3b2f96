"""What lies between a shooter and its target: cover, by how much it hides, and everything else that is in the way."""

from enum import IntEnum
from typing import NamedTuple

from rules.core.geometry.board import Board, Tag, Terrain
from rules.core.geometry.prism import Prism
from rules.core.geometry.sight import Sight, bodies_between, sight
from rules.core.geometry.silhouette import hidden_share
from rules.core.geometry.space import Body
from rules.core.geometry.terrain_index import terrain_index
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.pieces import Piece
from rules.frostgrave.battle.contact import CONTACT
from rules.frostgrave.figures import figures
from rules.frostgrave.state import View

COVER_OVERRIDE = "cover"
"""A counter that a GM may put on a figure: it replaces cover and intervening terrain for the next shot at it."""

_SOME, _NEARLY_ALL = 0.1, 0.75
"""Shares of the target's silhouette."""


class Cover(IntEnum):
    NONE = 0
    LIGHT = 1
    HEAVY = 2


class Shelter(NamedTuple):
    cover: Cover = Cover.NONE
    intervening: int = 0
    ruled: int = 0
    """The GM's own count."""

    @property
    def bonus(self) -> Tally:
        """The shelter as modifiers to the target's roll."""
        covered = Tally().plus(
            text_key("frostgrave.heavy-cover") if self.cover is Cover.HEAVY else text_key("frostgrave.light-cover"),
            2 * self.cover,
        )
        return covered.plus(text_key("frostgrave.in-the-way"), self.intervening).plus(
            text_key("frostgrave.cover-gm"), self.ruled
        )


def shelter_from(view: View, origin: Body, target: Piece) -> Shelter:
    if COVER_OVERRIDE in target.counters:
        return Shelter(ruled=target.counters[COVER_OVERRIDE])
    board, body = view.board, target.body
    others = [piece.body for piece in figures(view) if piece.id != target.id and piece.position != origin.position]
    pieces = len(_intervening(board, origin, body, sight(board, origin, body)))
    return Shelter(cover_from(board, origin, body), pieces + len(bodies_between(origin, body, others)))


def cover_from(board: Board, origin: Body, target: Body) -> Cover:
    touched = _touched(board, target)
    solid = [prism for prism in touched if prism.solid or Tag.HEAVY in prism.tags]
    behind_solid = hidden_share(solid, origin, target)
    if behind_solid >= _SOME:
        return Cover.HEAVY if behind_solid >= _NEARLY_ALL else Cover.LIGHT
    screened = len(touched) > len(solid) and hidden_share(touched, origin, target) >= _NEARLY_ALL
    return Cover.LIGHT if screened else Cover.NONE


def counted_sight(board: Board, origin: Body, target: Body) -> Sight:
    """The sight between two bodies, whose `cover` is whatever terrain would add to the target's roll."""
    line = sight(board, origin, target)
    if line.blocker:
        return line
    grade = cover_from(board, origin, target)
    hiding = [prism.terrain for prism in _touched(board, target) if grade and hidden_share([prism], origin, target)]
    tags = (Tag.COVER, Tag.HEAVY) if grade is Cover.HEAVY else (Tag.COVER,)
    counted = [piece.model_copy(update={"tags": (Tag.COVER,)}) for piece in _intervening(board, origin, target, line)]
    counted += [piece.model_copy(update={"tags": tags}) for piece in hiding]
    return Sight(None, tuple(counted), by_target=frozenset(piece.id for piece in hiding))


def _intervening(board: Board, origin: Body, target: Body, line: Sight) -> list[Terrain]:
    touched = {prism.terrain.id for each in (origin, target) for prism in _touched(board, each)}
    return [piece for piece in line.crossed if piece.id not in touched]


def _touched(board: Board, body: Body) -> list[Prism]:
    """The terrain that a body stands on, in or against."""
    x, y, z = *body.position.point, body.position.z
    level = (prism for prism in terrain_index(board).prisms if prism.reaches(z) or z < prism.base < z + body.height)
    return [prism for prism in level if prism.near(x, y, body.radius + CONTACT)]
