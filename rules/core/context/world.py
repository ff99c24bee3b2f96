"""A state with its content: everything that a rule can read. `Context` adds what a rule can do."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from rules.core.content.clauses import Modify, Permit
from rules.core.content.entries import Content
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.effects.resolver import EffectResolver, modified, unstacked
from rules.core.effects.vocabulary import Vocabulary
from rules.core.geometry.board import Board
from rules.core.geometry.space import gap
from rules.core.model.base import Number, PieceId, SeatId
from rules.core.model.name_spans import NameIndex, Span
from rules.core.model.names import fold
from rules.core.model.refusals import Refusal
from rules.core.model.tally import Tally
from rules.core.model.text_keys import text_key
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece

S = TypeVar("S", bound=GameState)
T = TypeVar("T")


class NoBoard(Refusal):
    pass


class World(EffectResolver, Generic[S]):
    state: S

    def __init__(self, state: S, content: Content, vocabulary: Vocabulary) -> None:
        self.state = state
        self.content = content
        self.vocabulary = vocabulary

    @property
    def board(self) -> Board:
        if self.state.board is None:
            raise NoBoard
        return self.state.board

    @property
    def active(self) -> Piece | None:
        return self.state.pieces.get(self.state.active or "")

    def piece(self, piece_id: PieceId) -> Piece:
        return self.state.pieces[piece_id]

    def in_play(self, *kinds: str) -> list[Piece]:
        """Pieces that have not left the game, on the board or not; of any kind if none is named."""
        return [piece for piece in self.pieces() if piece.out is None and (not kinds or piece.kind in kinds)]

    def on_board(self, *kinds: str) -> list[Piece]:
        return [piece for piece in self.in_play(*kinds) if piece.position is not None]

    def enemies_of(self, piece: Piece) -> list[Piece]:
        return [other for other in self.on_board() if piece.is_enemy_of(other)]

    def remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        """What `compute` gives. A world that cannot change keeps it under `key`, so it must hold no world."""
        return compute()

    def named(self, text: str) -> Sequence[Piece]:
        """The piece with this handle, or else those with exactly this name, label or role. They may have left play."""
        piece = self.state.pieces.get(text[1:]) if text.startswith("#") else None
        return (piece,) if piece and not (self.under_rules and piece.lurking) else self._called(fold(text))

    def _called(self, folded: str) -> Sequence[Piece]:
        return [piece for piece in self.pieces() if folded in map(fold, piece.exact_names())]

    def commanded_by(self, seat: SeatId) -> list[Piece]:
        """The pieces on the board that take a seat's orders."""
        return [piece for piece in self.on_board() if piece.controller == seat and piece.group is None]

    def name_spans(self, text: str) -> list[Span]:
        """Where the text names a piece, terrain or an entry."""
        return [*NameIndex(self.state.given_names()).spans(text), *self.content.names.spans(text)]

    def tally(self, value: str, about: Moment | Piece, start: Tally | Number = 0) -> Tally:
        """A named value after every effect that applies. It spends nothing, so forecasts can use it."""
        return self._worked_out(value, start, self._modifying(value, about))

    def value(self, name: str, about: Moment | Piece, start: Number = 0) -> Number:
        """The total of `tally`, for where no working is shown."""
        found = self._modifying(name, about)
        return self._worked_out(name, start, found).total if found else start

    def value_known_to(self, reader: HeldEffect, name: str, about: Moment | Piece, start: Number = 0) -> Number:
        """As `value`, for a rule to read: players' secrets do not count, since the rule could give them away."""
        found = [pair for pair in self._modifying(name, about) if reader.may_know(pair[0])]
        return self._worked_out(name, start, found).total if found else start

    def has_known_to(self, reader: HeldEffect, about: Moment | Piece, name: str) -> bool:
        """As `has`, for a rule to read."""

        def any_known(concern: str) -> bool:
            return any(reader.may_know(held) for held, _ in self.applying(concern, Permit, about))

        return any_known(f"grants {name}") and not any_known(f"forbids {name}")

    def stat(self, piece: Piece, name: str) -> Number:
        """A piece's current stat."""
        return self.value(name, piece, piece.stats.get(name, 0))

    def forbidder(self, name: str, about: Moment | Piece) -> HeldEffect | None:
        """The effect that forbids a verb or flag, if any does."""
        found = self.applying(f"forbids {name}", Permit, about)
        return found[0][0] if found else None

    def granter(self, name: str, about: Moment | Piece) -> HeldEffect | None:
        """The effect that grants a verb or flag, if any does and none forbids it."""
        found = self.applying(f"grants {name}", Permit, about)
        return found[0][0] if found and not self.forbidder(name, about) else None

    def has(self, about: Moment | Piece, name: str) -> bool:
        return self.granter(name, about) is not None

    def _worked_out(self, value: str, start: Tally | Number, found: list[tuple[HeldEffect, Modify]]) -> Tally:
        """However they stack, modifiers stop at the ends of a strict range, and the working shows it."""
        tally = start if isinstance(start, Tally) else Tally(base=start)
        if not found:
            return tally
        tally = modified(tally, found)
        if (allowed := self.vocabulary.ranges.get(value)) and allowed.strict:
            return tally.plus(text_key("core.limit"), min(max(tally.total, allowed.least), allowed.most) - tally.total)
        return tally

    def _modifying(self, value: str, about: Moment | Piece) -> list[tuple[HeldEffect, Modify]]:
        found = self.applying(f"value {value}", Modify, about)
        found = unstacked(found) if len(found) > 1 else found
        for index, (held, clause) in enumerate(found):
            if clause.per.written:
                found[index] = (
                    held,
                    self.scaled(held, clause, Moment(piece=about) if isinstance(about, Piece) else about),
                )
        return found


def nearest_first(origin: Piece, pieces: Iterable[Piece]) -> list[Piece]:
    body = origin.body
    return sorted(pieces, key=lambda piece: gap(body, piece.body))
