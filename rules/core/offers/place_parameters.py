"""Parameters that are places on the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from rules.core.context.world import World, nearest_first
from rules.core.geometry.mover import Mover
from rules.core.geometry.place_grammar import falling_short
from rules.core.geometry.places import Route, route, spot
from rules.core.geometry.space import Position, gap, touching
from rules.core.offers.intent import Arguments
from rules.core.offers.naming import PieceLandmarks, typed_name
from rules.core.offers.parameters import Parameter, Suggestion
from rules.core.state.pieces import Piece

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
_NEAREST_SUGGESTED = 8


@dataclass
class RouteParameter(Parameter):
    """Somewhere for `actor` to go. Its value is a `Route`. `mover` is called only when a path is needed."""

    world: World[Any]
    actor: Piece
    mover: Callable[[Arguments], Mover]
    first: Callable[[Arguments], Sequence[str]] = lambda arguments: ()
    """The game's own suggestions, ahead of the general ones."""

    costly = True

    def read(self, text: str, arguments: Arguments) -> Route:
        return route(text, self.mover(arguments), PieceLandmarks(self.world, self.actor))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        others = [piece for piece in self.world.on_board() if piece.id != self.actor.id and piece.group is None]
        near = nearest_first(self.actor, others)
        goals = sorted(near, key=self.actor.is_ally_of)[:_NEAREST_SUGGESTED]
        texts = [*self.first(arguments)]
        texts += [f"to {typed_name(piece)}" for piece in goals if not touching(piece.body, self.actor.body)]
        for enemy in [piece for piece in near if self.actor.is_enemy_of(piece)][:2]:
            texts += [f"cover from {typed_name(enemy)}", f"away from {typed_name(enemy)}"]
        allowance = self.mover(arguments).allowance
        texts += [f"{point} {allowance:g}" for point in COMPASS]
        return [Suggestion(text, text) for text in dict.fromkeys(texts)]

    def sample(self, arguments: Arguments, rng: Random) -> str:
        if rng.random() < 0.5:
            return super().sample(arguments, rng)
        anywhere = _any_point(self.world, rng)
        return rng.choice((anywhere, f"toward {anywhere}", f"toward {anywhere}", "off nearest edge"))

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        end = value.path.end if isinstance(value, Route) else None
        shown = _described(self.world, text, end, "to ")
        if isinstance(value, Route) and not value.arrived and "," not in text:
            return shown._replace(label=falling_short(shown.label))
        return shown


@dataclass
class SpotParameter(Parameter):
    """A place where something is put or aimed. Its value is a `Position`."""

    world: World[Any]
    actor: Piece | None
    first: Callable[[Arguments], Sequence[str]] = lambda arguments: ()

    def read(self, text: str, arguments: Arguments) -> Position:
        origin = self.actor.body if self.actor and self.actor.position else None
        return spot(text, self.world.board, origin, PieceLandmarks(self.world, self.actor))

    def suggest(self, arguments: Arguments) -> list[Suggestion]:
        texts = [*self.first(arguments)]
        if self.actor and self.actor.position:
            body = self.actor.body
            near = sorted(self.world.enemies_of(self.actor), key=lambda piece: gap(body, piece.body))
            texts += [typed_name(piece) for piece in near[:_NEAREST_SUGGESTED]]
            texts += [f"{point} {self.world.board.square * 2:g}" for point in COMPASS]
        return [Suggestion(text, text) for text in dict.fromkeys(texts)]

    def sample(self, arguments: Arguments, rng: Random) -> str:
        return _any_point(self.world, rng) if rng.random() < 0.3 else super().sample(arguments, rng)

    def describe(self, text: str, value: object, arguments: Arguments) -> Suggestion:
        return _described(self.world, text, value if isinstance(value, Position) else None, "")


def _any_point(world: World[Any], rng: Random) -> str:
    return f"{rng.uniform(-1, world.board.width + 1):.1f},{rng.uniform(-1, world.board.depth + 1):.1f}"


def _described(world: World[Any], text: str, end: Position | None, lead: str) -> Suggestion:
    """A place as a suggestion. Handles become names, and coordinates a grid square: nobody reads either."""
    pieces = {piece.handle: piece for piece in world.in_play()} if "#" in text else {}
    words = text.split()
    typed = " ".join(typed_name(pieces[word]) if word in pieces else word for word in words)
    if end and "," in text:
        return Suggestion(typed, f"{lead}{world.board.square_name(end.point)}")
    return Suggestion(typed, " ".join(pieces[word].name if word in pieces else word for word in words))
