"""What happened, as typed values. Each is worded by the template macro of the same name."""

from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from rules.core.geometry.paths import Path
from rules.core.model import Audience, Frozen, SeatId, Tagged
from rules.core.pieces import Ref
from rules.core.state import Outcome


class Event(Tagged):
    """Events are stored for good: add fields with defaults, and never rename a class."""

    minor: ClassVar[bool] = False
    """Left out when a long report is summarised."""
    startling: ClassVar[bool] = False
    """Something new has come to light, so written orders stop for the player to think again."""

    @property
    def statistic(self) -> str | None:
        """A key under which simulations count this event, such as the spell that was cast."""
        return None

    def refs(self) -> list[Ref]:
        values = [item for value in vars(self).values() for item in (value if isinstance(value, tuple) else (value,))]
        return [value for value in values if isinstance(value, Ref)]


class Told(Frozen):
    event: Annotated[Event, PlainValidator(Event.restored), PlainSerializer(Event.stored)]
    audience: Audience = None


class Attack(Event):
    """The base of any attack's event. Boards draw it as a line."""

    attacker: Ref
    target: Ref
    hit: bool


class RoundBegan(Event):
    round: int


class Moved(Event):
    minor = True

    piece: Ref
    path: Path
    square: str
    how: str = "move"


class EffectBegan(Event):
    name: str
    bearer: Ref | None = None


class EffectTriggered(Event):
    name: str
    bearer: Ref | None = None


class EffectEnded(Event):
    minor = True

    name: str
    bearer: Ref | None = None


class EffectPrompted(Event):
    """An entry that the bot does not enforce has come up, for its owner or the GM to apply."""

    name: str
    text: str
    bearer: Ref | None = None


class LeftOut(Event):
    """The rules would have added something, but the board holds its `limit` of `what`."""

    name: str
    what: str
    limit: int
    count: int = 1


class GameEnded(Event):
    outcome: Outcome


class Answered(Event):
    minor = True

    seat: SeatId
    topic: str
    label: str
