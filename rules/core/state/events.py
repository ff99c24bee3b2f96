"""What happened, as typed values. Each is worded by the template macro that its tag names."""

from typing import Annotated, ClassVar

from pydantic import PlainSerializer, PlainValidator

from rules.core.geometry.path import Path
from rules.core.model.base import Audience, Frozen, SeatId
from rules.core.model.tagged import Tagged
from rules.core.model.text_keys import Text
from rules.core.state.game_state import Outcome
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref


class Event(Tagged, tag=None):
    """Something that happened.

    Events are stored for good: keep the tag and the fields' names, and give a new field a default.
    """

    usual_importance: ClassVar[Importance] = Importance.NOTICE
    """Its `importance`, unless that depends on its fields."""
    causes: ClassVar[bool] = False
    """What follows it in the same step may be its doing."""
    startling: ClassVar[bool] = False
    """Something new has come to light, so written orders stop for the player to think again."""

    @property
    def importance(self) -> Importance:
        return self.usual_importance

    @property
    def counted_as(self) -> str:
        """For a routine event: what it is one of. The macro `count_<this>` words the total."""
        return self.kind

    @property
    def thread(self) -> str | None:
        """Events of one report that share a thread are told as one, such as all the harm done to a figure."""
        return None

    @property
    def fallen(self) -> Ref | None:
        """The figure that it puts out of action, if any."""
        return None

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

    causes = True

    attacker: Ref
    target: Ref
    hit: bool

    @property
    def importance(self) -> Importance:
        return Importance.ROUTINE

    @property
    def counted_as(self) -> str:
        return "hits" if self.hit else "misses"


class Readied(Event, tag=None):
    """The base of any event by which a seat says that it is ready. While others are not, it is posted as one line."""

    usual_importance = Importance.WORKING

    seat: SeatId


class OrdersSent(Readied, tag="core.orders_sent"):
    pass


class RoundBegan(Event, tag="core.round_began"):
    usual_importance = Importance.WORKING

    round: int


class Moved(Event, tag="core.moved"):
    piece: Ref
    path: Path
    square: str
    how: str = "move"

    @property
    def importance(self) -> Importance:
        return Importance.ROUTINE if self.path.length else Importance.WORKING


class EffectBegan(Event, tag="core.effect_began"):
    name: str
    bearer: Ref | None = None
    text: str = ""
    takes_control: bool = False

    @property
    def importance(self) -> Importance:
        return Importance.CONTROL if self.takes_control else Importance.SPELL

    @property
    def thread(self) -> str | None:
        return None if self.takes_control else f"{self.kind} {self.name}"


class EffectTriggered(Event, tag="core.effect_triggered"):
    """An effect acts. The events after it say what came of that."""

    usual_importance = Importance.WORKING
    causes = True

    name: str
    bearer: Ref | None = None
    text: str = ""


class EffectEnded(Event, tag="core.effect_ended"):
    name: str
    bearer: Ref | None = None
    gives_back_control: bool = False

    @property
    def importance(self) -> Importance:
        return Importance.CONTROL if self.gives_back_control else Importance.WORKING


class EffectPrompted(Event, tag="core.effect_prompted"):
    """An entry that the bot does not enforce has come up, for its owner or the GM to apply."""

    name: str
    text: str
    bearer: Ref | None = None


class DieRolled(Event, tag="core.die_rolled"):
    """A rule has left something to a plain roll."""

    usual_importance = Importance.WORKING

    name: Text
    face: int


class RuleStopped(Event, tag="core.rule_stopped"):
    """An entry went past its budget, so all that it did in this action was taken back. For the GM alone."""

    name: str


class LeftOut(Event, tag="core.left_out"):
    """The rules would have added something, but the board holds its `limit` of `what`."""

    name: Text
    what: Text
    limit: int
    count: int = 1


class GameEnded(Event, tag="core.game_ended"):
    outcome: Outcome


class Answered(Event, tag="core.answered"):
    usual_importance = Importance.WORKING

    seat: SeatId
    topic: str
    label: Text


class GmChangedSomething(Event, tag="core.gm_changed_something"):
    """All that the channel hears of a change to something hidden."""
