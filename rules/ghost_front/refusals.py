"""Why an action in a mission cannot be taken."""

from rules.core.model.refusals import Refusal
from rules.ghost_front.profiles import Slot


class AlreadyMoved(Refusal):
    name: str


class MayOnlyMove(Refusal):
    name: str


class BreathHeld(Refusal):
    name: str


class StunnedHunter(Refusal):
    name: str


class LacksSkill(Refusal):
    name: str
    verb: str


class NoEntityYet(Refusal):
    pass


class StaysOnBoard(Refusal):
    pass


class InCooldown(Refusal):
    weapon: str


class HoldsTheLock(Refusal):
    weapon: str
    target: str


class TooCloseToFire(Refusal):
    target: str
    distance: float
    limit: float


class TooMuchCover(Refusal):
    target: str
    cover: int
    limit: int


class ShieldedByVeil(Refusal):
    target: str
    others: tuple[str, ...]


class NothingToReload(Refusal):
    name: str


class NothingToRestore(Refusal):
    name: str


class NotAtThreshold(Refusal):
    target: str
    held: tuple[Slot, ...]
    wanted: tuple[Slot, ...]


class TrapAlreadyTried(Refusal):
    target: str


class HarpoonIsOut(Refusal):
    name: str


class HarpoonNotOut(Refusal):
    name: str


class CannotBeHarpooned(Refusal):
    target: str
    locked: bool


class ToolNotReady(Refusal):
    name: str


class TooLateToDeploy(Refusal):
    pass


class OutsideDeployment(Refusal):
    edge: str
    depth: float


class NoBlackoutNow(Refusal):
    pass
