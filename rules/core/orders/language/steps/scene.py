"""One figure at one point in its orders: what it has, and what it could do next."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.game.phrasebook import Phrasebook, Spell
from rules.core.geometry.space import gap, touching
from rules.core.model.base import Syntax
from rules.core.model.lazy import lazy
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import find_verb
from rules.core.offers.offer import MOVE
from rules.core.offers.parameters import Parameter
from rules.core.offers.refusals import NothingToChoose
from rules.core.orders.language.lexing.kit import Kit
from rules.core.orders.language.steps.script import Script
from rules.core.orders.language.steps.step import Step
from rules.core.orders.language.things.choosing import Usable, choose_among
from rules.core.orders.language.things.description import Description, Thing
from rules.core.orders.language.things.pointing import Pointed, Pointer
from rules.core.orders.language.words import Words
from rules.core.state.pieces import Piece

_MOST_MOVES = 3


@dataclass(frozen=True)
class Scene:
    script: Script
    pointer: Pointer

    @property
    def actor(self) -> Piece:
        return self.pointer.actor

    @property
    def book(self) -> Phrasebook:
        return self.script.game.phrasebook

    @lazy
    def kit(self) -> Kit:
        return Kit(self.script.view, self.book, [self.actor])

    @lazy
    def spells(self) -> Sequence[Spell]:
        return self.book.spells(self.script.view, self.actor)

    @property
    def can_shoot(self) -> bool:
        return bool(self.script.game.reach(self.script.view, self.actor).shot)

    @property
    def charge_range(self) -> float:
        return self.script.game.reach(self.script.view, self.actor).charge or 0

    def is_enemy(self, thing: Thing) -> bool:
        return self.pointer.view.is_enemy(thing)

    def could_be_an_enemy(self, found: Description) -> bool:
        return any(map(self.is_enemy, found.things))

    def in_reach(self, piece: Piece) -> bool:
        return piece.position is not None and self._distance(piece) <= self.charge_range

    def allowing(self, order: Syntax) -> Usable:
        """Whether an order could be carried out with a piece in place of its `{}`."""
        return lambda piece: self.script.allows(order.replace("{}", piece.handle))

    def touches(self, piece: Piece, *after: Syntax) -> bool:
        world = self.script.world(*after)
        actor, other = world.state.pieces.get(self.actor.id), world.state.pieces.get(piece.id)
        return bool(actor and other and actor.position and other.position and touching(actor.body, other.body))

    def one_of(self, pieces: Sequence[Piece], words: Words) -> Pointed:
        """The piece that stands out for some vague words, or with no words the nearest."""
        if not pieces:
            raise NothingToChoose(words.said or "target")
        chosen = choose_among(self.pointer.view, words, pieces) if words else min(pieces, key=self._distance)
        return self.pointer.to(chosen)

    def moves_before(self, move: Syntax, deed: Syntax, *, to_touch: Piece | None = None) -> list[Syntax]:
        """A move, as many times as it must be made for a deed to be possible. None at all, if it never is."""
        for count in range(1, _MOST_MOVES + 1):
            moves = [move] * count
            if not self.script.allows(*moves):
                break
            if self.script.allows(*moves, deed) and (to_touch is None or self.touches(to_touch, *moves)):
                return moves
        return []

    def after_closing(self, order: Syntax, target: Pointed) -> list[Step]:
        """An order, after the moves that bring its target within reach. Nothing, if none do."""
        if self.script.allows(order):
            return [Step(order, target=target.thing)]
        moves = self.moves_before(f"{MOVE} to {target.text}", order)
        return [Step(each, target=target.thing) for each in (*moves, order)] if moves else []

    def parameters(self, verb: Syntax) -> Sequence[Parameter]:
        """What a verb of the game's takes, as the figure's activation begins."""
        script = self.script
        world = script.without_steps().world()
        try:
            return find_verb(script.game, world, verb)(world, script.seat, world.piece(self.actor.id)).parameters()
        except Refusal:
            return ()

    def _distance(self, piece: Piece) -> float:
        return gap(self.actor.body, piece.body)
