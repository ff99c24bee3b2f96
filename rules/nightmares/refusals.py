"""Why a Hunter cannot do something, or a crew cannot be played."""

from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text


class Hindered(Refusal):
    """A figure's own condition stops it. `why` is a key for wording, such as `prone`."""

    name: Text
    why: str


class Unsuitable(Refusal):
    """The target, weapon or place called `name` will not do. `why` is a key for wording."""

    name: Text
    why: str


class NotInContact(Refusal):
    name: str
    target: str
    distance: float


class ShortOf(Refusal):
    currency: Text
    have: int
    need: int


class WrongPhase(Refusal):
    phase: str


class CrewFault(Refusal):
    """Something is wrong with a crew or one of its Hunters. `why` is a key for wording, which may mention `detail`."""

    name: str
    why: str
    detail: Text = ""


class BadCrewLine(Refusal):
    line: int
    text: str
    why: str
    candidates: tuple[str, ...] = ()


class QuickNeeds(Refusal):
    """A quick roll's line lacks `what`."""

    what: str
