"""Why an order or an army list will not do."""

from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text


class NotYourChoice(Refusal):
    """This part of the set-up is not the seat's to choose. `what` is "edge", "objective" or "units"."""

    what: str


class OutsideDeployment(Refusal):
    edge: str
    depth: float


class NoRoomForUnit(Refusal):
    name: str


class BadObjectiveSpot(Refusal):
    """An objective cannot go there. `fault` is "edge", "home", "objective" or "terrain"."""

    fault: str
    distance: float


class AlreadyActivated(Refusal):
    name: str


class GunsStayPut(Refusal):
    name: str


class NoMovementLeft(Refusal):
    name: str


class NoLeavingTheField(Refusal):
    pass


class NoRangedWeapons(Refusal):
    name: str


class OneAttackOnly(Refusal):
    name: str


class NoApToShoot(Refusal):
    name: str


class NoApToSpare(Refusal):
    unit: str


class NoFirePower(Refusal):
    target: str


class ChargeTooFar(Refusal):
    target: str
    distance: float
    limit: float


class NoWayToContact(Refusal):
    target: str


class ArmyOverPoints(Refusal):
    name: str
    points: int
    limit: int


class WrongUnitCount(Refusal):
    count: int
    low: int
    high: int


class WrongUnitSize(Refusal):
    name: str
    low: int
    high: int


class TooManyWeapons(Refusal):
    name: str
    limit: int


class TooMuchKit(Refusal):
    name: str
    kit: str
    limit: int


class WrongMachineMp(Refusal):
    name: str
    low: int
    high: int


class UnknownArmyEntry(Refusal):
    name: str
    entry: str


class UnitNameTaken(Refusal):
    name: str


class UnreadArmyLine(Refusal):
    """A line of an army list cannot be read. `fault` is "unknown", "twice", "number", "save" or "troop"."""

    line: int
    text: str
    fault: str


class IncompleteQuickHit(Refusal):
    missing: Text
