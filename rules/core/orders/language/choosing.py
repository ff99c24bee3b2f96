"""Which piece or terrain a description means. Where two would do equally well, the player is asked."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.geometry.board import Terrain
from rules.core.geometry.place_grammar import read_square
from rules.core.geometry.shapes import centre_of, gap_to
from rules.core.geometry.space import Body, Point, at, bearing, gap, offset
from rules.core.model.base import SeatId, Syntax
from rules.core.offers.naming import of_sort, typed_name, why_absent
from rules.core.offers.refusals import NothingToChoose, NotYourFigure
from rules.core.orders.language.descriptions import OF_THE_ACTOR, Description, Side, Thing
from rules.core.orders.language.words import Words
from rules.core.orders.notices import TwoReadings
from rules.core.state.pieces import Piece

_LAST_DIGITS = re.compile(r"[0-9]{1,4}$")
_MOST_OFFERED = 8
_CLEARLY_NEARER = 2
"""How many times as far off the next must be, for `the thug` to mean the nearest."""
_CLEARLY_NEARER_TERRAIN = 1.5
_BEARINGS = {"north": 0, "northeast": 45, "east": 90, "southeast": 135}
_BEARINGS |= {"south": 180, "southwest": 225, "west": 270, "northwest": 315}


@dataclass(frozen=True)
class Chooser:
    """Chooses as one figure would, from where it will stand. `mentioned` is what the orders have named so far."""

    world: World[Any]
    book: Phrasebook
    seat: SeatId
    mentioned: Sequence[Thing]
    actor: Piece | None = None

    def figures(self, found: Description) -> list[Piece]:
        """The seat's own figures that a sentence is about."""
        pieces = [thing for thing in found.things if isinstance(thing, Piece)]
        own = [piece for piece in pieces if (piece.owner if piece.out else piece.controller) == self.seat]
        if not own or found.side is Side.ENEMY:
            names = tuple(piece.name for piece in self.world.commanded_by(self.seat))
            raise NotYourFigure((found.named or pieces[0]).name, (found.named or pieces[0]).controller, names)
        fitting = _pieces(self._ranked(found, self._present(self._numbered(found, own))))
        if found.plural and found.count not in (None, len(fitting)):
            sets = [*combinations(fitting, found.count or 0)] or [tuple(fitting)]
            both = [" & ".join(map(typed_name, each)) for each in sets[:_MOST_OFFERED]]
            raise asking(found.words, dict(zip(both, both, strict=True)))
        if len(fitting) > 1 and not found.plural:
            raise self._which(found, fitting)
        return fitting

    def one(self, found: Description, lean: Side, usable: Callable[[Piece], bool] | None = None) -> Thing:
        """`lean` is the side that the verb is for, and `usable` whether the order could be carried out on a piece."""
        things = self._on_its_side(found, lean)
        things = self._ranked(found, self._present(self._numbered(found, things)))
        if len(things) > 1 and usable:
            things = [thing for thing in things if isinstance(thing, Terrain) or usable(thing)] or things
        if len(things) == 1:
            return things[0]
        things = sorted(things, key=self._distance)
        nearest, second = map(self._distance, things[:2])
        clearly = _CLEARLY_NEARER_TERRAIN if isinstance(things[0], Terrain) else _CLEARLY_NEARER
        sides = {self._side_of(thing) for thing in things}
        stands_out = second > nearest * clearly + self.world.board.inch / 2 and len(sides) == 1
        if (found.anybody and not found.sort and self.is_enemy(things[0])) or (stands_out and not found.colour):
            return things[0]
        raise self._which(found, things)

    def left_open(self, found: Description, lean: Side) -> Syntax | None:
        """`nearest enemy` or the like, for a description that is best settled when its order runs."""
        vague = found.anybody and not (found.ranks or found.sort)
        if (found.side or lean) is Side.EITHER and not (found.anybody and not found.sort):
            return None
        if (
            found.beside
            or found.number
            or not (vague or found.ranks == ["nearest"])
            or (found.side or lean) is Side.OWN
        ):
            return None
        enemies = [thing for thing in found.things if self._side_of(thing) is Side.ENEMY]
        everyone = [piece for piece in self.world.pieces() if self._side_of(piece) is Side.ENEMY and not piece.group]
        if enemies and len(enemies) == len(of_sort(found.sort, everyone) if found.sort else everyone):
            return f"nearest enemy {found.sort}".strip()
        return None

    def among(self, words: Words, things: Sequence[Thing]) -> Thing:
        """The one that stands out, for words that say no more than `him` does."""
        return self.one(Description(words, [*things]), Side.EITHER)

    def recalled(self, fits: Callable[[Thing], bool], lately: Sequence[Thing] = ()) -> Thing | None:
        """What a pronoun means: the last thing named that fits."""
        others = (
            thing for thing in reversed([*self.mentioned, *lately]) if not (self.actor and thing.id == self.actor.id)
        )
        return next(filter(fits, others), None)

    def leader(self) -> Piece | None:
        """Who is meant by "I" and "me"."""
        own = self.world.commanded_by(self.seat)
        return next((piece for piece in own if piece.kind == self.book.leader or len(own) == 1), None)

    def is_enemy(self, thing: Thing) -> bool:
        return self._side_of(thing) is Side.ENEMY

    def _side_of(self, thing: Thing) -> Side | None:
        if isinstance(thing, Terrain) or not thing.team or self.actor is None:
            return None
        return Side.ENEMY if self.actor.is_enemy_of(thing) else Side.OWN

    def _on_its_side(self, found: Description, lean: Side) -> list[Thing]:
        things, actor = found.things, self.actor
        others = [thing for thing in things if not (actor and thing.id == actor.id)] or things
        side = found.side or lean
        if side is Side.EITHER:
            return [found.named] if found.named and found.bare and found.named in others else others
        fitting = [thing for thing in others if self._side_of(thing) in (side, None)]
        fitting = fitting or [thing for thing in things if self._side_of(thing) is side]
        if fitting or (not found.sort and not found.side and len(things) == 1):
            return fitting or things
        if found.side:
            raise NothingToChoose(found.words.said)
        raise self._which(found, self._present(things))

    def _numbered(self, found: Description, things: Sequence[Thing]) -> Sequence[Thing]:
        """`Thug 2` is whoever has that role. If that is on the other side, it may be this side's second."""
        pieces = _pieces(things)
        if found.named in pieces and (found.number or found.bare):
            return [found.named] if found.named else []
        if found.number is None or not pieces:
            return things
        if exact := [piece for piece in pieces if _number_of(piece) == found.number]:
            return exact
        everyone = sorted(_number_of(piece) for piece in _pieces(found.things))
        counted = sorted(pieces, key=_number_of)[found.number - 1 : found.number]
        if not counted or everyone != [*range(1, len(everyone) + 1)]:
            raise self._which(found, self._present(things))
        if found.named and not found.side and self.actor:
            raise self._which(found, self._present([*counted, found.named]))
        return counted

    def _present(self, things: Sequence[Thing]) -> list[Thing]:
        here = [thing for thing in things if isinstance(thing, Terrain) or not thing.out]
        placed = [thing for thing in here if isinstance(thing, Terrain) or thing.position]
        if not here:
            raise why_absent(self.world, _pieces(things)[-1])
        return placed or here

    def _ranked(self, found: Description, things: list[Thing]) -> list[Thing]:
        for rank in found.ranks:
            if marked := [piece for piece in _pieces(found.things) if _is_marked(rank, piece)]:
                things = self._present([piece for piece in marked if piece in things] or marked)
            elif len(things) > 1 or rank == "same":
                things = self._by_rank(found, rank, things)
        if found.beside and len(things) > 1:
            landmarks = self._landmarks(found.beside)
            things = self._least(things, lambda thing: min(_apart(thing, each) for each in landmarks))
        return things

    def _by_rank(self, found: Description, rank: str, things: list[Thing]) -> list[Thing]:
        board, health = self.world.board, {each.id: self.book.health(self.world, each) for each in _pieces(things)}
        if rank == "other":
            return [thing for thing in things if all(thing.id != each.id for each in self.mentioned)] or things
        if rank == "same":
            if same := self.recalled(lambda each: any(each.id == thing.id for thing in things)):
                return [same]
            raise self._which(found, sorted(things, key=self._distance))
        if rank == "hurt":
            return [
                thing for thing in things if thing.id in health and health[thing.id][0] < health[thing.id][1]
            ] or things
        if rank == "weakest":
            return self._least(things, lambda thing: health.get(thing.id, (0, 0))[0] * board.inch)
        if rank == "middle":
            return self._least(things, lambda thing: math.dist(_point(thing), (board.width / 2, board.depth / 2)))
        if self.actor and rank != (way := rank.removesuffix(OF_THE_ACTOR)) and way in _BEARINGS:
            here = _point(self.actor)
            turns = [(thing, (bearing(here, _point(thing)) - _BEARINGS[way] + 180) % 360 - 180) for thing in things]
            return [min([thing for thing, turn in turns if abs(turn) < 90] or things, key=self._distance)]
        if rank in _BEARINGS:
            east, south = offset((0, 0), _BEARINGS[rank], 1)
            return self._least(things, lambda thing: (-east * _point(thing)[0] - south * _point(thing)[1]) / 2)
        if self.actor is None or found.beside:
            return things
        return [(max if rank == "furthest" else min)(things, key=self._distance)]

    def _least(self, things: list[Thing], measure: Callable[[Thing], float]) -> list[Thing]:
        """Those that measure least, as near as the eye can tell."""
        least = min(map(measure, things))
        return [thing for thing in things if measure(thing) < least + self.world.board.inch / 2]

    def _landmarks(self, beside: Description | Words) -> Sequence[Thing | Body]:
        if isinstance(beside, Description):
            things = [thing for thing in beside.things if beside.side in (None, self._side_of(thing))] or beside.things
            return self._ranked(beside, self._present(self._numbered(beside, things) if beside.number else things))
        if point := read_square(beside.said, self.world.board):
            return [Body(at(*point))]
        return [each for each in [self.actor or self.leader()] if each] or self.mentioned[-1:] or [Body(at(0, 0))]

    def _distance(self, thing: Thing) -> float:
        return _apart(thing, self.actor) if self.actor and self.actor.position else 0

    def _which(self, found: Description, things: Sequence[Thing]) -> TwoReadings:
        options = {}
        for thing in things[:_MOST_OFFERED]:
            role = thing.role if isinstance(thing, Piece) else ""
            whose: Syntax = {Side.OWN: "my ", Side.ENEMY: "their ", None: ""}[self._side_of(thing)]
            name = thing.name if isinstance(thing, Terrain) else typed_name(thing)
            options[f"{thing.name} ({role})" if role else thing.name] = whose + name
        return asking(found.words, options)


def asking(words: Words, readings: dict[str, Syntax]) -> TwoReadings:
    """The question that some words raise. Each reading has a label, and what could be written in their place."""
    return TwoReadings(words.quoted, tuple(readings), tuple(readings.values()), words.span)


def _is_marked(rank: str, piece: Piece) -> bool:
    """Whether a piece is marked as being what was said of it, as the central treasure is wherever it goes."""
    return rank in piece.statuses or (rank == "middle" and "central" in piece.statuses)


def _pieces(things: Sequence[Thing]) -> list[Piece]:
    return [thing for thing in things if isinstance(thing, Piece)]


def _number_of(piece: Piece) -> int:
    """Its place among those of its sort, which a figure keeps when it is renamed."""
    endings = (_LAST_DIGITS.search(name) for name in (piece.role or piece.name, *piece.also_called, piece.label))
    return next((int(found[0]) for found in endings if found), 1)


def _point(thing: Thing) -> Point:
    if isinstance(thing, Terrain):
        return centre_of(thing.outline)
    return thing.position.point if thing.position else (0, 0)


def _apart(thing: Thing, other: Thing | Body) -> float:
    if isinstance(other, Terrain):
        return gap_to(other.outline, _body(thing))
    return gap_to(thing.outline, _body(other)) if isinstance(thing, Terrain) else gap(_body(thing), _body(other))


def _body(thing: Thing | Body) -> Body:
    if isinstance(thing, Body):
        return thing
    return thing.body if isinstance(thing, Piece) and thing.position else Body(at(*_point(thing)))
