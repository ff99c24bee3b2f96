"""What a loaded scenario does once each step is over: carry out its triggers, and pay its rewards."""

from typing import Any

from rules.core.context.context import Context
from rules.core.context.game_dice import GameDice
from rules.core.edits.gm_view import gm_view
from rules.core.edits.notices import Narrated
from rules.core.edits.pieces import reveal, square_of
from rules.core.edits.placing import MARKER, named_place
from rules.core.game.actions import Edit, Runnable
from rules.core.game.definition import Game
from rules.core.geometry.places import position_text
from rules.core.model.base import GM, SeatId, Syntax, sees
from rules.core.model.refusals import Reason, Refusal, UnknownName
from rules.core.scenarios.name_checks import check_names
from rules.core.scenarios.notices import (
    MarkerTaken,
    ScenarioArrivals,
    ScenarioTableRolled,
    TriggerFailed,
    TriggerSprung,
)
from rules.core.scenarios.progress import SCENARIO_KEY, ScenarioProgress, scenario_in
from rules.core.scenarios.rewards import earn, pay
from rules.core.scenarios.scenario import FORMAT, Placement, Trigger
from rules.core.scenarios.spawning import place
from rules.core.scenarios.tracking import PieceTracker
from rules.core.scenarios.trigger_conditions import On, read_condition
from rules.core.scenarios.triggers import DUE, NUMBER, EndedBeforeRound, TriggerCause, triggers_in
from rules.core.state.copies import working_copy
from rules.core.state.game_state import Outcome
from rules.core.tables.rolling import DeadLink, Linked, Quantity, TableRoll, roll_table

ENDING = "scenario"


def run_with_scenario(game: Game[Any], context: Context[Any], action: Runnable) -> None:
    """One step, and then whatever a loaded scenario makes of it."""
    tracker = PieceTracker(context) if SCENARIO_KEY in context.state.secrets else None
    try:
        action.run(game, context)
    except EndedBeforeRound:
        # All that the new round has done so far is to count and announce itself.
        context.state.round -= 1
        context.told.pop()
    if SCENARIO_KEY in context.state.secrets:
        _follow(game, context, tracker or PieceTracker(context), by_gm=isinstance(action, Edit))


def _follow(game: Game[Any], context: Context[Any], tracker: PieceTracker, *, by_gm: bool) -> None:
    """Carry out every trigger that is due. What one does may fire another."""
    state, progress = context.state, ScenarioProgress.of(context.state)
    tracker.catch_up(progress, by_gm=by_gm)
    while due := [held for held in triggers_in(context) if DUE in held.effect.memory]:
        progress.keep_in(state)
        for held in due:
            number = int(str(held.effect.memory[NUMBER]))
            cause = TriggerCause.model_validate(held.effect.memory.pop(DUE))
            if not read_condition(held.entry.text).repeats:
                context.end_effect(held, quiet=True)
            _TriggerRun(game, context, progress, number, cause).run()
        tracker.catch_up(progress, by_gm=True)
    progress.keep_in(state)
    if state.outcome:
        state.outcome = pay(game, context, progress, scenario_in(state), state.outcome)
        del state.secrets[SCENARIO_KEY]


class _TriggerRun:
    def __init__(
        self, game: Game[Any], context: Context[Any], progress: ScenarioProgress, number: int, cause: TriggerCause
    ) -> None:
        self._game = game
        self._context = context
        self._progress = progress
        self._number = number
        self._cause = cause
        self._scenario = scenario_in(context.state)
        self._trigger: Trigger = self._scenario.trigger[number - 1]

    def run(self) -> None:
        """Carry out the trigger.

        A part that cannot be done is reported to the GM. It must never cost a player their action.
        """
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
        context, finder = self._context, self._cause.finder
        marker = context.state.pieces.get(self._cause.target or "")
        if finder and marker and marker.kind == MARKER and not marker.out and self._on is On.PICK_UP:
            if marker.seen_by:
                reveal(context, marker)
            context.emit(MarkerTaken(piece=finder, marker=marker.ref))
            context.take_out(marker, "taken")

    @property
    def _on(self) -> On:
        return read_condition(self._trigger.when).on

    def _reveal(self) -> None:
        for piece in self._context.in_play():
            if piece.seen_by and sees(GM, piece.seen_by) and self._progress.calls(piece, self._trigger.reveal):
                reveal(self._context, piece)

    def _roll(self) -> None:
        scenario = self._scenario
        table = scenario.own_table(self._trigger.table)
        if table is None:
            raise UnknownName(self._trigger.table, ())
        dice = GameDice(self._context, "scenario")
        (rolled,) = roll_table(table, lambda _, name: scenario.own_table(name), dice, drawn=self._progress.drawn)
        self._context.emit(ScenarioTableRolled(table=table.name, total=rolled.total, text=_result_of(rolled)))

    def _spawn(self) -> None:
        game, context, scenario = self._game, self._context, self._scenario
        if context.state.outcome:
            return
        if scenario.format < FORMAT:
            scenario = check_names(game, context, scenario).scenario
        trigger, present = scenario.trigger[self._number - 1], set(context.state.pieces)
        placement = Placement(what=trigger.spawn, at=self._where(), count=trigger.count)
        try:
            pieces = place(game, context, scenario, placement, in_part=True)
        except Refusal:
            # The step goes on, so those that had found room would stay unannounced.
            for key in context.state.pieces.keys() - present:
                context.delete(context.piece(key))
            raise
        if pieces:
            refs = tuple(piece.ref for piece in pieces)
            context.emit(ScenarioArrivals(pieces=refs, square=square_of(context, pieces[0])))

    def _where(self) -> str:
        """Where the trigger's spawn appears.

        A piece that the trigger names is still found under that name after it has been given another.
        """
        context, board = self._context, self._context.board
        if not self._trigger.at:
            return self._cause.place or f"{board.width / 2:g},{board.depth / 2:g}"
        view = working_copy(gm_view(self._game, context).state)
        for key in self._progress.names.keys() & view.pieces.keys():
            view.pieces[key].name = self._progress.names[key] or view.pieces[key].name
        return position_text(named_place(self._game.world(view, context.content), self._trigger.at))

    def _reward(self) -> None:
        seats = (self._cause.seat,) if self._cause.seat else self._context.state.seats
        earn(self._game, self._context, self._progress, self._scenario.name, self._trigger.reward, seats)

    def _outcome(self) -> Outcome:
        game, context, finder = self._game, self._context, self._cause.seat
        named: dict[Syntax, tuple[SeatId, ...] | None] = {
            "finder wins": (finder,) if finder else None,
            "players win": context.state.seats,
            "players lose": (),
        }
        winners = named.get(self._trigger.end or "")
        return game.outcome(context, ENDING) if winners is None else game.awarded(context, ENDING, winners)


def _result_of(rolled: TableRoll) -> str:
    def text(part: str | Quantity | Linked | DeadLink) -> str:
        if isinstance(part, Linked):
            return ", ".join(map(_result_of, part.rolls))
        return part if isinstance(part, str) else str(part.total) if isinstance(part, Quantity) else part.name

    return ": ".join(filter(None, ("".join(map(text, parts)) for parts in (rolled.result, rolled.detail))))
