"""Adding, changing and removing terrain, described in a few words."""

import math
import re
from itertools import count
from random import Random
from typing import Any, NamedTuple

from pydantic import Field

from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.edits.gm_view import announce, gm_view
from rules.core.edits.notices import GmTerrain, UnreadableSize
from rules.core.edits.placing import named_place
from rules.core.game.actions import Edit
from rules.core.game.definition import Game
from rules.core.geometry.board import MAX_SIDE_INCHES, Board, Look, Tag, Terrain
from rules.core.geometry.plane import Outline
from rules.core.geometry.shapes import blob, centre_of, circle, rectangle, rounded
from rules.core.geometry.space import Point, bearing, offset
from rules.core.model.base import Frozen
from rules.core.model.names import MAX_NAME, clean_name, find, fold, slug, unquoted

MAX_HEIGHT = 100

_LEAST_SIDE = 0.2
_NUMBER = r"([0-9]{1,3}(?:\.[0-9]{1,2})?|\.[0-9]{1,2}) ?(?:\"|”|in|cm)?"
_SIZE = re.compile(rf"{_NUMBER}(?: ?(?:[x×*]|by) ?{_NUMBER})?", re.IGNORECASE)
_BLOCK = (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE, Tag.COVER)
_ROUGH = (Tag.DIFFICULT, Tag.COVER)


class TerrainDefaults(NamedTuple):
    """What a kind of terrain is like unless the GM says otherwise, in inches. A lone side means a round piece."""

    size: tuple[float, ...]
    height: float = 0
    tags: tuple[Tag, ...] = ()


USUAL = {
    Look.BUILDING: TerrainDefaults((5, 4), 3, (*_BLOCK, Tag.HEAVY)),
    Look.RUIN: TerrainDefaults((5, 4), 2, (Tag.SCREEN, *_ROUGH)),
    Look.WALL: TerrainDefaults((6, 0.5), 2, (*_BLOCK, Tag.HEAVY)),
    Look.FLOOR: TerrainDefaults((4, 4), 0.2, (Tag.WALKABLE,)),
    Look.BRIDGE: TerrainDefaults((6, 2), 0.2, (Tag.WALKABLE,)),
    Look.SANDBAGS: TerrainDefaults((4, 0.6), 0.6, _BLOCK),
    Look.CRATES: TerrainDefaults((2, 2), 1, _BLOCK),
    Look.WRECK: TerrainDefaults((4, 2), 1.5, _BLOCK),
    Look.STATUE: TerrainDefaults((1.5,), 3, (Tag.SOLID, Tag.OPAQUE, Tag.COVER)),
    Look.ROCK: TerrainDefaults((3,), 2, _BLOCK),
    Look.HILL: TerrainDefaults((8,), 1, (Tag.SOLID, Tag.OPAQUE, Tag.WALKABLE)),
    Look.WOODS: TerrainDefaults((6,), 4, (Tag.SCREEN, *_ROUGH)),
    Look.HEDGE: TerrainDefaults((6, 0.8), 1, _ROUGH),
    Look.CRATER: TerrainDefaults((4,), 0, _ROUGH),
    Look.RUBBLE: TerrainDefaults((4,), 0, _ROUGH),
    Look.MUD: TerrainDefaults((5,), 0, (Tag.DIFFICULT,)),
    Look.WATER: TerrainDefaults((6,), 0, (Tag.WATER,)),
    Look.ICE: TerrainDefaults((5,), 0, (Tag.DIFFICULT,)),
    Look.WIRE: TerrainDefaults((6, 1), 0, (Tag.DIFFICULT,)),
    Look.TOXIC: TerrainDefaults((4,), 0, (Tag.DANGEROUS,)),
    Look.FIRE: TerrainDefaults((3,), 0, (Tag.DANGEROUS,)),
    Look.FOG: TerrainDefaults((6,), 3, (Tag.SCREEN,)),
    Look.ARCANE: TerrainDefaults((3,)),
    Look.LINE: TerrainDefaults((6, 0.2), 6, (Tag.SOLID, Tag.OPAQUE, Tag.COVER, Tag.HEAVY)),
}
_EVEN = (Look.STATUE, Look.CRATER, Look.ARCANE)


class TerrainDescription(Frozen):
    """A terrain piece as a person describes it. Whatever is left out stays as it was, or as is usual for its look."""

    look: Look | None = None
    at: str | None = None
    name: str | None = Field(default=None, max_length=MAX_NAME)
    size: str | None = None
    """`6x2`, or one number for a round piece."""
    rotate: float | None = Field(default=None, ge=-360, le=360)
    height: float | None = Field(default=None, ge=0, le=MAX_HEIGHT)
    tags: str | None = None
    """A list that replaces its tags, or changes such as `+cover -solid`."""


def find_terrain(board: Board, text: str) -> Terrain:
    exact = [piece for piece in board.terrain if piece.id == text]
    return exact[0] if exact else find(text, board.terrain, lambda piece: (piece.name,))


def new_terrain(game: Game[Any], view: World[Any], form: TerrainDescription) -> Terrain:
    board, look = view.board, form.look or Look.BUILDING
    usual = USUAL[look]
    stem = clean_name(unquoted(form.name or ""))[: MAX_NAME - 4] or look.capitalize()
    taken = {key for piece in board.terrain for key in (piece.id, slug(piece.name))}
    name = next(name for n in count(1) if slug(name := stem if n == 1 else f"{stem} {n}") not in taken)
    centre = named_place(view, form.at).point if form.at else (board.width / 2, board.depth / 2)
    size = read_size(form.size, board) if form.size else tuple(side * board.inch for side in usual.size)
    return Terrain(
        id=slug(name),
        name=name,
        look=look,
        outline=_turned(_shape(look, centre, size), centre, centre, form.rotate or 0),
        tags=_read_tags(form.tags, game.terrain_tags.get(look, usual.tags)),
        height=usual.height * board.inch if form.height is None else form.height,
    )


def reshaped(view: World[Any], old: Terrain, form: TerrainDescription) -> Terrain:
    look, was = form.look or old.look, centre_of(old.outline)
    outline = _shape(look, was, read_size(form.size, view.board)) if form.size else old.outline
    centre = named_place(view, form.at).point if form.at else was
    return Terrain(
        id=old.id,
        name=clean_name(unquoted(form.name or "")) or old.name,
        look=look,
        outline=_turned(outline, was, centre, form.rotate or 0),
        tags=_read_tags(form.tags, old.tags),
        height=old.height if form.height is None else form.height,
        base=old.base,
    )


def _shape(look: Look, centre: Point, size: tuple[float, ...]) -> Outline:
    if len(size) == 2:
        return rectangle(centre, size[0], size[1])
    if look in _EVEN or len(USUAL[look].size) == 2:
        return circle(centre, size[0] / 2)
    return blob(centre, size[0] / 2, Random(repr(centre)))


def _turned(outline: Outline, was: Point, centre: Point, degrees: float) -> Outline:
    return rounded(offset(centre, bearing(was, point) + degrees, math.dist(was, point)) for point in outline)


def read_size(text: str, board: Board) -> tuple[float, ...]:
    found = _SIZE.fullmatch(" ".join(text.replace(",", ".").split()))
    sides = tuple(float(side) for side in found.groups() if side) if found else ()
    if not sides or not all(_LEAST_SIDE <= side <= MAX_SIDE_INCHES * board.inch for side in sides):
        raise UnreadableSize(text[:40])
    return sides


def _read_tags(text: str | None, current: tuple[Tag, ...]) -> tuple[Tag, ...]:
    if not text:
        return current
    words = [] if fold(text) == "none" else re.findall(r"([-+−]?)(\w+)", text)
    tags = set(current) if any(sign for sign, _ in words) else set()
    for sign, word in words:
        tag = find(word, Tag, lambda tag: (tag.value,))
        tags = tags | {tag} if sign in ("", "+") else tags - {tag}
    return tuple(tag for tag in Tag if tag in tags)


def _announce(game: Game[Any], context: Context[Any], change: str, piece: Terrain) -> None:
    square = context.board.square_name(centre_of(piece.outline))
    harmless = change != "remove" and Tag.DANGEROUS in piece.tags and not (game.dangerous_ground or game.any_stats)
    announce(
        context,
        GmTerrain(
            change=change, name=piece.name, square=square, height=piece.height, tags=piece.tags, harmless=harmless
        ),
    )


class AddTerrain(Edit, tag="core.add_terrain"):
    form: TerrainDescription

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = new_terrain(game, gm_view(game, context), self.form)
        context.add_terrain(piece)
        _announce(game, context, "add", piece)


class EditTerrain(Edit, tag="core.edit_terrain"):
    terrain: str
    form: TerrainDescription

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = reshaped(gm_view(game, context), find_terrain(context.board, self.terrain), self.form)
        context.add_terrain(piece)
        _announce(game, context, "edit", piece)


class RemoveTerrain(Edit, tag="core.remove_terrain"):
    terrain: str

    def change(self, game: Game[Any], context: Context[Any]) -> None:
        piece = find_terrain(context.board, self.terrain)
        context.remove_terrain(piece.id)
        _announce(game, context, "remove", piece)
