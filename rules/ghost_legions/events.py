"""What happens in a battle."""

from typing import Literal, TypeAlias

from rules.core.model.base import Frozen, SeatId
from rules.core.model.refusals import Reason
from rules.core.model.tally import Tally
from rules.core.state.events import Attack, Event, Readied
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref

Fate: TypeAlias = Literal["destroyed", "routed", "driven-off", "trapped", "overrun"]


class BattleJoined(Event, tag="ghost_legions.battle_joined"):
    map: str
    armies: dict[SeatId, str]
    points: dict[SeatId, int]
    objectives: int
    rolled: bool


class RolledOff(Event, tag="ghost_legions.rolled_off"):
    """The seats have rolled off. `rolls` holds each attempt, the winner's die first."""

    usual_importance = Importance.WORKING

    winner: SeatId
    rolls: tuple[tuple[int, int], ...]
    prize: Literal["edge", "turn"]


class EdgesTaken(Event, tag="ghost_legions.edges_taken"):
    edges: dict[SeatId, str]


class PiecePlaced(Event, tag="ghost_legions.piece_placed"):
    usual_importance = Importance.WORKING

    piece: Ref
    square: str


class SetUpAccepted(Readied, tag="ghost_legions.set_up_accepted"):
    pass


class UnitActivated(Event, tag="ghost_legions.unit_activated"):
    usual_importance = Importance.WORKING

    unit: Ref
    ap: Tally
    hits: int


class HitsBoughtOff(Event, tag="ghost_legions.hits_bought_off"):
    usual_importance = Importance.WORKING

    unit: Ref
    bought: int
    ap_left: int


class SavesRolled(Event, tag="ghost_legions.saves_rolled"):
    """A unit has rolled its saves. `left` counts figures, or a machine's damage points."""

    unit: Ref
    dice: tuple[int, ...]
    needs: int
    lost: int
    left: int
    machine: bool
    forced: bool

    @property
    def importance(self) -> Importance:
        return Importance.HARM if self.lost else Importance.WORKING

    @property
    def thread(self) -> str:
        return self.unit.id


class UnitLost(Event, tag="ghost_legions.unit_lost"):
    usual_importance = Importance.FALL

    unit: Ref
    fate: Fate
    scorer: SeatId | None
    score: int

    @property
    def statistic(self) -> str:
        return f"unit {self.fate}"

    @property
    def thread(self) -> str:
        return self.unit.id

    @property
    def fallen(self) -> Ref:
        return self.unit


class UnitHeld(Event, tag="ghost_legions.unit_held"):
    usual_importance = Importance.WORKING

    unit: Ref


class VolleyFired(Attack, tag="ghost_legions.volley_fired"):
    """A unit has fired a volley. `cover` names what set the number needed."""

    fp: Tally
    ap: int
    dice: tuple[int, ...]
    needs: int
    cover: str
    hits: int
    carried: int

    @property
    def counted_as(self) -> str:
        return "volleys"


class AttackFellShort(Event, tag="ghost_legions.attack_fell_short"):
    """An attack that was ordered before the AP roll was known could not be made. It cost nothing."""

    usual_importance = Importance.ORDER

    unit: Ref
    charge: bool
    reason: Reason


class Blows(Frozen):
    """One side's part in a melee. `carried` is the hits on that side afterwards."""

    mp: Tally
    dice: tuple[int, ...]
    needs: int
    hits: int
    carried: int


class MeleeFought(Attack, tag="ghost_legions.melee_fought"):
    """Two units have fought a melee. `hit` says that the attacker won."""

    attack: Blows
    defence: Blows

    @property
    def statistic(self) -> str:
        return "charge won" if self.hit else "charge lost"

    @property
    def importance(self) -> Importance:
        return Importance.FIGHT


class ActivationLost(Event, tag="ghost_legions.activation_lost"):
    """A unit was beaten in melee before it had activated."""

    usual_importance = Importance.ORDER

    unit: Ref


class ObjectivesScored(Event, tag="ghost_legions.objectives_scored"):
    """The objectives have been scored. `holders` gives the seats within reach of each objective, by its name."""

    holders: dict[str, tuple[SeatId, ...]]
    scores: dict[SeatId, int]

    @property
    def importance(self) -> Importance:
        return Importance.OBJECTIVE if any(self.holders.values()) else Importance.WORKING


class ArmyChanged(Event, tag="ghost_legions.army_changed"):
    """A unit of the army has changed. `line` is the unit as an army list writes it, or None once it is disbanded."""

    unit: str
    line: str | None
    points: int
