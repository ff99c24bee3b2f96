"""Finding pieces from what was typed: a name, a label, or a description such as `nearest enemy`."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from rules.core.content.entries import Entry
from rules.core.context.world import World, nearest_first
from rules.core.geometry.place_grammar import is_square
from rules.core.geometry.space import Body, Point, bearing
from rules.core.model.base import SeatId
from rules.core.model.names import LISTED, MAX_NAME, find, fold, matches, unquoted
from rules.core.model.refusals import AmbiguousName, NearName, UnknownName
from rules.core.model.text_keys import text_key
from rules.core.offers.refusals import NothingToChoose, NotOnBoard, PieceCarried
from rules.core.state.pieces import Piece

_NEAREST = re.compile(r"(?:the )?(?:nearest|closest)(?: (?P<side>enemy|foe|friend|friendly|ally))?(?: (?P<sort>.+))?")
_PLAIN_NAME = re.compile(r"[^\W\d_][\w' -]*")
_GRAMMAR = frozenset(("then", "else", "with", "via", "at", "on", "to", "from", "using", "rest", "nearest", "closest"))
_WAYS_TO_CALL: tuple[Callable[[Piece], tuple[str, ...]], ...] = (
    lambda piece: (piece.name,),
    lambda piece: (piece.label,),
    lambda piece: (piece.exact_role,),
    lambda piece: piece.also_called,
    lambda piece: (piece.profile or "", piece.kind),
)


def find_piece(text: str, pieces: Iterable[Piece]) -> Piece:
    known = list(pieces)
    text = unquoted(text)
    if not text.startswith("#"):
        if len(fitting := called(text, known)) > 1:
            raise AmbiguousName(text[:MAX_NAME], tuple(piece.name for piece in fitting[:LISTED]))
        return fitting[0] if fitting else find(text, known, Piece.names)
    for piece in known:
        if piece.handle == text:
            return piece
    raise UnknownName(text[:MAX_NAME], tuple(piece.name for piece in known[:LISTED]))


def called(text: str, pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces with exactly this name, label or role, or else of this sort: Cassia also answers to `Wizard`."""
    wanted = fold(text)
    for names_of in _WAYS_TO_CALL:
        if found := [piece for piece in pieces if wanted and wanted in map(fold, names_of(piece))]:
            return found
    return []


def namesakes(text: str, pieces: Sequence[Piece], actor: Piece | None, *, own: bool = True) -> Sequence[Piece]:
    """Which of the pieces that answer to a name it means: the actor's side's or, without `own`, the others'.

    It narrows only a name that several came with, as when two warbands each bring a Maud.
    """
    wanted = fold(text)
    if actor is None or not all(wanted in map(fold, piece.also_called) for piece in pieces):
        return pieces
    return [piece for piece in pieces if (piece.controller == actor.controller) == own] or pieces


def sorts_of(piece: Piece) -> set[str]:
    """What a piece is, folded: Wat, who is Thug 2, is a thug and a soldier."""
    numbered = fold(piece.role or piece.name).rstrip("0123456789 ")
    return {numbered, fold(piece.profile or ""), fold(piece.kind)} - {""}


def of_sort(text: str, pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces if fold(text) in sorts_of(piece)]


def own_first(text: str, world: World[Any], seats: Collection[SeatId]) -> str:
    """The text, or where it is a role that one of these seats' figures has, that figure's handle."""
    if any(fold(text) in (fold(piece.name), fold(piece.label)) for piece in world.pieces()):
        return text
    own = of_sort(text, (piece for piece in world.in_play() if piece.controller in seats and piece.group is None))
    return find_piece(text, called(text, own) or own).handle if own else text


def refuse_if_gone(text: str, world: World[Any]) -> None:
    """Refuse the name of a piece that has left play.

    An order to hit Thug, who has since fallen, must not fall on Thug 2.
    """
    refuse_if_all_gone(world.named(text), world)


def refuse_if_all_gone(pieces: Sequence[Piece], world: World[Any]) -> None:
    if pieces and all(piece.out for piece in pieces):
        raise why_absent(world, pieces[-1])


def carrier_of(world: World[Any], token: Piece) -> Piece | None:
    """A carried token is off the board, and is the source of an effect on whoever has it."""
    if token.out or token.position or token.side:
        return None
    return next((piece for piece in world.on_board() if any(held.source == token.id for held in piece.effects)), None)


def why_absent(world: World[Any], piece: Piece) -> NotOnBoard | PieceCarried:
    carrier = carrier_of(world, piece)
    return PieceCarried(piece.name, carrier.name) if carrier else NotOnBoard(piece.name, piece.out)


def find_candidate(text: str, candidates: Sequence[Piece], world: World[Any]) -> Piece:
    """As `find_piece`, but words that better fit some other piece, or fit a fallen one, never fall on a candidate."""
    text = unquoted(text)
    if text.startswith("#") or called(text, candidates):
        return find_piece(text, candidates)
    ids = {piece.id for piece in candidates}
    everyone = [piece for piece in world.pieces() if piece.id in ids or piece.group is None]
    meant = called(text, everyone) or matches(text, everyone, Piece.names)
    others = [piece for piece in meant if piece.id not in ids]
    absent = [piece for piece in others if piece.out or carrier_of(world, piece)]
    if absent and len(absent) == len(meant):
        raise why_absent(world, absent[-1])
    found = find_piece(text, candidates)
    if absent or all(piece.id != found.id for piece in meant):
        raise NearName(text[:MAX_NAME], (found.name,))
    return found


def refuse_other_entry(kin: Iterable[Entry], text: str, taken_for: Entry) -> None:
    """Refuse a name that belongs to another entry.

    A spell or item that a figure lacks must not be read as the start of one that it has, or as a slip for it.
    """
    wanted = fold(text)
    if wanted not in (fold(taken_for.name), fold(taken_for.id)) and any(fold(each.name) == wanted for each in kin):
        raise NearName(text[:MAX_NAME], (taken_for.name,))


def described(text: str, actor: Piece | None, pieces: Iterable[Piece]) -> list[Piece] | None:
    """The pieces that `nearest ...` could mean, nearest first. None if the text is no such description."""
    match = None if text.startswith("#") else _NEAREST.fullmatch(fold(text))
    if match is None or actor is None or actor.position is None:
        return None
    others = [piece for piece in pieces if piece.position and piece.id != actor.id]
    if any(fold(piece.name) == match[0] for piece in others):
        return None
    side, sort = match["side"], match["sort"]
    if side:
        others = [*filter(actor.is_enemy_of if side in ("enemy", "foe") else actor.is_ally_of, others)]
    if sort:
        others = of_sort(sort, others) or matches(sort, others, lambda piece: (*sorts_of(piece), piece.name))
    if not others:
        raise NothingToChoose(sort or side or text_key("core.target"))
    return nearest_first(actor, others)


def says_whose(description: str) -> bool:
    return bool((match := _NEAREST.fullmatch(fold(description))) and match["side"])


def find_landmark(text: str, actor: Piece | None, pieces: Sequence[Piece], world: World[Any]) -> Piece:
    """A piece to go to or measure from. A name that is cut short or misspelt may fit terrain as well, or better."""
    if nearest := described(text, actor, pieces):
        return nearest[0]
    piece = find_candidate(text, pieces, world)
    if not called(text, [piece]):
        known = dict.fromkeys([piece.name, *(each.name for each in world.board.terrain)])
        fitting = matches(text, known, lambda name: (name,))
        if fitting and piece.name not in fitting:
            raise NearName(text[:MAX_NAME], (piece.name,))
        if len(fitting) > 1:
            raise AmbiguousName(text[:MAX_NAME], tuple(fitting[:LISTED]))
    return piece


def typed_name(piece: Piece) -> str:
    """How to write a piece in an order: its name, unless that would be misread."""
    plain = _PLAIN_NAME.fullmatch(piece.name) and _GRAMMAR.isdisjoint(fold(piece.name).split())
    return piece.name if plain else piece.label or piece.handle


class PieceLandmarks:
    """A world's pieces as places to go, seen from one actor."""

    def __init__(self, world: World[Any], actor: Piece | None) -> None:
        self._actor = actor
        self._world = world

    def names(self) -> list[str]:
        return [name for piece in self._world.in_play() for name in piece.names()]

    def exact(self, text: str) -> Body | None:
        named = self._world.named(text)
        others = [piece for piece in named if self._actor is None or piece.id != self._actor.id] or named
        present = [piece for piece in namesakes(text, others, self._actor) if piece.position and piece.out is None]
        if len(present) > 1 and all(fold(text) in map(fold, piece.also_called) for piece in present):
            raise AmbiguousName(text[:MAX_NAME], tuple(piece.name for piece in present[:LISTED]))
        return present[0].body if present else None

    def refuse_absent(self, text: str) -> None:
        for piece in reversed(self._world.named(text)):
            if piece.position is None:
                refusal = why_absent(self._world, piece)
                refusal.square = piece.label if is_square(text, self._world.board) else None
                raise refusal

    def find(self, text: str) -> Body:
        others = [piece for piece in self._world.in_play() if piece is not self._actor]
        piece = find_landmark(text, self._actor, others, self._world)
        if piece.position is None:
            raise why_absent(self._world, piece)
        return piece.body

    def forward(self) -> float:
        home = self._world.state.home_edge(self._actor) if self._actor else None
        return 0 if home is None else (home + 180) % 360

    def front_of(self, point: Point) -> float:
        """A figure faces its foes' edge. Anything else has its front to the nearest enemy, so behind it is safe."""
        actor = self._actor
        if actor is None or actor.position is None:
            return self.forward()
        there = next((piece for piece in self._world.on_board() if piece.body.position.point == point), None)
        if there and there.team:
            return (self.forward() + 180 * actor.is_enemy_of(there)) % 360
        enemies = nearest_first(actor, self._world.enemies_of(actor))
        return bearing(point, enemies[0].body.position.point) if enemies else self.forward()
