"""What happens in a battle."""

from rules.core.model.base import SeatId
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text
from rules.core.state.events import Attack, Event
from rules.core.state.pieces import Ref


class BoardSet(Event, tag="frostgrave.table_set"):
    scenario: str
    briefing: str
    edges: tuple[tuple[SeatId, str, int], ...]
    """Each seat, with its warband's name and the bearing of its edge."""


class EdgesRolled(Event, tag="frostgrave.edges_rolled"):
    minor = True

    rolls: tuple[tuple[SeatId, Tally], ...]
    """In the order of choosing."""


class SeatReady(Event, tag="frostgrave.seat_ready"):
    minor = True

    seat: SeatId


class InitiativeRolled(Event, tag="frostgrave.initiative_rolled"):
    rolls: tuple[tuple[SeatId, Tally], ...]
    """In the order of play."""


class PhaseBegan(Event, tag="frostgrave.phase_began"):
    minor = True

    phase: str
    seat: SeatId | None = None


class GroupFormed(Event, tag="frostgrave.group_formed"):
    figures: tuple[Ref, ...]


class Climbing(Event, tag="frostgrave.climbing"):
    """A move ended this far into a climb or, if `in_pit`, this far short of the rim."""

    minor = True

    piece: Ref
    height: float
    in_pit: bool = False


class Fought(Attack, tag="frostgrave.fought"):
    """A round of combat has been fought. `hit` and `struck_back` are both true of a tie."""

    roll: Tally
    against: Tally
    struck_back: bool


class Shot(Attack, tag="frostgrave.shot"):
    roll: Tally
    against: Tally
    weapon: str


class Assailed(Event, tag="frostgrave.assailed"):
    """An attack that is nobody's shot: a blast, a rune or a trap."""

    target: Ref
    name: str
    roll: Tally
    against: Tally
    hit: bool


class ShotStrayed(Event, tag="frostgrave.shot_strayed"):
    target: Ref


class Damaged(Event, tag="frostgrave.damaged"):
    piece: Ref
    damage: Tally
    health: int
    wounded: bool = False
    cause: Text = ""


class HealthRestored(Event, tag="frostgrave.health_restored"):
    piece: Ref
    amount: int
    health: int


class StatRolled(Event, tag="frostgrave.stat_rolled"):
    piece: Ref
    stat: str
    why: str
    roll: Tally
    needed: int
    passed: bool


class SpellRolled(Event, tag="frostgrave.spell_rolled"):
    """A spell has been tried. With no `roll`, it was read from a scroll."""

    caster: Ref
    spell: str
    target: str = ""
    roll: Tally | None
    needed: int
    cast: bool
    before_game: bool = False

    @property
    def statistic(self) -> str | None:
        return f"cast {self.spell}" if self.cast else None


class ItemUsed(Event, tag="frostgrave.item_used"):
    piece: Ref
    item: str
    target: str = ""


class ChanceRolled(Event, tag="frostgrave.chance_rolled"):
    """A bare d20, such as the one that a Wall must survive."""

    minor = True

    name: Text
    face: int


class Appeared(Event, tag="frostgrave.appeared"):
    piece: Ref
    square: str


class EncounterRolled(Event, tag="frostgrave.encounter_rolled"):
    """A random encounter has been rolled.

    It does not stop written orders: the creature comes on at an edge, and waits for its own phase.
    """

    faces: tuple[int, ...]
    creature: str
    count: int


class TrapSprung(Event, tag="frostgrave.trap_sprung"):
    startling = True

    target: Ref | None
    face: int
    name: str
    text: str


class TreasureHandled(Event, tag="frostgrave.treasure_handled"):
    """Something has happened to a treasure token.

    `how` is taken, dropped, secured or lost. `face` is the die for a token left when the game ended.
    """

    token: Ref
    how: str
    piece: Ref | None = None
    face: int | None = None


class Noted(Event, tag="frostgrave.noted"):
    """A small thing that needs no numbers. The macro `note_<what>` words it."""

    what: str
    piece: Ref | None = None
    detail: str = ""
