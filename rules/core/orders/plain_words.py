"""Writing an exact action as a person would: without coordinates, and without what would be assumed."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from rules.core.context.world import World
from rules.core.game.definition import Game
from rules.core.geometry.places import Route
from rules.core.geometry.space import Position, touching
from rules.core.model.base import Syntax
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.place_parameters import COMPASS

_COORDINATES = re.compile(r"\d\s*,\s*-?\d")


def briefly(game: Game[Any], bound: Bound[Any]) -> Bound[Any]:
    """The same action, leaving unsaid each later argument that would be chosen anyway."""
    said = bound.chosen
    for parameter, _ in reversed(bound.chosen[1:]):
        fewer = Bound(bound.offer, bound.arguments, tuple(each for each in said if each[0] is not parameter))
        with suppress(Refusal):
            assumed = bind(game, bound.offer.world, bound.offer.seat, fewer.intent)
            if parameter.automatic and assumed.arguments == bound.arguments:
                said = fewer.chosen
    return Bound(bound.offer, bound.arguments, said)


def in_plain_words(game: Game[Any], bound: Bound[Any]) -> list[Bound[Any]]:
    """Legal actions like this one whose place has a name, the nearest first. Itself, if it needs no coordinates."""
    name = next((parameter.name for parameter, text in bound.chosen if _COORDINATES.search(text)), None)
    if name is None or (end := _end(bound, name)) is None:
        return [bound]
    ways = []
    for text in dict.fromkeys(_names_for(bound, end, walking=isinstance(bound.arguments[name], Route))):
        with suppress(Refusal):
            intent = bound.intent.model_copy(update={"arguments": bound.intent.arguments | {name: text}})
            way = bind(game, bound.offer.world, bound.offer.seat, intent)
            if (there := _end(way, name)) and way.forecast().caution in (None, bound.forecast().caution):
                ways.append((math.hypot(there.x - end.x, there.y - end.y, there.z - end.z), way))
    return [way for _, way in sorted(ways, key=lambda pair: pair[0])]


def typed_square(world: World[Any], square: str) -> Syntax:
    """How to write a square in an order, where a token's label of the same spelling would win."""
    return f"square {square}" if world.named(square) else square


def _end(bound: Bound[Any], name: str) -> Position | None:
    value = bound.arguments.get(name)
    return value.path.end if isinstance(value, Route) else value if isinstance(value, Position) else None


def _names_for(bound: Bound[Any], end: Position, *, walking: bool) -> Iterator[Syntax]:
    world, actor = bound.offer.world, bound.offer.doer
    board, half = world.board, world.board.square / 2
    level = f" level {board.level(end)}" if board.level(end) > 1 else ""
    for east, south in product((-half, half), repeat=2):
        square = board.square_name(board.clamp((end.x + east, end.y + south)))
        yield f"{'toward ' * walking}{typed_square(world, square)}{level}"
    if walking and actor and actor.position:
        body = actor.body.moved_to(end)
        others = (piece for piece in world.on_board() if piece.id != actor.id and piece.group is None)
        yield from (f"to {piece.handle}" for piece in others if touching(piece.body, body))
        east, south = end.x - actor.position.x, end.y - actor.position.y
        bearing = COMPASS[round(math.atan2(east, -south) / math.tau * len(COMPASS)) % len(COMPASS)]
        yield f"{bearing} {max(1, round(math.hypot(east, south)))}"
