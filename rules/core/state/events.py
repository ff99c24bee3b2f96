"""What happened, as typed values. Each is worded by the template macro that its tag names."""

from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from rules.core.geometry.path import Path
from rules.core.model.base import Audience, Frozen, SeatId
from rules.core.model.tagged import Tagged
from rules.core.model.text_keys import Text
from rules.core.state.game_state import Outcome
from rules.core.state.pieces import Ref


class Event(Tagged, tag=None):
    """Something that happened.

    Events are stored for good: keep the tag and the fields' names, and give a new field a default.
    """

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


class Attack(Event, tag=None):
    """The base of any attack's event. Boards draw it as a line."""

    attacker: Ref
    target: Ref
    hit: bool


class RoundBegan(Event, tag="core.round_began"):
    round: int


class Moved(Event, tag="core.moved"):
    minor = True

    piece: Ref
    path: Path
    square: str
    how: str = "move"


class EffectBegan(Event, tag="core.effect_began"):
    name: str
    bearer: Ref | None = None


class EffectTriggered(Event, tag="core.effect_triggered"):
    name: str
    bearer: Ref | None = None


class EffectEnded(Event, tag="core.effect_ended"):
    minor = True

    name: str
    bearer: Ref | None = None


class EffectPrompted(Event, tag="core.effect_prompted"):
    """An entry that the bot does not enforce has come up, for its owner or the GM to apply."""

    name: str
    text: str
    bearer: Ref | None = None


class LeftOut(Event, tag="core.left_out"):
    """The rules would have added something, but the board holds its `limit` of `what`."""

    name: Text
    what: Text
    limit: int
    count: int = 1


class GameEnded(Event, tag="core.game_ended"):
    outcome: Outcome


class Answered(Event, tag="core.answered"):
    minor = True

    seat: SeatId
    topic: str
    label: Text


class GmChangedSomething(Event, tag="core.gm_changed_something"):
    """All that the channel hears of a change to something hidden."""
