"""What happens in a battle."""

from typing import Literal, TypeAlias

from rules.core.model.base import Frozen, SeatId
from rules.core.model.refusals import Reason
from rules.core.model.tally import Tally
from rules.core.state.events import Attack, Event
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

    winner: SeatId
    rolls: tuple[tuple[int, int], ...]
    prize: Literal["edge", "turn"]


class EdgesTaken(Event, tag="ghost_legions.edges_taken"):
    edges: dict[SeatId, str]


class PiecePlaced(Event, tag="ghost_legions.piece_placed"):
    minor = True

    piece: Ref
    square: str


class SetUpAccepted(Event, tag="ghost_legions.set_up_accepted"):
    minor = True

    seat: SeatId


class UnitActivated(Event, tag="ghost_legions.unit_activated"):
    unit: Ref
    ap: Tally
    hits: int


class HitsBoughtOff(Event, tag="ghost_legions.hits_bought_off"):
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


class UnitLost(Event, tag="ghost_legions.unit_lost"):
    unit: Ref
    fate: Fate
    scorer: SeatId | None
    score: int

    @property
    def statistic(self) -> str:
        return f"unit {self.fate}"


class UnitHeld(Event, tag="ghost_legions.unit_held"):
    minor = True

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


class AttackFellShort(Event, tag="ghost_legions.attack_fell_short"):
    """An attack that was ordered before the AP roll was known could not be made. It cost nothing."""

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


class ActivationLost(Event, tag="ghost_legions.activation_lost"):
    """A unit was beaten in melee before it had activated."""

    unit: Ref


class ObjectivesScored(Event, tag="ghost_legions.objectives_scored"):
    """The objectives have been scored. `holders` gives the seats within reach of each objective, by its name."""

    holders: dict[str, tuple[SeatId, ...]]
    scores: dict[SeatId, int]


class ArmyChanged(Event, tag="ghost_legions.army_changed"):
    """A unit of the army has changed. `line` is the unit as an army list writes it, or None once it is disbanded."""

    unit: str
    line: str | None
    points: int
