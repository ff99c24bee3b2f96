"""What a scenario reports in play, and what can be wrong with one."""

from rules.core.model.base import SeatId
from rules.core.model.refusals import Reason, Refusal
from rules.core.model.text_keys import Text
from rules.core.state.events import Event
from rules.core.state.game_state import LedgerLine
from rules.core.state.importance import Importance
from rules.core.state.pieces import Ref


class ScenarioLoaded(Event, tag="core.scenario_loaded"):
    name: str


class ScenarioRuleShown(Event, tag="core.scenario_rule_shown"):
    """A public rule has come into play. `verb` is the action that it offers, if any."""

    name: str
    text: str
    verb: str = ""


class TriggerSprung(Event, tag="core.trigger_sprung"):
    """In the logs of older games: a trigger fired. For the GM alone."""

    usual_importance = Importance.WORKING

    number: int
    when: str


class TriggerFailed(Event, tag="core.trigger_failed"):
    """In the logs of older games: part of a trigger could not be carried out. For the GM alone."""

    number: int
    reason: Reason


class StepFailed(Event, tag="core.step_failed"):
    """A step of a rule could not be taken, and play goes on without it. For the GM alone."""

    name: str
    reason: Reason


class PieceRemoved(Event, tag="core.piece_removed"):
    usual_importance = Importance.ARRIVAL

    piece: Ref


class TerrainChanged(Event, tag="core.terrain_changed"):
    usual_importance = Importance.ARRIVAL

    change: str
    name: str
    square: str


class CardDrawn(Event, tag="core.card_drawn"):
    name: str
    text: str
    total: int


class PointsScored(Event, tag="core.points_scored"):
    usual_importance = Importance.OBJECTIVE

    seat: SeatId
    points: int
    total: int


class ScenarioArrivals(Event, tag="core.scenario_arrivals"):
    usual_importance = Importance.ARRIVAL
    startling = True

    pieces: tuple[Ref, ...]
    square: str


class ScenarioTableRolled(Event, tag="core.scenario_table_rolled"):
    table: str
    total: int
    text: str


class MarkerTaken(Event, tag="core.marker_taken"):
    usual_importance = Importance.OBJECTIVE

    piece: Ref
    marker: Ref


class RewardsEarned(Event, tag="core.rewards_earned"):
    """Rewards have been earned. They are paid when the game ends."""

    lines: tuple[LedgerLine, ...]


class RewardsPaid(Event, tag="core.rewards_paid"):
    lines: tuple[LedgerLine, ...]


class RewardsNoted(Event, tag="core.rewards_noted"):
    """Rewards have been announced that no roster gains."""

    lines: tuple[LedgerLine, ...]


class BadScenario(Refusal):
    """Something is wrong with a scenario. `field` is where the fault lies, such as `rule 2, do 1, spawn`."""

    field: str
    reason: Reason
    line: int = 0
    entry: str = ""


class ScenarioValue(Refusal):
    problem: Text


class UnreadableCue(Refusal):
    text: str


class UnreadableReward(Refusal):
    text: str


class UnknownCurrency(Refusal):
    text: str
    currencies: tuple[str, ...]
    as_note: str


class StatGivenTwice(Refusal):
    stat: str


class CannotBePickedUp(Refusal):
    name: str


class IdleTrigger(Refusal):
    pass


class NobodyToCredit(Refusal):
    pass


class ScenarioSetsUp(Refusal):
    name: str


class ScenarioForOtherGame(Refusal):
    name: str
    game: str
