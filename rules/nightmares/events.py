"""What happens in an Incident, and between them."""

from typing import Literal

from rules.core.model.base import Frozen
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.state.events import Attack, Event
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref

_LEADERS = ("hunter",)


class Roll(Frozen):
    """One die, or two of which the better is kept. `critical` is how many times over a critical pays."""

    dice: tuple[int, ...]
    faces: tuple[int, ...]
    tally: Tally
    success: bool
    critical: int = 0
    fumble: bool = False

    @property
    def top(self) -> bool:
        return any(sides == face == self.tally.base for sides, face in zip(self.dice, self.faces, strict=True))


class SceneSet(Event, tag="nightmares.scene_set"):
    incident: int
    mystery: str
    mystery_text: str
    family: str
    district: str
    organisation: str
    time: str
    again: bool


class ChallengeRolled(Event, tag="nightmares.challenge_rolled"):
    attribute: str
    text: str
    names: tuple[str, ...]
    rolls: tuple[Roll, ...]


class StringPulled(Event, tag="nightmares.string_pulled"):
    """A Connection or a Favor turns a failed die."""

    name: str
    how: Literal["connection", "favor"]
    source: str


class ChallengeDecided(Event, tag="nightmares.challenge_decided"):
    result: int
    by_network: bool = False


class DeploymentEarned(Event, tag="nightmares.deployment_earned"):
    deployment: str


class EngagementBegan(Event, tag="nightmares.engagement_began"):
    place: str
    last_turn: int
    light: str | None = None


class SpawnPhaseBegan(Event, tag="nightmares.spawn_phase_began"):
    usual_importance = Importance.WORKING


class ActionTried(Event, tag="nightmares.action_tried"):
    causes = True

    piece: Ref
    action: str
    roll: Roll
    subject: Text = ""

    @property
    def importance(self) -> Importance:
        return Importance.WORKING if self.roll.success else Importance.ROUTINE


class MoveRolled(Event, tag="nightmares.move_rolled"):
    usual_importance = Importance.WORKING

    piece: Ref
    roll: Roll
    disengaging: bool = False


class Rerolled(Event, tag="nightmares.rerolled"):
    usual_importance = Importance.WORKING

    piece: Ref
    by: str
    roll: Roll


class BlowStruck(Attack, tag="nightmares.blow_struck"):
    weapon: str
    roll: Roll
    how: str = ""


class BlowMissed(Attack, tag="nightmares.blow_missed"):
    weapon: str
    roll: Roll
    how: str = ""


class Defended(Event, tag="nightmares.defended"):
    piece: Ref
    roll: Roll
    result: Literal["saved", "spared", "wounded", "down", "slain", "stunned"]
    by: str = ""

    @property
    def importance(self) -> Importance:
        if self.fallen:
            return Importance.FALL
        return (
            Importance.HARM
            if self.result in ("wounded", "stunned") and self.piece.kind in _LEADERS
            else Importance.WORKING
        )

    @property
    def thread(self) -> str:
        return self.result if self.result == "slain" else self.piece.id

    @property
    def fallen(self) -> Ref | None:
        return self.piece if self.result in ("down", "slain") else None


class Drifted(Event, tag="nightmares.drifted"):
    usual_importance = Importance.WORKING

    face: int
    distance: int
    square: str


class StanceChanged(Event, tag="nightmares.stance_changed"):
    piece: Ref
    stance: Literal["prone", "stands", "overwatch", "reacts", "reloaded", "cleared", "jammed", "fled", "left", "joins"]
    plan: str = ""
    """The action that an Overwatch is kept for."""

    @property
    def importance(self) -> Importance:
        return (
            Importance.FALL
            if self.stance in ("fled", "left")
            else Importance.ARRIVAL
            if self.stance == "joins"
            else Importance.WORKING
        )


class NothingToDo(Event, tag="nightmares.nothing_to_do"):
    """An activation ends by itself. `fear` names what has taken its dice, if anything has."""

    usual_importance = Importance.WORKING

    piece: Ref
    why: Literal["prone", "engaged", "spent"]
    fear: str = ""


class Healed(Event, tag="nightmares.healed"):
    usual_importance = Importance.SPELL

    piece: Ref
    wounds: int
    left: int
    revived: bool = False


class ItemUsed(Event, tag="nightmares.item_used"):
    usual_importance = Importance.SPELL
    causes = True

    piece: Ref
    item: str
    on: str = ""
    at: Ref | None = None


class SpellCast(Event, tag="nightmares.spell_cast"):
    causes = True

    piece: Ref
    spell: str
    weight: int
    roll: Roll
    on: str = ""
    at: Ref | None = None

    @property
    def statistic(self) -> str:
        return f"spell:{self.spell}"

    @property
    def importance(self) -> Importance:
        return Importance.SPELL if self.roll.success else Importance.ROUTINE


class LuckRolled(Event, tag="nightmares.luck_rolled"):
    """The die that an effect rolls for itself. `result` is a key for wording."""

    piece: Ref | None
    name: str
    sides: int
    face: int
    result: str
    amount: int = 0

    @property
    def importance(self) -> Importance:
        if self.result == "possessed":
            return Importance.CONTROL
        return Importance.NOTICE if self.result in ("dark", "wants-clues", "wants-arcana") else Importance.WORKING


class TerrorRolled(Event, tag="nightmares.terror_rolled"):
    usual_importance = Importance.WORKING

    piece: Ref
    horror: str
    rolls: tuple[Roll, ...]


class DreadRolled(Event, tag="nightmares.dread_rolled"):
    piece: Ref
    tally: Tally
    result: str | None

    @property
    def importance(self) -> Importance:
        return Importance.CONTROL if self.result else Importance.WORKING


class ClueFound(Event, tag="nightmares.clue_found"):
    usual_importance = Importance.OBJECTIVE

    piece: Ref
    clues: int


class ArcanaGained(Event, tag="nightmares.arcana_gained"):
    usual_importance = Importance.OBJECTIVE

    piece: Ref
    amount: int
    total: int

    @property
    def thread(self) -> str:
        return self.kind


class NexusStirred(Event, tag="nightmares.nexus_stirred"):
    usual_importance = Importance.WORKING


class NexusOpened(Event, tag="nightmares.nexus_opened"):
    usual_importance = Importance.OBJECTIVE
    startling = True

    nexus: Ref
    square: str


class ProgressMade(Event, tag="nightmares.progress_made"):
    usual_importance = Importance.OBJECTIVE

    site: Ref
    successes: int
    needed: int
    failures: int = 0

    @property
    def thread(self) -> str:
        return self.site.id


class SiteClosed(Event, tag="nightmares.site_closed"):
    usual_importance = Importance.OBJECTIVE

    site: Ref
    how: Literal["closed", "collapsed", "finished"] = "closed"


class GroupArrived(Event, tag="nightmares.group_arrived"):
    usual_importance = Importance.ARRIVAL

    name: str
    pieces: tuple[Ref, ...]
    site: str
    faces: tuple[int, ...] = ()
    alpha: bool = False
    """The first of them is an Alpha."""


class GroupBarred(Event, tag="nightmares.group_barred"):
    usual_importance = Importance.WORKING

    name: str
    faces: tuple[int, ...]


class AtrocityArrived(Event, tag="nightmares.atrocity_arrived"):
    usual_importance = Importance.ARRIVAL
    startling = True

    piece: Ref
    ability: str
    text: str


class MinionDrained(Event, tag="nightmares.minion_drained"):
    usual_importance = Importance.FALL

    piece: Ref
    minion: Ref

    @property
    def fallen(self) -> Ref:
        return self.minion


class CaseMoved(Event, tag="nightmares.case_moved"):
    how: Literal["onward", "again", "won", "lost"]
    incident: int


class CrewChanged(Event, tag="nightmares.crew_changed"):
    """Something about the crew has changed. `change` is a key for wording."""

    change: str
    name: str
    what: str = ""


class HunterReturned(Event, tag="nightmares.hunter_returned"):
    name: str
    faces: tuple[int, int]
    secret: str
    secret_text: str
    touch: str
    touch_text: str
