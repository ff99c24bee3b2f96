"""What happens in a battle."""

from pydantic import Field

from rules.core.model.base import SeatId
from rules.core.model.tally import Tally
from rules.core.model.text_keys import Text, text_key
from rules.core.state.events import Attack, DieRolled, Event, Readied
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref

_LEADERS = ("wizard", "apprentice")
_COSTS_OF_CASTING = text_key("frostgrave.the-failed-spell"), text_key("frostgrave.empowering")
_IMPORTANCE_OF_NOTES = {
    **dict.fromkeys(("seal-broken", "beacon", "worn", "token-moved"), Importance.OBJECTIVE),
    **dict.fromkeys(("left", "vanished"), Importance.FALL),
    **dict.fromkeys(("deserted", "botched"), Importance.CONTROL),
    **dict.fromkeys(
        ("weapon-lost", "weapon-dulled", "breached", "transformed", "spot-marked", "razed", "brewed"), Importance.SPELL
    ),
    **dict.fromkeys(
        ("reloaded", "gun-cleaned", "deployed", "held-fast", "weapon-holds", "stood-up", "no-room"), Importance.WORKING
    ),
}


class BoardSet(Event, tag="frostgrave.table_set"):
    scenario: str
    briefing: str
    edges: tuple[tuple[SeatId, str, int], ...]
    """Each seat, with its warband's name and the bearing of its edge."""
    roles: dict[SeatId, str] = Field(default_factory=dict)


class EdgesRolled(Event, tag="frostgrave.edges_rolled"):
    usual_importance = Importance.WORKING

    rolls: tuple[tuple[SeatId, Tally], ...]
    """In the order of choosing."""


class SeatReady(Readied, tag="frostgrave.seat_ready"):
    pass


class InitiativeRolled(Event, tag="frostgrave.initiative_rolled"):
    usual_importance = Importance.WORKING

    rolls: tuple[tuple[SeatId, Tally], ...]
    """In the order of play."""


class PhaseBegan(Event, tag="frostgrave.phase_began"):
    usual_importance = Importance.WORKING

    phase: str
    seat: SeatId | None = None


class GroupFormed(Event, tag="frostgrave.group_formed"):
    usual_importance = Importance.WORKING

    figures: tuple[Ref, ...]


class Climbing(Event, tag="frostgrave.climbing"):
    """A move ended this far into a climb or, if `in_pit`, this far short of the rim."""

    usual_importance = Importance.WORKING

    piece: Ref
    height: float
    in_pit: bool = False


class Fought(Attack, tag="frostgrave.fought"):
    """A round of combat has been fought. `hit` and `struck_back` are both true of a tie."""

    roll: Tally
    against: Tally
    struck_back: bool

    @property
    def counted_as(self) -> str:
        return "fights"


class Shot(Attack, tag="frostgrave.shot"):
    roll: Tally
    against: Tally
    weapon: str


class Assailed(Event, tag="frostgrave.assailed"):
    """An attack that is nobody's shot: a blast, a rune or a trap."""

    usual_importance = Importance.WORKING

    target: Ref
    name: str
    roll: Tally
    against: Tally
    hit: bool


class ShotStrayed(Event, tag="frostgrave.shot_strayed"):
    usual_importance = Importance.WORKING

    target: Ref


class Damaged(Event, tag="frostgrave.damaged"):
    piece: Ref
    damage: Tally
    health: int
    wounded: bool = False
    cause: Text = ""

    @property
    def importance(self) -> Importance:
        if not self.health:
            return Importance.FALL
        return Importance.HARM if self.piece.kind in _LEADERS and self.damage.total > 0 else Importance.WORKING

    @property
    def thread(self) -> str:
        return "casting" if self.health and self.cause in _COSTS_OF_CASTING else self.piece.id

    @property
    def fallen(self) -> Ref | None:
        return None if self.health else self.piece


class HealthRestored(Event, tag="frostgrave.health_restored"):
    usual_importance = Importance.WORKING

    piece: Ref
    amount: int
    health: int


class StatRolled(Event, tag="frostgrave.stat_rolled"):
    usual_importance = Importance.WORKING

    piece: Ref
    stat: str
    why: str
    roll: Tally
    needed: int
    passed: bool


class SpellRolled(Event, tag="frostgrave.spell_rolled"):
    """A spell has been tried. With no `roll`, it was read from a scroll."""

    causes = True

    caster: Ref
    spell: str
    target: str = ""
    roll: Tally | None
    needed: int
    cast: bool
    at: Ref | None = None
    """Its target, if that is a piece."""
    before_game: bool = False

    @property
    def statistic(self) -> str | None:
        return f"cast {self.spell}" if self.cast else None

    @property
    def importance(self) -> Importance:
        return Importance.SPELL if self.cast else Importance.ROUTINE


class ItemUsed(Event, tag="frostgrave.item_used"):
    usual_importance = Importance.SPELL
    causes = True

    piece: Ref
    item: str
    target: str = ""
    at: Ref | None = None


class ChanceRolled(DieRolled, tag="frostgrave.chance_rolled"):
    """A bare d20, such as the one that a Wall must survive."""


class Appeared(Event, tag="frostgrave.appeared"):
    usual_importance = Importance.ARRIVAL

    piece: Ref
    square: str

    @property
    def thread(self) -> str:
        return self.kind


class EncounterRolled(Event, tag="frostgrave.encounter_rolled"):
    """A random encounter has been rolled.

    It does not stop written orders: the creature comes on at an edge, and waits for its own phase.
    """

    usual_importance = Importance.WORKING

    faces: tuple[int, ...]
    creature: str
    count: int


class TrapSprung(Event, tag="frostgrave.trap_sprung"):
    usual_importance = Importance.HARM
    causes = True
    startling = True

    target: Ref | None
    face: int
    name: str
    text: str


class TreasureHandled(Event, tag="frostgrave.treasure_handled"):
    """Something has happened to a treasure token.

    `how` is taken, dropped, secured or lost. `face` is the die for a token left when the game ended.
    """

    usual_importance = Importance.OBJECTIVE

    token: Ref
    how: str
    piece: Ref | None = None
    face: int | None = None


class Noted(Event, tag="frostgrave.noted"):
    """A small thing that needs no numbers. The macro `note_<what>` words it."""

    what: str
    piece: Ref | None = None
    detail: str = ""

    @property
    def importance(self) -> Importance:
        return _IMPORTANCE_OF_NOTES.get(self.what, Importance.NOTICE)

    @property
    def fallen(self) -> Ref | None:
        return self.piece if self.what == "vanished" else None
