"""The referee: takes one input at a time and turns it into numbered steps. It does no I/O and reads no clock."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from rules.core.content.entries import Content
from rules.core.context.journal import Answer, DiceSupply, Journal
from rules.core.context.world import World
from rules.core.dice.source import SeededDice
from rules.core.engine.notices import (
    ActionLapsed,
    ActionQueued,
    ActionWithdrawn,
    AlreadyQueued,
    AnswerFirst,
    NoQuestion,
    QuestionVoided,
    SetUpNotVoidable,
)
from rules.core.engine.referee_state import RefereeState
from rules.core.engine.snapshot import Snapshot, Suspension
from rules.core.engine.steps import Step, digest_of, run_action
from rules.core.engine.worlds import Worlds
from rules.core.game.actions import Act, Action, Begin, Proceed, Runnable
from rules.core.game.definition import Game, Task
from rules.core.model.base import GM, PUBLIC, Audience, SeatId
from rules.core.model.refusals import Reason, Refusal
from rules.core.offers.binding import bind, waiting_on
from rules.core.offers.intent import Intent
from rules.core.rosters.roster import Entrant
from rules.core.state.copies import WorkingCopies
from rules.core.state.events import Event, Told
from rules.core.state.game_state import GameState, Options
from rules.core.state.questions import ASK, CHOOSING, SENSIBLE, Question, standing_policy
from rules.core.state.views import concealed

S = TypeVar("S", bound=GameState)

_MOST_QUESTIONS = 200


class Referee(Generic[S]):
    """Runs one game.

    Each method takes one input and stops. `flow.advance` then runs everything up to the next real decision.
    """

    def __init__(self, game: Game[S], content: Content, snapshot: Snapshot[S], own_state: RefereeState) -> None:
        self.game = game
        self.content = content
        self.snapshot = snapshot
        self.own_state = own_state
        self.steps: list[Step[S]] = []
        self.queues_before: dict[int, dict[SeatId, str]] = {}
        """The orders that were waiting as each of those steps began, as JSON, for an undo to give back."""
        self.running: Action | None = None
        """The action in hand, so that a fault in it can be reported."""
        self.may_play_on: Callable[[], bool] = lambda: True
        """Asked between steps that nobody is waiting to give. Whoever has a clock may say that the post is full."""
        self._copies = WorkingCopies()
        self._worlds: Worlds[S] | None = None

    @classmethod
    def begin(
        cls, game: Game[S], content: Content, own_state: RefereeState, options: Options, entrants: Sequence[Entrant]
    ) -> "Referee[S]":
        blank = game.state_type(options=options, seats=tuple(entrant.seat for entrant in entrants))
        referee = cls(game, content, Snapshot(blank), own_state)
        referee.run(Begin(entrants=tuple(entrants)), by=None)
        return referee

    @property
    def state(self) -> S:
        return self.snapshot.state

    @property
    def world(self) -> World[S]:
        """The game as its rules know it. Nothing shown to a person may come from it: use `view`."""
        return self._worlds_of(self.state).rules

    def view(self, viewer: SeatId) -> World[S]:
        return self._worlds_of(self.state).view(viewer)

    @property
    def next_task(self) -> Task[S] | None:
        """The automatic step that is due, if one is."""
        return self._worlds_of(self.state).next_task

    def _worlds_of(self, state: S) -> Worlds[S]:
        worlds = self._worlds
        if worlds is None or worlds.state is not state or worlds.content is not self.content:
            worlds = self._worlds = Worlds(self.game, self.content, state)
        return worlds

    @property
    def questions(self) -> dict[SeatId, Question]:
        return self.snapshot.suspension.questions if self.snapshot.suspension else {}

    def waiting_on(self) -> tuple[SeatId, ...]:
        """The seats whose input would move the game on."""
        if self.questions:
            return tuple(self.questions)
        return (GM,) if self.next_task else waiting_on(self.game, self.world)

    def act(self, seat: SeatId, intent: Intent, *, live: bool = True) -> None:
        act = Act(seat=seat, intent=intent, live=live)
        if not self.questions:
            self.run(act, by=seat)
        elif seat in self.questions:
            raise AnswerFirst(tuple(self.questions[seat].choices.values()))
        elif any(waiting.seat == seat for waiting in self.snapshot.behind):
            raise AlreadyQueued(tuple(self.questions))
        else:
            bind(self.game, self.view(seat), seat, intent)
            self.snapshot = replace(
                self.snapshot, behind=(*self.snapshot.behind, act.model_copy(update={"live": False}))
            )
            self.note(ActionQueued(seat=seat, verb=intent.verb, asked=tuple(self.questions)), by=seat)
        self.own_state.answer_prompt(seat)

    def answer(self, seat: SeatId, text: str) -> None:
        suspension = self.snapshot.suspension
        if suspension is None or seat not in suspension.questions:
            raise NoQuestion
        question = suspension.questions[seat]
        answer = Answer(
            ask=suspension.ask,
            seat=seat,
            question=question,
            choice=question.read(text, self.content.worded),
            by="player",
        )
        journal = suspension.journal.model_copy(update={"answers": (*suspension.journal.answers, answer)})
        self.run(suspension.action, by=seat, journal=journal, resuming=suspension)
        self.own_state.answer_prompt(seat)

    def edit(self, edit: Action) -> None:
        """Carry out a GM's edit. The GM outranks an open question, which is first settled by its sensible answers."""
        self.settle()
        self.run(edit, by=GM)

    def settle(self) -> None:
        for _ in range(_MOST_QUESTIONS):
            if not self.questions:
                return
            seat, question = next(iter(self.questions.items()))
            self.answer(seat, question.sensible)
        self.void_question()

    def void_question(self) -> None:
        """Drop the suspended step, as if it had never begun."""
        if self.snapshot.before is None:
            raise NoQuestion
        if self.snapshot.suspension and isinstance(self.snapshot.suspension.action, Begin):
            raise SetUpNotVoidable
        self.own_state.answer_prompt(*self.questions)
        self.snapshot = Snapshot(self.snapshot.before, behind=self.snapshot.behind)
        self.note(QuestionVoided(), by=GM)

    def withdraw_behind(self, seats: Sequence[SeatId]) -> bool:
        """Take back an action of one of these seats that is waiting for a question, if there is one."""
        own = next((act for act in self.snapshot.behind if act.seat in seats), None)
        if own:
            self.snapshot = replace(self.snapshot, behind=tuple(act for act in self.snapshot.behind if act is not own))
            self.note(ActionWithdrawn(seat=own.seat), by=own.seat)
            self.own_state.answer_prompt(own.seat)
        return own is not None

    def release_behind(self) -> None:
        """Run the first action that was waiting for a question. Things may have moved on since it was given."""
        act, *rest = self.snapshot.behind
        self.snapshot = replace(self.snapshot, behind=tuple(rest))
        try:
            self.run(act, by=act.seat)
        except Refusal as refusal:
            self.note(ActionLapsed(verb=act.intent.verb, reason=Reason.of(refusal)), to=(act.seat,))

    def note(self, event: Event, *, by: SeatId | None = None, to: Audience = None) -> None:
        self.own_state.version += 1
        self.steps.append(Step(self.own_state.version, by, (Told(event=event, audience=to),), self.snapshot))

    def run(
        self, action: Action, *, by: SeatId | None, journal: Journal | None = None, resuming: Suspension | None = None
    ) -> None:
        before = self.snapshot.before if resuming and self.snapshot.before else self.state
        dice_supply = DiceSupply(
            SeededDice(bytes.fromhex(self.own_state.seed), self.own_state.drawn), self.own_state.supplied
        )
        standing = partial(self._standing_answer, action)
        self.running = action
        ready = self._prepared(action, before)
        run = run_action(
            self.game, self.content, before, ready, dice_supply, standing, journal or Journal(), self._copies, resuming
        )

        self.running = None
        self.own_state.drawn, self.own_state.supplied = dice_supply.seeded.drawn, list(dice_supply.supplied)
        self.own_state.version += 1
        if waiting := {seat: queue for seat, queue in self.own_state.queues.items() if queue.turns}:
            self.queues_before[self.own_state.version] = {seat: queue.without_text() for seat, queue in waiting.items()}
        origin = resuming.origin if resuming else self.own_state.version
        viewer = by or PUBLIC
        reveals = bool((hidden := concealed(self.state, viewer)) and hidden - concealed(run.state, viewer))
        self.snapshot = Snapshot(run.state, behind=self.snapshot.behind)
        if asked := run.suspended:
            suspension = Suspension(
                action=action,
                origin=origin,
                journal=run.journal,
                ask=asked.ask,
                questions=asked.questions,
                told=len(run.all_told),
                digest=digest_of(run.all_told),
            )
            self.snapshot = replace(self.snapshot, suspension=suspension, before=before)
        step = Step(
            self.own_state.version, by, run.told, self.snapshot, action, origin, run.journal, run.fresh, reveals
        )
        self.steps.append(step)

    def _prepared(self, action: Action, before: S) -> Runnable:
        """The action, with whatever is already known of the position that it runs from."""
        if isinstance(action, Act):
            return action.checked(self.game, self._worlds_of(before).view(action.seat))
        return action.due(self._worlds_of(before).next_task) if isinstance(action, Proceed) else action

    def _standing_answer(self, action: Action, seat: SeatId, question: Question) -> str | None:
        own = action if isinstance(action, Act) and action.seat == seat else None
        policy = own.intent.answers.get(question.topic) if own else None
        if seat in self.own_state.automatic:
            return question.under(policy or SENSIBLE) or question.sensible
        policy = policy or standing_policy(self.own_state.standing.get(seat, {}), question)
        if policy is None:
            topic = next((topic for topic in (*self.game.topics, CHOOSING) if topic.name == question.topic), None)
            if topic is None:
                raise LookupError(f"{self.game.id} does not declare the topic {question.topic}")
            policy = ASK if topic.ask_when_live and own and own.live else topic.default
        return question.sensible if policy == ASK and self.game.unattended(self.world) else question.under(policy)
