"""Finding pieces from what was typed: a name, a label, or a description such as `nearest enemy`."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rules.core.geometry.space import Body
from rules.core.names import LISTED, MAX_NAME, find, fold, matches
from rules.core.offers.refusals import NothingToChoose, NotOnBoard
from rules.core.pieces import Piece
from rules.core.refusals import AmbiguousName, UnknownName
from rules.core.world import World, nearest_first

_NEAREST = re.compile(r"(?:the )?(?:nearest|closest)(?: (.+))?")
_PLAIN_NAME = re.compile(r"[^\W\d_][\w' -]*")
_GRAMMAR = frozenset(("then", "else", "with", "via", "at", "on", "to", "from", "using", "rest", "nearest", "closest"))
_WAYS_TO_CALL: tuple[Callable[[Piece], tuple[str, ...]], ...] = (
    lambda piece: (piece.name,),
    lambda piece: (piece.label,),
    lambda piece: (piece.profile or "", piece.kind),
)


def find_piece(text: str, pieces: Iterable[Piece]) -> Piece:
    known = list(pieces)
    text = text.strip()
    if not text.startswith("#"):
        if len(fitting := called(text, known)) > 1:
            raise AmbiguousName(text[:MAX_NAME], tuple(piece.name for piece in fitting[:LISTED]))
        return fitting[0] if fitting else find(text, known, Piece.names)
    for piece in known:
        if piece.handle == text:
            return piece
    raise UnknownName(text[:MAX_NAME], tuple(piece.name for piece in known[:LISTED]))


def called(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces with exactly this name or label, or else of this sort: Cassia also answers to `Wizard`."""
    wanted = fold(text)
    for names_of in _WAYS_TO_CALL:
        if found := [piece for piece in pieces if wanted and wanted in map(fold, names_of(piece))]:
            return found
    return []


def refuse_if_gone(text: str, world: World[Any]) -> None:
    """An order to hit Thug, who has since fallen, must not fall on Thug 2."""
    namesakes = [piece for piece in world.state.pieces.values() if fold(piece.name) == fold(text)]
    if namesakes and all(piece.out for piece in namesakes):
        raise NotOnBoard(namesakes[0].name)


def described(text: str, actor: Piece | None, pieces: Iterable[Piece]) -> list[Piece] | None:
    """The pieces that `nearest ...` could mean, nearest first. None if the text is no such description."""
    match = None if text.startswith("#") else _NEAREST.fullmatch(fold(text))
    if match is None or actor is None or actor.position is None:
        return None
    others = [piece for piece in pieces if piece.position and piece.id != actor.id]
    sort = match[1]
    if sort in ("enemy", "foe"):
        others = [piece for piece in others if actor.is_enemy_of(piece)]
    elif sort in ("friend", "ally"):
        others = [piece for piece in others if actor.is_ally_of(piece)]
    elif sort:
        others = matches(sort, others, lambda piece: (piece.kind, piece.profile or "", piece.name))
    if not others:
        raise NothingToChoose(sort or "target")
    return nearest_first(actor, others)


def typed_name(piece: Piece) -> str:
    """How to write a piece in an order: its name, unless that would be misread."""
    plain = _PLAIN_NAME.fullmatch(piece.name) and _GRAMMAR.isdisjoint(fold(piece.name).split())
    return piece.name if plain else piece.label or piece.handle


class PieceLandmarks:
    """A world's pieces as places to go, seen from one actor."""

    def __init__(self, world: World[Any], actor: Piece | None) -> None:
        self._actor = actor
        self._world = world
        self._pieces = world.in_play()

    def exact(self, text: str) -> Body | None:
        wanted = fold(text)
        for piece in self._pieces:
            if piece.position and (piece.handle == text or wanted in map(fold, piece.names())):
                return piece.body
        return None

    def find(self, text: str) -> Body:
        refuse_if_gone(text, self._world)
        nearest = described(text, self._actor, self._pieces)
        piece = (
            nearest[0] if nearest else find_piece(text, [piece for piece in self._pieces if piece is not self._actor])
        )
        if piece.position is None:
            raise NotOnBoard(piece.name)
        return piece.body
