"""Running one action to its end or to its next open question."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.content import Content
from rules.core.context import Context
from rules.core.engine.actions import Action
from rules.core.engine.journal import DiceCup, Die, Diverged, Journal, Replay, Suspend
from rules.core.engine.match import Match
from rules.core.engine.notices import AnswersDropped, DiceSupplied, FacesDiscarded, GmChangedSomething
from rules.core.events import Told
from rules.core.game import Game
from rules.core.model import GM, Audience, SeatId
from rules.core.questions import Question
from rules.core.scenarios.running import run_with_scenario
from rules.core.state import GameState
from rules.core.views import working_copy

S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Step(Generic[S]):
    """One numbered entry in a game's log. A note, such as speech, has no action and changes nothing."""

    number: int
    by: SeatId | None
    told: tuple[Told, ...]
    after: Match[S]
    action: Action | None = None
    origin: int | None = None
    """The step that this one continues after a question, or its own number."""
    journal: Journal | None = None
    """Every die and answer since the origin."""
    dice: tuple[Die, ...] = ()
    """The dice that this step drew."""
    reveals: bool = False


@dataclass(frozen=True)
class Run(Generic[S]):
    """`told` holds only what is new, and `total_told` counts everything since the action began."""

    state: S
    told: tuple[Told, ...]
    total_told: int
    journal: Journal
    fresh: tuple[Die, ...]
    suspended: Suspend | None


def run_action(
    game: Game[S],
    content: Content,
    before: S,
    action: Action,
    cup: DiceCup,
    standing: Callable[[SeatId, Question], str | None],
    journal: Journal,
    already_told: int = 0,
) -> Run[S]:
    """Runs on a copy of `before`, so a refusal or a fault leaves the game as it was."""
    notices: list[Told] = []
    replay = Replay(journal, cup, standing)
    try:
        context, suspended = _attempt(game, content, before, action, replay)
    except Diverged:
        notices.append(Told(event=AnswersDropped()))
        already_told = 0
        replay = Replay(Journal(dice=replay.journal.dice), cup, standing)
        context, suspended = _attempt(game, content, before, action, replay)
    fresh = replay.journal.dice[len(journal.dice) :]
    told = [*notices, *context.told[already_told:]]
    shown = fresh if already_told else replay.journal.dice
    if supplied := tuple(die.face for die in shown if die.index is None):
        told.append(Told(event=DiceSupplied(faces=supplied), audience=_told_of_dice(context.told)))
    if cup.discarded:
        told.append(Told(event=FacesDiscarded(faces=tuple(cup.discarded))))
    return Run(context.state, tuple(told), len(context.told), replay.journal, fresh, suspended)


def _told_of_dice(told: list[Told]) -> Audience:
    """The dice of an edit to something hidden are as secret as the rest of it."""
    if any(isinstance(each.event, GmChangedSomething) for each in told):
        return next((each.audience for each in told if each.audience is not None), (GM,))
    return None


def _attempt(
    game: Game[S], content: Content, before: S, action: Action, replay: Replay
) -> tuple[Context[S], Suspend | None]:
    context = Context(working_copy(before), content, game.vocabulary, replay)
    try:
        run_with_scenario(game, context, action)
    except Suspend as suspended:
        return context, suspended
    replay.check_finished()
    return context, None
