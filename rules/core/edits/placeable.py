"""What a GM can put on the board: a marker, one of the game's own tokens, or a creature."""

from typing import Any, NamedTuple

from rules.core.content.entries import Content, Entry
from rules.core.context.context import Context
from rules.core.edits.placing import MARKER
from rules.core.game.definition import Game
from rules.core.geometry.space import Position
from rules.core.model.base import SeatId, Syntax
from rules.core.model.exact_names import find_exactly
from rules.core.model.text_keys import TextKey
from rules.core.state.pieces import Piece

_MARKER_INCHES = 0.5


class Placeable(NamedTuple):
    name: str
    entry: Entry | None = None
    """None for a marker, or one of `Game.tokens`."""
    token: TextKey | None = None
    """Its key in `Game.tokens`."""

    @property
    def key(self) -> str:
        """Text that finds this and nothing else."""
        return self.entry.id if self.entry else self.name.lower()

    @property
    def names(self) -> tuple[Syntax, ...]:
        return (self.name, f"{self.name} token", f"{self.name} marker")

    def make(self, game: Game[Any], context: Context[Any], position: Position, owner: SeatId | None) -> Piece:
        if self.entry:
            return game.spawn(context, self.entry, position, owner)
        if self.token:
            return game.tokens[self.token](context, position)
        return Piece(
            kind=MARKER, name=self.name, label=self.name[:1], radius=_MARKER_INCHES * context.board.inch, height=0
        )


def placeables(game: Game[Any], content: Content) -> list[Placeable]:
    creatures = [Placeable(entry.name, entry) for kind in game.spawnable for entry in content.of_kind(kind)]
    tokens = [Placeable(content.worded(token), token=token) for token in game.tokens]
    return [Placeable(content.word("core.marker")), *tokens, *creatures]


def find_placeable(game: Game[Any], content: Content, text: str) -> Placeable:
    known = placeables(game, content)
    by_key = next((each for each in known if each.key == text), None)
    return by_key or find_exactly(text, known, lambda each: each.names)
