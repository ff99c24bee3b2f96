"""What happens in a mission."""

from typing import Literal, TypeAlias

from rules.core.model.base import Frozen, SeatId
from rules.core.model.refusals import Reason
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.state.events import Attack, Event
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref
from rules.ghost_front.profiles import Slot

ScanResult: TypeAlias = Literal["false-positive", "unstable", "confirmed"]
TrapResult: TypeAlias = Literal["captured", "panicked", "enraged"]


class Working(Frozen):
    """A finished roll. `roll` holds the deciding die, unless the effect `decided_by` made dice needless."""

    roll: Tally
    needs: Tally
    passed: bool
    dice: tuple[int, ...] = ()
    decided_by: Text | None = None


class Note(Frozen):
    name: str
    text: str


# The mission


class MissionBriefed(Event, tag="ghost_front.mission_briefed"):
    theater: Note
    weather: Note | None
    bonus: Note | None
    contacts: int
    quota: int | None
    last_round: int | None
    skirmish: bool


class SiteNamed(Event, tag="ghost_front.site_named"):
    objective: str
    place: str


class ObjectiveChosen(Event, tag="ghost_front.objective_chosen"):
    objective: Note


class ObjectiveRevealed(Event, tag="ghost_front.objective_revealed"):
    seat: SeatId
    name: str
    met: bool


class InitiativeRolled(Event, tag="ghost_front.initiative_rolled"):
    usual_importance = Importance.WORKING

    rolls: tuple[tuple[str, tuple[int, ...]], ...]
    """Each squad's name and dice, winner first."""


class EntityPhaseBegan(Event, tag="ghost_front.entity_phase_began"):
    usual_importance = Importance.WORKING


class Debriefed(Event, tag="ghost_front.debriefed"):
    squad: str
    captures: int
    earned: tuple[tuple[Text, int], ...]


class BlackoutDeclared(Event, tag="ghost_front.blackout_declared"):
    squad: str


class AssetClaimed(Event, tag="ghost_front.asset_claimed"):
    usual_importance = Importance.OBJECTIVE

    hunter: Ref


class SoulTaken(Event, tag="ghost_front.soul_taken"):
    usual_importance = Importance.OBJECTIVE

    binder: Ref
    victim: Ref


class Redeployed(Event, tag="ghost_front.redeployed"):
    usual_importance = Importance.WORKING

    hunter: Ref
    square: str


# Dice


class Tested(Event, tag="ghost_front.tested"):
    """A roll with no event of its own: `test` is hold-breath, climb, harpoon or summon."""

    usual_importance = Importance.WORKING
    causes = True

    test: str
    hunter: Ref
    target: Ref | None = None
    working: Working


class Rerolled(Event, tag="ghost_front.rerolled"):
    usual_importance = Importance.WORKING

    by: str
    old: int
    new: int


class Chanced(Event, tag="ghost_front.chanced"):
    """One die rolled for a named effect."""

    usual_importance = Importance.WORKING
    causes = True

    name: Text
    subject: Ref | None
    face: int
    happens: bool


class ChancePassed(Chanced, tag="ghost_front.chance_passed"):
    causes = False


# Contacts and entities


class ContactScanned(Event, tag="ghost_front.contact_scanned"):
    usual_importance = Importance.ARRIVAL
    causes = True

    hunter: Ref
    contact: Ref
    working: Working
    result: ScanResult

    @property
    def statistic(self) -> str:
        return f"scan {self.result}"


class ContactAppeared(Event, tag="ghost_front.contact_appeared"):
    usual_importance = Importance.ARRIVAL
    startling = True

    contact: Ref
    square: str


class ContactScattered(Event, tag="ghost_front.contact_scattered"):
    usual_importance = Importance.WORKING
    startling = True

    contact: Ref
    distance: float
    square: str


class ContactsDrifted(Event, tag="ghost_front.contacts_drifted"):
    usual_importance = Importance.WORKING

    drifts: tuple[tuple[str, float, str], ...]
    """Each token's label, how far it went and its new square."""


class EntityRevealed(Event, tag="ghost_front.entity_revealed"):
    usual_importance = Importance.ARRIVAL
    startling = True

    entity: Ref
    square: str | None
    size: int
    toughness: int
    trap: int
    faction: str
    powers: tuple[str, ...]


class EntityFaded(Event, tag="ghost_front.entity_faded"):
    usual_importance = Importance.WORKING

    entity: Ref


class EntityActed(Event, tag="ghost_front.entity_acted"):
    """An entity has activated.

    `row` is the table's result; with none, `instinct` names the base condition that applied.
    """

    usual_importance = Importance.WORKING
    causes = True

    entity: Ref
    stage: int
    face: int | None = None
    row: str | None = None
    instinct: str | None = None


class EntityThwarted(Event, tag="ghost_front.entity_thwarted"):
    usual_importance = Importance.WORKING

    entity: Ref
    by: str | None = None
    stalks: bool = True
    """With no `by`, its row was impossible: whether there is anybody for it to stalk instead."""


class EntityAttacked(Attack, tag="ghost_front.entity_attacked"):
    working: Working


class EntityPanicked(Event, tag="ghost_front.entity_panicked"):
    usual_importance = Importance.CONTROL

    entity: Ref
    face: int | None
    trait: Note | None


class EntityCalmed(Event, tag="ghost_front.entity_calmed"):
    usual_importance = Importance.CONTROL

    entity: Ref
    by: str
    trait: str | None


class EntityEnraged(Event, tag="ghost_front.entity_enraged"):
    usual_importance = Importance.HARM
    causes = True
    startling = True

    entity: Ref


# Weapons, Locks and traps


class WeaponFired(Attack, tag="ghost_front.weapon_fired"):
    weapon: str
    working: Working


class LockMade(Event, tag="ghost_front.lock_made"):
    usual_importance = Importance.CONTROL

    hunter: Ref
    entity: Ref
    held: tuple[Slot, ...]
    usable: bool
    threshold: bool
    squad: str | None = None
    """Whose Locks they are, where rivals each have their own."""

    @property
    def thread(self) -> str:
        return f"{self.kind} {self.entity.id}"


class LockBroken(Event, tag="ghost_front.lock_broken"):
    hunter: Ref
    entity: Ref
    weapon: str
    cause: str

    @property
    def importance(self) -> Importance:
        return Importance.WORKING if self.cause in ("gone", "fired") else Importance.CONTROL

    @property
    def thread(self) -> str:
        return f"{self.kind} {self.entity.id}"


class WeaponCooled(Event, tag="ghost_front.weapon_cooled"):
    usual_importance = Importance.WORKING

    hunter: Ref
    weapon: str


class WeaponReloaded(Event, tag="ghost_front.weapon_reloaded"):
    usual_importance = Importance.ROUTINE

    hunter: Ref
    weapon: str
    by: Ref | None = None


class TetherSet(Event, tag="ghost_front.tether_set"):
    usual_importance = Importance.CONTROL

    entity: Ref
    rounds: int


class TetherEnded(Event, tag="ghost_front.tether_ended"):
    usual_importance = Importance.WORKING

    entity: Ref


class TrapSprung(Event, tag="ghost_front.trap_sprung"):
    causes = True

    hunter: Ref
    entity: Ref
    working: Working
    highest: bool
    result: TrapResult

    @property
    def statistic(self) -> str:
        return f"trap {self.result}"

    @property
    def importance(self) -> Importance:
        return Importance.WORKING if self.result == "captured" else Importance.OBJECTIVE


class EntityCaptured(Event, tag="ghost_front.entity_captured"):
    usual_importance = Importance.OBJECTIVE
    startling = True

    entity: Ref
    points: int
    captures: int
    quota: int | None

    @property
    def fallen(self) -> Ref:
        return self.entity


class ToolActivated(Event, tag="ghost_front.tool_activated"):
    usual_importance = Importance.SPELL
    causes = True

    hunter: Ref
    tool: str
    target: Ref | None = None


# Minds and bodies


class MindHarmed(Event, tag="ghost_front.mind_harmed"):
    """A hunter has lost Mental Health. `cause` is a key for wording, or an effect's name."""

    usual_importance = Importance.HARM

    hunter: Ref
    lost: int
    left: int
    unstable: bool
    cause: str

    @property
    def thread(self) -> str:
        return self.hunter.id


class MindRestored(Event, tag="ghost_front.mind_restored"):
    usual_importance = Importance.SPELL

    hunter: Ref
    gained: int
    now: int
    by: str

    @property
    def thread(self) -> str:
        return f"{self.kind} {self.hunter.id}"


class InstabilityRolled(Event, tag="ghost_front.instability_rolled"):
    usual_importance = Importance.WORKING
    causes = True

    hunter: Ref
    dice: tuple[int, ...]
    result: Literal["paranoid", "wanders", "lucid"]


class OrderOverridden(Event, tag="ghost_front.order_overridden"):
    usual_importance = Importance.ORDER

    hunter: Ref
    verb: str
    reason: Reason | None = None


class HunterHeld(Event, tag="ghost_front.hunter_held"):
    usual_importance = Importance.WORKING

    hunter: Ref


class HunterKilled(Event, tag="ghost_front.hunter_killed"):
    usual_importance = Importance.FALL
    startling = True

    hunter: Ref

    @property
    def fallen(self) -> Ref:
        return self.hunter


class HunterPanicked(Event, tag="ghost_front.hunter_panicked"):
    usual_importance = Importance.FALL
    startling = True

    hunter: Ref
    face: int
    panic: Note | None


class HunterFled(Event, tag="ghost_front.hunter_fled"):
    usual_importance = Importance.FALL

    hunter: Ref

    @property
    def fallen(self) -> Ref:
        return self.hunter


class HunterShot(Attack, tag="ghost_front.hunter_shot"):
    weapon: str
    working: Working
    damage: Tally | None = None
    toughness: int = 0
    cover: int = 0


class HuntersBrawled(Attack, tag="ghost_front.hunters_brawled"):
    rolls: tuple[Tally, Tally]

    @property
    def counted_as(self) -> str:
        return "fights"


class HunterStunned(Event, tag="ghost_front.hunter_stunned"):
    usual_importance = Importance.HARM

    hunter: Ref


class StunRolled(Event, tag="ghost_front.stun_rolled"):
    usual_importance = Importance.WORKING

    hunter: Ref
    face: int | None
    result: Literal["recovers", "staggers", "stays-down"]
