"""What happens in an Incident, and between them."""

from typing import Literal

from rules.core.events import Attack, Event
from rules.core.model import Frozen
from rules.core.pieces import Ref
from rules.core.tally import Tally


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


class SceneSet(Event):
    incident: int
    mystery: str
    mystery_text: str
    family: str
    district: str
    organisation: str
    time: str
    again: bool


class ChallengeRolled(Event):
    attribute: str
    text: str
    names: tuple[str, ...]
    rolls: tuple[Roll, ...]


class StringPulled(Event):
    """A Connection or a Favor turns a failed die."""

    name: str
    how: Literal["connection", "favor"]
    source: str


class ChallengeDecided(Event):
    result: int
    by_network: bool = False


class DeploymentEarned(Event):
    deployment: str


class EngagementBegan(Event):
    place: str
    last_turn: int
    light: str | None = None


class SpawnPhaseBegan(Event):
    pass


class ActionTried(Event):
    piece: Ref
    action: str
    roll: Roll
    subject: str = ""


class MoveRolled(Event):
    minor = True

    piece: Ref
    roll: Roll
    disengaging: bool = False


class Rerolled(Event):
    piece: Ref
    by: str
    roll: Roll


class BlowStruck(Attack):
    weapon: str
    roll: Roll
    how: str = ""


class BlowMissed(Attack):
    minor = True

    weapon: str
    roll: Roll
    how: str = ""


class Defended(Event):
    piece: Ref
    roll: Roll
    result: Literal["saved", "spared", "wounded", "down", "slain", "stunned"]
    by: str = ""


class Drifted(Event):
    face: int
    distance: int
    square: str


class StanceChanged(Event):
    piece: Ref
    stance: Literal["prone", "stands", "overwatch", "reacts", "reloaded", "cleared", "jammed", "fled", "left", "joins"]
    plan: str = ""
    """The action that an Overwatch is kept for."""


class NothingToDo(Event):
    """An activation ends by itself. `fear` names what has taken its dice, if anything has."""

    piece: Ref
    why: Literal["prone", "engaged", "spent"]
    fear: str = ""


class Healed(Event):
    piece: Ref
    wounds: int
    left: int
    revived: bool = False


class ItemUsed(Event):
    piece: Ref
    item: str
    on: str = ""


class SpellCast(Event):
    piece: Ref
    spell: str
    weight: int
    roll: Roll
    on: str = ""

    @property
    def statistic(self) -> str:
        return f"spell:{self.spell}"


class LuckRolled(Event):
    """The die that an effect rolls for itself. `result` is a key for wording."""

    piece: Ref | None
    name: str
    sides: int
    face: int
    result: str
    amount: int = 0


class TerrorRolled(Event):
    piece: Ref
    horror: str
    rolls: tuple[Roll, ...]


class DreadRolled(Event):
    piece: Ref
    tally: Tally
    result: str | None


class ClueFound(Event):
    piece: Ref
    clues: int


class ArcanaGained(Event):
    piece: Ref
    amount: int
    total: int


class NexusStirred(Event):
    pass


class NexusOpened(Event):
    startling = True

    nexus: Ref
    square: str


class ProgressMade(Event):
    site: Ref
    successes: int
    needed: int
    failures: int = 0


class SiteClosed(Event):
    site: Ref
    how: Literal["closed", "collapsed", "finished"] = "closed"


class GroupArrived(Event):
    name: str
    pieces: tuple[Ref, ...]
    site: str
    faces: tuple[int, ...] = ()
    alpha: bool = False
    """The first of them is an Alpha."""


class GroupBarred(Event):
    name: str
    faces: tuple[int, ...]


class AtrocityArrived(Event):
    startling = True

    piece: Ref
    ability: str
    text: str


class MinionDrained(Event):
    piece: Ref
    minion: Ref


class CaseMoved(Event):
    how: Literal["onward", "again", "won", "lost"]
    incident: int


class CrewChanged(Event):
    """`change` is a key for wording."""

    change: str
    name: str
    what: str = ""


class HunterReturned(Event):
    name: str
    faces: tuple[int, int]
    secret: str
    secret_text: str
    touch: str
    touch_text: str
