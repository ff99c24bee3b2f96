"""What happens in a mission."""

from typing import Literal, TypeAlias

from rules.core.events import Attack, Event
from rules.core.model import Frozen, SeatId
from rules.core.pieces import Ref
from rules.core.refusals import Reason
from rules.core.tally import Tally
from rules.ghost_front.profiles import Slot

ScanResult: TypeAlias = Literal["false-positive", "unstable", "confirmed"]
TrapResult: TypeAlias = Literal["captured", "panicked", "enraged"]


class Working(Frozen):
    """A finished roll. `roll` holds the deciding die, unless the effect `decided_by` made dice needless."""

    roll: Tally
    needs: Tally
    passed: bool
    dice: tuple[int, ...] = ()
    decided_by: str | None = None


class Note(Frozen):
    name: str
    text: str


# The mission


class MissionBriefed(Event):
    theater: Note
    weather: Note | None
    bonus: Note | None
    contacts: int
    quota: int | None
    last_round: int | None
    skirmish: bool


class SiteNamed(Event):
    objective: str
    place: str


class ObjectiveChosen(Event):
    objective: Note


class ObjectiveRevealed(Event):
    seat: SeatId
    name: str
    met: bool


class InitiativeRolled(Event):
    rolls: tuple[tuple[str, tuple[int, ...]], ...]
    """Each squad's name and dice, winner first."""


class EntityPhaseBegan(Event):
    pass


class Debriefed(Event):
    squad: str
    captures: int
    earned: tuple[tuple[str, int], ...]


class BlackoutDeclared(Event):
    squad: str


class AssetClaimed(Event):
    hunter: Ref


class SoulTaken(Event):
    binder: Ref
    victim: Ref


class Redeployed(Event):
    hunter: Ref
    square: str


# Dice


class Tested(Event):
    """A roll with no event of its own: `test` is hold-breath, climb, harpoon or summon."""

    test: str
    hunter: Ref
    target: Ref | None = None
    working: Working


class Rerolled(Event):
    by: str
    old: int
    new: int


class Chanced(Event):
    """One die rolled for a named effect."""

    name: str
    subject: Ref | None
    face: int
    happens: bool


class ChancePassed(Chanced):
    minor = True


# Contacts and entities


class ContactScanned(Event):
    hunter: Ref
    contact: Ref
    working: Working
    result: ScanResult

    @property
    def statistic(self) -> str:
        return f"scan {self.result}"


class ContactAppeared(Event):
    startling = True

    contact: Ref
    square: str


class ContactScattered(Event):
    startling = True

    contact: Ref
    distance: float
    square: str


class ContactsDrifted(Event):
    drifts: tuple[tuple[str, float, str], ...]
    """Each token's label, how far it went and its new square."""


class EntityRevealed(Event):
    startling = True

    entity: Ref
    square: str | None
    size: int
    toughness: int
    trap: int
    faction: str
    powers: tuple[str, ...]


class EntityFaded(Event):
    minor = True

    entity: Ref


class EntityActed(Event):
    """`row` is the table's result; with none, `instinct` names the base condition that applied."""

    entity: Ref
    stage: int
    face: int | None = None
    row: str | None = None
    instinct: str | None = None


class EntityThwarted(Event):
    entity: Ref
    by: str | None = None
    stalks: bool = True
    """With no `by`, its row was impossible: whether there is anybody for it to stalk instead."""


class EntityAttacked(Attack):
    working: Working


class EntityPanicked(Event):
    entity: Ref
    face: int | None
    trait: Note | None


class EntityCalmed(Event):
    entity: Ref
    by: str
    trait: str | None


class EntityEnraged(Event):
    startling = True

    entity: Ref


# Weapons, Locks and traps


class WeaponFired(Attack):
    weapon: str
    working: Working


class LockMade(Event):
    hunter: Ref
    entity: Ref
    held: tuple[Slot, ...]
    usable: bool
    threshold: bool
    squad: str | None = None
    """Whose Locks they are, where rivals each have their own."""


class LockBroken(Event):
    hunter: Ref
    entity: Ref
    weapon: str
    cause: str


class WeaponCooled(Event):
    hunter: Ref
    weapon: str


class WeaponReloaded(Event):
    hunter: Ref
    weapon: str
    by: Ref | None = None


class TetherSet(Event):
    entity: Ref
    rounds: int


class TetherEnded(Event):
    entity: Ref


class TrapSprung(Event):
    hunter: Ref
    entity: Ref
    working: Working
    highest: bool
    result: TrapResult

    @property
    def statistic(self) -> str:
        return f"trap {self.result}"


class EntityCaptured(Event):
    startling = True

    entity: Ref
    points: int
    captures: int
    quota: int | None


class ToolActivated(Event):
    hunter: Ref
    tool: str
    target: Ref | None = None


# Minds and bodies


class MindHarmed(Event):
    """`cause` is a key for wording, or an effect's name."""

    hunter: Ref
    lost: int
    left: int
    unstable: bool
    cause: str


class MindRestored(Event):
    hunter: Ref
    gained: int
    now: int
    by: str


class InstabilityRolled(Event):
    hunter: Ref
    dice: tuple[int, ...]
    result: Literal["paranoid", "wanders", "lucid"]


class OrderOverridden(Event):
    hunter: Ref
    verb: str
    reason: Reason | None = None


class HunterHeld(Event):
    minor = True

    hunter: Ref


class HunterKilled(Event):
    startling = True

    hunter: Ref


class HunterPanicked(Event):
    startling = True

    hunter: Ref
    face: int
    panic: Note | None


class HunterFled(Event):
    hunter: Ref


class HunterShot(Attack):
    weapon: str
    working: Working
    damage: Tally | None = None
    toughness: int = 0
    cover: int = 0


class HuntersBrawled(Attack):
    rolls: tuple[Tally, Tally]


class HunterStunned(Event):
    hunter: Ref


class StunRolled(Event):
    hunter: Ref
    face: int | None
    result: Literal["recovers", "staggers", "stays-down"]
