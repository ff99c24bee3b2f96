"""How things look to one figure: whose they are, how far off, and which were spoken of last."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from rules.core.context.world import World
from rules.core.game.phrasebook import Phrasebook
from rules.core.geometry.board import Terrain
from rules.core.model.base import SeatId, Syntax
from rules.core.offers.naming import typed_name, why_absent
from rules.core.orders.language.things.description import Description, Side, Thing, is_figure, pieces_among
from rules.core.orders.language.things.measuring import apart
from rules.core.orders.language.words import Words
from rules.core.orders.notices import TwoReadings
from rules.core.state.pieces import Piece

MOST_OFFERED = 8
_WHOSE: dict[Side | None, Syntax] = {Side.OWN: "my ", Side.ENEMY: "their ", None: ""}


@dataclass(frozen=True)
class Viewpoint:
    """From where the `actor` will stand. `mentioned` is what the orders have named so far."""

    world: World[Any]
    book: Phrasebook
    seat: SeatId
    mentioned: Sequence[Thing]
    actor: Piece | None = None
    speaker: Piece | None = None
    """The figure that the player is writing as, if they have said."""

    def side_of(self, thing: Thing) -> Side | None:
        if not is_figure(thing) or self.actor is None:
            return None
        return Side.ENEMY if self.actor.is_enemy_of(thing) else Side.OWN

    def is_enemy(self, thing: Thing) -> bool:
        return self.side_of(thing) is Side.ENEMY

    def is_actor(self, thing: Thing) -> bool:
        return self.actor is not None and thing.id == self.actor.id

    def is_hurt(self, piece: Piece) -> bool:
        left, full = self.book.health(self.world, piece)
        return left < full

    def distance(self, thing: Thing) -> float:
        return apart(thing, self.actor) if self.actor and self.actor.position else 0

    def recalled(self, fits: Callable[[Thing], bool], lately: Sequence[Thing] = ()) -> Thing | None:
        """What a pronoun means: the last thing named that fits."""
        others = (thing for thing in reversed([*self.mentioned, *lately]) if not self.is_actor(thing))
        return next(filter(fits, others), None)

    def leader(self) -> Piece | None:
        """Who is meant by "I" and "me"."""
        own = self.world.commanded_by(self.seat)
        leaders = (piece for piece in own if piece.kind == self.book.leader or len(own) == 1)
        return self.speaker or next(leaders, None)

    def present(self, things: Sequence[Thing]) -> list[Thing]:
        """Those on the board, or else those still in play. If all are gone, the player is told why."""
        here = [thing for thing in things if isinstance(thing, Terrain) or not thing.out]
        if not here:
            raise why_absent(self.world, pieces_among(things)[-1])
        return [thing for thing in here if isinstance(thing, Terrain) or thing.position] or here

    def which(self, found: Description, things: Sequence[Thing]) -> TwoReadings:
        """The question of which of these is meant."""
        readings = {}
        for thing in things[:MOST_OFFERED]:
            role, name = (thing.role, typed_name(thing)) if isinstance(thing, Piece) else ("", thing.name)
            readings[f"{thing.name} ({role})" if role else thing.name] = _WHOSE[self.side_of(thing)] + name
        return asking(found.words, readings)


def asking(words: Words, readings: dict[str, Syntax]) -> TwoReadings:
    """The question that some words raise. Each reading has a label, and what could be written in their place."""
    return TwoReadings(words.quoted, tuple(readings), tuple(readings.values()), words.span)
