"""What a loaded scenario does once each step is over: carry out its triggers, and pay its rewards."""

from typing import Any

from pydantic import Field

from rules.core.context import Context
from rules.core.edits.game_dice import GameDice
from rules.core.edits.notices import Narrated
from rules.core.edits.pieces import reveal, square_of
from rules.core.edits.placing import MARKER
from rules.core.engine.actions import Action
from rules.core.game import Game
from rules.core.model import GM, Model, SeatId, sees
from rules.core.names import matches
from rules.core.refusals import Reason, Refusal, UnknownName
from rules.core.scenarios.casting import place
from rules.core.scenarios.cues import On, is_called, read_cue
from rules.core.scenarios.notices import (
    MarkerTaken,
    RewardsEarned,
    RewardsPaid,
    ScenarioArrivals,
    ScenarioTableRolled,
    TriggerFailed,
    TriggerSprung,
)
from rules.core.scenarios.scenario import Placement, Scenario, Trigger, read_prize
from rules.core.scenarios.triggers import DUE, NUMBER, Curtain, Occasion, notice_defeat, triggers_in
from rules.core.state import GameState, LedgerLine, Outcome, Secret
from rules.core.tables.rolling import DeadLink, Linked, Quantity, TableRoll, roll_table

ENDING = "scenario"

_KEY = "gm-scenario"


class Plot(Model):
    """What the state keeps of a loaded scenario, as a secret of the GM's."""

    scenario: Scenario
    earned: list[LedgerLine] = Field(default_factory=list)

    @classmethod
    def of(cls, state: GameState) -> "Plot | None":
        return cls.model_validate(state.secrets[_KEY].value) if _KEY in state.secrets else None

    def keep_in(self, state: GameState) -> None:
        state.secrets[_KEY] = Secret(value=self.model_dump(mode="json", exclude_defaults=True), seen_by=(GM,))


def run_with_scenario(game: Game[Any], context: Context[Any], action: Action) -> None:
    """One step, and then whatever a loaded scenario makes of it."""
    try:
        action.run(game, context)
    except Curtain:
        # All that the new round has done so far is to count and announce itself.
        context.state.round -= 1
        context.told.pop()
    if _KEY in context.state.secrets:
        _follow(game, context)


def _follow(game: Game[Any], context: Context[Any]) -> None:
    state = context.state
    for held in triggers_in(context):
        notice_defeat(context, held)
        if DUE in held.effect.memory and (plot := Plot.of(state)):
            number = int(str(held.effect.memory[NUMBER]))
            occasion = Occasion.model_validate(held.effect.memory.pop(DUE))
            if not read_cue(held.entry.text).repeats:
                context.end_effect(held, quiet=True)
            _Springing(game, context, plot, number, occasion).run()
    if state.outcome and (plot := Plot.of(state)):
        state.outcome = _with_rewards(game, context, plot, state.outcome)
        del state.secrets[_KEY]


class _Springing:
    def __init__(self, game: Game[Any], context: Context[Any], plot: Plot, number: int, occasion: Occasion) -> None:
        self._game = game
        self._context = context
        self._plot = plot
        self._number = number
        self._occasion = occasion
        self._trigger: Trigger = plot.scenario.trigger[number - 1]

    def run(self) -> None:
        """A part that cannot be done is reported to the GM. It must never cost a player their action."""
        context, trigger = self._context, self._trigger
        context.emit(TriggerSprung(number=self._number, when=trigger.when), to=(GM,))
        self._take_marker()
        if trigger.narrate:
            context.emit(Narrated(text=trigger.narrate))
        parts = ((trigger.reveal, self._reveal), (trigger.table, self._roll), (trigger.spawn, self._spawn))
        for wanted, part in (*parts, (trigger.reward, self._reward)):
            try:
                if wanted:
                    part()
            except Refusal as refusal:
                context.emit(TriggerFailed(number=self._number, reason=Reason.of(refusal)), to=(GM,))
        if context.state.outcome is None and trigger.end:
            context.finish(self._outcome())
        elif context.state.outcome is None:
            self._game.reconcile(context)

    def _take_marker(self) -> None:
        context, finder = self._context, self._occasion.finder
        marker = context.state.pieces.get(self._occasion.target or "")
        if finder and marker and marker.kind == MARKER and not marker.out and self._on is On.PICK_UP:
            if marker.seen_by:
                reveal(context, marker)
            context.emit(MarkerTaken(piece=finder, marker=marker.ref))
            context.take_out(marker, "taken")

    @property
    def _on(self) -> On:
        return read_cue(self._trigger.when).on

    def _reveal(self) -> None:
        for piece in self._context.in_play():
            if piece.seen_by and sees(GM, piece.seen_by) and is_called(piece, self._trigger.reveal):
                reveal(self._context, piece)

    def _roll(self) -> None:
        scenario = self._plot.scenario
        table = scenario.own_table(self._trigger.table)
        if table is None:
            raise UnknownName(self._trigger.table, ())
        (rolled,) = roll_table(table, lambda _, name: scenario.own_table(name), GameDice(self._context, "scenario"))
        self._context.emit(ScenarioTableRolled(table=table.name, total=rolled.total, text=_result_of(rolled)))

    def _spawn(self) -> None:
        context, trigger = self._context, self._trigger
        if context.state.outcome:
            return
        where = trigger.at or self._occasion.place or f"{context.board.width / 2:g},{context.board.depth / 2:g}"
        placement = Placement(what=trigger.spawn, at=where, count=trigger.count)
        pieces = place(self._game, context, self._plot.scenario, placement)
        context.emit(
            ScenarioArrivals(pieces=tuple(piece.ref for piece in pieces), square=square_of(context, pieces[0]))
        )

    def _reward(self) -> None:
        state = self._context.state
        seats = (self._occasion.seat,) if self._occasion.seat else state.seats
        lines = _lines(self._game, self._plot.scenario, self._trigger.reward, seats)
        self._plot.earned += lines
        self._plot.keep_in(state)
        self._context.emit(RewardsEarned(lines=tuple(lines)))

    def _outcome(self) -> Outcome:
        game, context, finder = self._game, self._context, self._occasion.seat
        named = {"finder wins": (finder,) if finder else None, "players win": context.state.seats, "players lose": ()}
        winners = named.get(self._trigger.end or "")
        return game.outcome(context, ENDING) if winners is None else game.awarded(context, ENDING, winners)


def _result_of(rolled: TableRoll) -> str:
    def text(part: str | Quantity | Linked | DeadLink) -> str:
        if isinstance(part, Linked):
            return ", ".join(map(_result_of, part.rolls))
        return part if isinstance(part, str) else str(part.total) if isinstance(part, Quantity) else part.name

    return ": ".join(filter(None, ("".join(map(text, parts)) for parts in (rolled.result, rolled.detail))))


def _lines(game: Game[Any], scenario: Scenario, prize: str, seats: tuple[SeatId, ...]) -> list[LedgerLine]:
    amount, typed = read_prize(prize)
    purses = game.rosters.purses if game.rosters else {}
    known = matches(typed, purses, lambda currency: (currency, purses[currency]))
    currency = known[0] if len(known) == 1 else typed
    return [LedgerLine(seat=seat, currency=currency, amount=amount, reason=scenario.name) for seat in seats]


def _with_rewards(game: Game[Any], context: Context[Any], plot: Plot, outcome: Outcome) -> Outcome:
    """Every reward goes into the ledger, and one in a currency that the game knows into the roster too."""
    lines, rosters, rules = list(plot.earned), dict(outcome.rosters), game.rosters
    for reward in plot.scenario.reward:
        seats = outcome.winners if reward.to == "winners" else context.state.seats
        lines += _lines(game, plot.scenario, reward.prize, seats)
    for line in lines:
        if rules and line.seat in rosters and line.currency in rules.purses:
            roster = rules.roster_type.model_validate(rosters[line.seat])
            rules.adjust(roster, line.currency, line.amount)
            rosters[line.seat] = roster.model_dump(mode="json")
    if lines:
        context.emit(RewardsPaid(lines=tuple(lines)))
    return outcome.model_copy(update={"ledger": (*outcome.ledger, *lines), "rosters": rosters})
