"""Running one action to its end or to its next open question."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.core.content.entries import Content
from rules.core.context.context import Context
from rules.core.context.journal import DiceSupply, Die, Diverged, Journal, Replay, Suspend
from rules.core.effects.rule_budget import RuleRanAway
from rules.core.engine.notices import AnswersDropped, DiceSupplied, FacesDiscarded, StepRetold
from rules.core.engine.snapshot import Snapshot, Suspension
from rules.core.game.actions import Action, Runnable
from rules.core.game.definition import Game
from rules.core.model.base import GM, Audience, SeatId
from rules.core.scenarios.running import run_with_scenario
from rules.core.state.copies import WorkingCopies
from rules.core.state.events import GmChangedSomething, RuleStopped, Told
from rules.core.state.game_state import GameState
from rules.core.state.questions import Question

S = TypeVar("S", bound=GameState)


@dataclass(frozen=True)
class Step(Generic[S]):
    """One numbered entry in a game's log. A note, such as speech, has no action and changes nothing."""

    number: int
    by: SeatId | None
    told: tuple[Told, ...]
    after: Snapshot[S]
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
    """The result of running an action once.

    `told` holds only what is new, and `all_told` every event since the action began.
    """

    state: S
    told: tuple[Told, ...]
    all_told: Sequence[Told]
    journal: Journal
    fresh: tuple[Die, ...]
    suspended: Suspend | None


def run_action(
    game: Game[S],
    content: Content,
    before: S,
    action: Runnable,
    dice_supply: DiceSupply,
    standing: Callable[[SeatId, Question], str | None],
    journal: Journal,
    copies: WorkingCopies,
    resuming: Suspension | None = None,
) -> Run[S]:
    """Run an action on a copy of `before`, so a refusal or a fault leaves the game as it was."""
    notices: list[Told] = []
    replay, dropped, drew_more = Replay(journal, dice_supply, standing), False, False
    while True:
        try:
            context, suspended = _attempt(game, content, copies.of(before), action, replay)
            break
        except Diverged:
            dropped, drew_more = True, replay.replaced_dice
            again = Journal(dice=replay.journal.dice, stopped=replay.stopped)
        except RuleRanAway as runaway:
            stopped = replay.stopped | {runaway.entry: runaway.name}
            again = Journal(dice=replay.journal.dice, answers=journal.answers * (not dropped), stopped=stopped)
        replay = Replay(again, dice_supply, standing)
    if dropped:
        notices.append(Told(event=AnswersDropped(same_dice=not (drew_more or replay.replaced_dice))))
    elif resuming and not _repeated(resuming, replay, context.told):
        notices.append(Told(event=StepRetold(same_dice=not replay.progress_at[resuming.ask].fresh_dice)))
    already_told = resuming.told if resuming and not notices else 0
    written = replay.journal
    fresh = written.dice[len(journal.dice) :]
    told = [*notices, *context.told[already_told:]]
    newly_stopped = [name for key, name in replay.stopped.items() if key not in journal.stopped]
    told += [Told(event=RuleStopped(name=name), audience=(GM,)) for name in newly_stopped]
    shown = fresh if already_told else written.dice
    if supplied := tuple(die.face for die in shown if die.index is None):
        told.append(Told(event=DiceSupplied(faces=supplied), audience=_told_of_dice(context.told)))
    if dice_supply.discarded:
        told.append(Told(event=FacesDiscarded(faces=tuple(dice_supply.discarded))))
    copies.finish(context.state, before)
    return Run(context.state, tuple(told), context.told, written, fresh, suspended)


def digest_of(told: Sequence[Told]) -> int:
    """A checksum of some events.

    Fields at their defaults are left out, so that a release which adds one changes no digest.
    """
    return zlib.crc32(
        "".join(each.event.tag + each.event.model_dump_json(exclude_defaults=True) for each in told).encode()
    )


def _repeated(suspension: Suspension, replay: Replay, told: list[Told]) -> bool:
    """Whether the run came to the open question by the same events and dice as the one that was suspended."""
    events, fresh_dice = replay.progress_at[suspension.ask]
    return not fresh_dice and events == suspension.told and suspension.digest in (None, digest_of(told[:events]))


def _told_of_dice(told: list[Told]) -> Audience:
    """Who may be told a step's dice. The dice of an edit to something hidden are as secret as the rest of it."""
    if any(isinstance(each.event, GmChangedSomething) for each in told):
        return next((each.audience for each in told if each.audience is not None), (GM,))
    return None


def _attempt(
    game: Game[S], content: Content, state: S, action: Runnable, replay: Replay
) -> tuple[Context[S], Suspend | None]:
    context = Context(state, content, game.vocabulary, replay, game)
    try:
        run_with_scenario(game, context, action)
    except Suspend as suspended:
        return context, suspended
    replay.check_finished()
    return context, None
