"""Thinning out the things that fit a description, by its number, its ranks and what it is beside."""

import math
import re
from collections.abc import Callable, Sequence

from rules.core.geometry.place_grammar import read_square
from rules.core.geometry.space import Body, at
from rules.core.orders.language.things.description import (
    OF_THE_ACTOR,
    Description,
    Thing,
    is_figure,
    pieces_among,
    shares_an_id,
)
from rules.core.orders.language.things.measuring import BEARINGS, apart, how_far_toward, lies_toward, point_of
from rules.core.orders.language.things.viewpoint import Viewpoint
from rules.core.orders.language.words import Words
from rules.core.state.pieces import Piece

_LAST_DIGITS = re.compile(r"[0-9]{1,4}$")


def shortlist(view: Viewpoint, found: Description, things: Sequence[Thing]) -> list[Thing]:
    """Where what is said of a thing is not true of it, the player is asked."""
    things = _ranked(view, found, view.present(_numbered(view, found, things)))
    if "hurt" in found.ranks and not any(map(view.is_hurt, pieces_among(things))):
        raise view.which(found, things)
    if found.beside and found.within and (found.sort or found.is_generic):
        landmarks = _landmarks(view, found.beside)
        most = found.within * view.world.board.inch
        if all(_away(thing, landmarks) > most for thing in things):
            alike = [each for each in view.world.on_board() if view.side_of(each) is view.side_of(things[0])]
            there = [each for each in alike if is_figure(each) and not each.group and _away(each, landmarks) <= most]
            raise view.which(found, [*things, *there] if view.actor and is_figure(things[0]) else things)
    return things


def _away(thing: Thing, landmarks: Sequence[Thing | Body]) -> float:
    return min(apart(thing, each) for each in landmarks)


def _numbered(view: Viewpoint, found: Description, things: Sequence[Thing]) -> Sequence[Thing]:
    """`Thug 2` is whoever has that role. If that is on the other side, it may be this side's second."""
    pieces = pieces_among(things)
    if found.named and found.named in pieces and (found.number or found.bare):
        return [found.named]
    if found.number is None or not pieces:
        return things
    if exact := [piece for piece in pieces if _number_of(piece) == found.number]:
        return exact
    everyone = sorted(_number_of(piece) for piece in pieces_among(found.things))
    counted = sorted(pieces, key=_number_of)[found.number - 1 : found.number]
    if not counted or everyone != [*range(1, len(everyone) + 1)]:
        raise view.which(found, view.present(things))
    if found.named and not found.side and view.actor:
        raise view.which(found, view.present([*counted, found.named]))
    return counted


def _ranked(view: Viewpoint, found: Description, things: list[Thing]) -> list[Thing]:
    for rank in found.ranks:
        if marked := [piece for piece in pieces_among(found.things) if _is_marked(rank, piece)]:
            things = view.present([piece for piece in marked if piece in things] or marked)
        elif rank == "same":
            things = [_same_again(view, found, things)]
        elif len(things) > 1:
            things = _by_rank(view, found, rank, things)
    if found.beside and len(things) > 1:
        landmarks = _landmarks(view, found.beside)
        if found.way:
            sided = [thing for thing in things if any(lies_toward(found.way, thing, each) for each in landmarks)]
            if not sided:
                raise view.which(found, things)
            things = sided
        things = _least(view, things, lambda thing: _away(thing, landmarks))
    return things


def _same_again(view: Viewpoint, found: Description, things: list[Thing]) -> Thing:
    if same := view.recalled(lambda each: shares_an_id(each, things)):
        return same
    raise view.which(found, sorted(things, key=view.distance))


def _by_rank(view: Viewpoint, found: Description, rank: str, things: list[Thing]) -> list[Thing]:
    board, way = view.world.board, rank.removesuffix(OF_THE_ACTOR)
    if rank == "other":
        return [thing for thing in things if not shares_an_id(thing, view.mentioned)] or things
    if rank == "hurt":
        return [thing for thing in things if isinstance(thing, Piece) and view.is_hurt(thing)] or things
    if rank == "weakest":
        return _least(view, things, lambda thing: _health(view, thing) * board.inch)
    if rank == "middle":
        return _least(view, things, lambda thing: math.dist(point_of(thing), (board.width / 2, board.depth / 2)))
    if rank in BEARINGS:
        return _least(view, things, lambda thing: -how_far_toward(rank, thing) / 2)
    if view.actor and way in BEARINGS:
        return [min([thing for thing in things if lies_toward(way, thing, view.actor)] or things, key=view.distance)]
    if view.actor is None or found.beside:
        return things
    return [(max if rank == "furthest" else min)(things, key=view.distance)]


def _least(view: Viewpoint, things: list[Thing], measure: Callable[[Thing], float]) -> list[Thing]:
    """Those that measure least, as near as the eye can tell."""
    least = min(map(measure, things))
    return [thing for thing in things if measure(thing) < least + view.world.board.inch / 2]


def _landmarks(view: Viewpoint, beside: Description | Words) -> Sequence[Thing | Body]:
    if isinstance(beside, Description):
        things = [thing for thing in beside.things if beside.side in (None, view.side_of(thing))] or beside.things
        return shortlist(view, beside, things) if beside.number else _ranked(view, beside, view.present(things))
    if point := read_square(beside.said, view.world.board):
        return [Body(at(*point))]
    speaker = view.actor or view.leader()
    return [speaker] if speaker else view.mentioned[-1:] or [Body(at(0, 0))]


def _health(view: Viewpoint, thing: Thing) -> float:
    return view.book.health(view.world, thing)[0] if isinstance(thing, Piece) else 0


def _is_marked(rank: str, piece: Piece) -> bool:
    """Whether a piece is marked as being what was said of it, as the central treasure is wherever it goes."""
    return rank in piece.statuses or (rank == "middle" and "central" in piece.statuses)


def _number_of(piece: Piece) -> int:
    """Its place among those of its sort, which a figure keeps when it is renamed."""
    endings = (_LAST_DIGITS.search(name) for name in (piece.role or piece.name, *piece.also_called, piece.label))
    return next((int(found[0]) for found in endings if found), 1)
