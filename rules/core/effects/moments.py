"""Named moments at which effects act. A reaction replaces an outcome by changing the moment's fields."""

from dataclasses import dataclass
from typing import ClassVar, dataclass_transform

from pydantic import JsonValue

from rules.core.content.entries import Entry
from rules.core.geometry.path import Path
from rules.core.geometry.space import Body
from rules.core.model.base import SeatId, kind_of
from rules.core.state.game_state import GameState
from rules.core.state.pieces import Piece
from rules.core.state.questions import Question


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Named:
    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True, eq=False)(cls)
        cls.name = kind_of(cls).replace("_", "-")


class Moment(_Named):
    """A point in the rules at which effects can act.

    `piece` is whose moment it is, `other` whom they act on, and `slot` the equipment in use.

    Content names a subclass in lower case with hyphens, as `round-start`. A moment also describes the situation
    when a value is worked out, so that conditions can look at it.
    """

    piece: Piece | None = None
    other: Piece | None = None
    slot: str | None = None

    shared: ClassVar[bool] = False
    """It is nobody's in particular."""
    alike: ClassVar[tuple[type["Moment"], ...]] = ()
    """Shared moments that will do for a step which asks for this very class."""
    announced: ClassVar[bool] = False
    """People have just been told which entry is at work."""
    steps: ClassVar[frozenset[str] | None] = None
    """The only steps that may be taken at it, where most would mean nothing."""

    @property
    def subject(self) -> Piece | None:
        """The figure that steps are done to, unless they name another."""
        return self.piece

    def last_seen(self) -> Body | None:
        """Where `piece` stood, if it has just left the board."""
        return None

    def stamp(self, state: GameState, entry: Entry) -> dict[str, JsonValue]:
        """What an effect of this entry remembers, if it begins now."""
        return {}

    def posed(self, seat: SeatId | None, question: Question) -> tuple[SeatId | None, Question]:
        """Who is asked a rule's question at this moment, and in what form."""
        return seat, question


class Cancellable(Moment):
    """Something is about to happen, and a step may call it off."""

    cancelled: bool = False


class Redirectable(Cancellable):
    """Something is about to happen to `piece`, and a step may turn it on somebody `instead`."""

    instead: Piece | None = None


class RoundStart(Moment):
    """A round begins."""

    shared = True


class RoundEnd(Moment):
    """A round ends."""

    shared = True


class ActivationStart(Moment):
    """`piece` begins its activation."""


class ActivationEnd(Moment):
    """`piece` has finished its activation."""


class AfterMove(Moment):
    """`piece` has moved, by its own action or otherwise."""

    path: Path
    how: str


class PickUp(Moment):
    """`piece` has taken or examined the token `other`."""


class Contact(Moment):
    """`piece` has touched `other`, or come within its reach, anywhere along a move. Heard once the action is over."""


class Defeat(Moment):
    """`piece` has been killed, taken or removed. Heard once the action is over. Walking off the board is no defeat."""

    fell: Body | None = None

    def last_seen(self) -> Body | None:
        return self.fell


class OfferTaken(Moment):
    """`piece` has taken the action that a rule offers, on `other`. Only that rule hears this."""

    announced = True


class GameEnd(Moment):
    """The game is ending, however that came about."""

    shared = True
    winners: tuple[SeatId, ...] = ()


class EffectEnd(Moment):
    """An effect is ending. Only that effect hears this."""


class StepEnd(Moment):
    """The engine has finished one action, so an effect lasting until now has covered exactly that."""

    shared = True


COMMON_MOMENTS: tuple[type[Moment], ...] = (
    RoundStart,
    RoundEnd,
    ActivationStart,
    ActivationEnd,
    AfterMove,
    PickUp,
    EffectEnd,
    StepEnd,
)
COMMON_MOMENTS += (Contact, Defeat, OfferTaken, GameEnd)
