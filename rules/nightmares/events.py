"""What happens in an Incident, and between them."""

from typing import Literal

from rules.core.model.base import Frozen
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.state.events import Attack, Event
from rules.core.state.pieces import Ref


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
    pass


class ActionTried(Event, tag="nightmares.action_tried"):
    piece: Ref
    action: str
    roll: Roll
    subject: Text = ""


class MoveRolled(Event, tag="nightmares.move_rolled"):
    minor = True

    piece: Ref
    roll: Roll
    disengaging: bool = False


class Rerolled(Event, tag="nightmares.rerolled"):
    piece: Ref
    by: str
    roll: Roll


class BlowStruck(Attack, tag="nightmares.blow_struck"):
    weapon: str
    roll: Roll
    how: str = ""


class BlowMissed(Attack, tag="nightmares.blow_missed"):
    minor = True

    weapon: str
    roll: Roll
    how: str = ""


class Defended(Event, tag="nightmares.defended"):
    piece: Ref
    roll: Roll
    result: Literal["saved", "spared", "wounded", "down", "slain", "stunned"]
    by: str = ""


class Drifted(Event, tag="nightmares.drifted"):
    face: int
    distance: int
    square: str


class StanceChanged(Event, tag="nightmares.stance_changed"):
    piece: Ref
    stance: Literal["prone", "stands", "overwatch", "reacts", "reloaded", "cleared", "jammed", "fled", "left", "joins"]
    plan: str = ""
    """The action that an Overwatch is kept for."""


class NothingToDo(Event, tag="nightmares.nothing_to_do"):
    """An activation ends by itself. `fear` names what has taken its dice, if anything has."""

    piece: Ref
    why: Literal["prone", "engaged", "spent"]
    fear: str = ""


class Healed(Event, tag="nightmares.healed"):
    piece: Ref
    wounds: int
    left: int
    revived: bool = False


class ItemUsed(Event, tag="nightmares.item_used"):
    piece: Ref
    item: str
    on: str = ""


class SpellCast(Event, tag="nightmares.spell_cast"):
    piece: Ref
    spell: str
    weight: int
    roll: Roll
    on: str = ""

    @property
    def statistic(self) -> str:
        return f"spell:{self.spell}"


class LuckRolled(Event, tag="nightmares.luck_rolled"):
    """The die that an effect rolls for itself. `result` is a key for wording."""

    piece: Ref | None
    name: str
    sides: int
    face: int
    result: str
    amount: int = 0


class TerrorRolled(Event, tag="nightmares.terror_rolled"):
    piece: Ref
    horror: str
    rolls: tuple[Roll, ...]


class DreadRolled(Event, tag="nightmares.dread_rolled"):
    piece: Ref
    tally: Tally
    result: str | None


class ClueFound(Event, tag="nightmares.clue_found"):
    piece: Ref
    clues: int


class ArcanaGained(Event, tag="nightmares.arcana_gained"):
    piece: Ref
    amount: int
    total: int


class NexusStirred(Event, tag="nightmares.nexus_stirred"):
    pass


class NexusOpened(Event, tag="nightmares.nexus_opened"):
    startling = True

    nexus: Ref
    square: str


class ProgressMade(Event, tag="nightmares.progress_made"):
    site: Ref
    successes: int
    needed: int
    failures: int = 0


class SiteClosed(Event, tag="nightmares.site_closed"):
    site: Ref
    how: Literal["closed", "collapsed", "finished"] = "closed"


class GroupArrived(Event, tag="nightmares.group_arrived"):
    name: str
    pieces: tuple[Ref, ...]
    site: str
    faces: tuple[int, ...] = ()
    alpha: bool = False
    """The first of them is an Alpha."""


class GroupBarred(Event, tag="nightmares.group_barred"):
    name: str
    faces: tuple[int, ...]


class AtrocityArrived(Event, tag="nightmares.atrocity_arrived"):
    startling = True

    piece: Ref
    ability: str
    text: str


class MinionDrained(Event, tag="nightmares.minion_drained"):
    piece: Ref
    minion: Ref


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
