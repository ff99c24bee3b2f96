"""The dice and answers of one step. Running the step again with its journal repeats it exactly."""

from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from rules.core.dice.source import SeededDice
from rules.core.model.base import Frozen, SeatId
from rules.core.model.formats import Document
from rules.core.model.names import slug
from rules.core.state.questions import Question


class Die(Frozen):
    """One die as it was rolled. `index` is its place in the seed's sequence, or None if a person supplied the face."""

    purpose: str
    sides: int
    face: int
    index: int | None = None


class Answer(Frozen):
    ask: int
    """Which of the step's calls to `ask` it answers."""
    seat: SeatId
    question: Question
    choice: str
    by: Literal["player", "standing order"]


class Journal(Frozen):
    dice: tuple[Die, ...] = ()
    answers: tuple[Answer, ...] = ()
    stopped: dict[str, str] = Field(default_factory=dict)
    """The names of the entries that went past their budget, by id. They do nothing in this step."""


def with_purposes_as_ids(holder: Document) -> Document:
    """Upgrades the `dice` of a journal or a step from release 0.1.0, whose purposes were phrases and entries' names."""
    return holder | {"dice": [die | {"purpose": slug(die["purpose"])} for die in holder.get("dice", ())]}


class Progress(NamedTuple):
    """How many events a run had told, and how many new dice it had drawn, when it came to a question."""

    events: int
    fresh_dice: int


class Suspend(Exception):
    """The step cannot go on until these seats answer."""

    def __init__(self, ask: int, questions: dict[SeatId, Question]) -> None:
        self.ask = ask
        self.questions = questions


class Diverged(Exception):
    """A re-run asked something other than what its journal answers."""


class DiceSupply:
    """New dice: faces that people supplied first, then the seed's."""

    def __init__(self, seeded: SeededDice, supplied: list[int]) -> None:
        self.seeded = seeded
        self.supplied = deque(supplied)
        self.discarded: list[int] = []
        self.misfit: tuple[int, int] | None = None
        """The face, and the sides of the die, that caused the rest to be discarded."""

    def draw(self, purpose: str, sides: int, *, physical: bool) -> Die:
        if physical and self.supplied:
            if 1 <= self.supplied[0] <= sides:
                return Die(purpose=purpose, sides=sides, face=self.supplied.popleft())
            # The faces were meant for some other roll, so none of them can be trusted.
            self.misfit = self.supplied[0], sides
            self.discarded += self.supplied
            self.supplied.clear()
        index = self.seeded.drawn
        return Die(purpose=purpose, sides=sides, face=self.seeded.draw(sides), index=index)


class Replay:
    """Serves a step from its journal, and from the dice supply and standing orders once that runs out."""

    def __init__(
        self, journal: Journal, dice_supply: DiceSupply, standing: Callable[[SeatId, Question], str | None]
    ) -> None:
        self.fresh: list[Die] = []
        self.progress_at: dict[int, Progress] = {}
        """By the number of each call to `ask`."""
        self.stopped = journal.stopped
        self._old = journal.dice
        self._unread: dict[tuple[str, int], deque[Die]] = defaultdict(deque)
        for die in journal.dice:
            self._unread[die.purpose, die.sides].append(die)
        self._answers = {(answer.ask, answer.seat): answer for answer in journal.answers}
        self._asked = 0
        self._dice_supply = dice_supply
        self._standing = standing

    @property
    def journal(self) -> Journal:
        return Journal(dice=(*self._old, *self.fresh), answers=tuple(self._answers.values()), stopped=self.stopped)

    def die(self, purpose: str, sides: int, *, physical: bool) -> int:
        if unread := self._unread.get((purpose, sides)):
            return unread.popleft().face
        self.fresh.append(self._dice_supply.draw(purpose, sides, physical=physical))
        return self.fresh[-1].face

    @property
    def replaced_dice(self) -> bool:
        """Whether it drew new dice while some of its journal's went unused."""
        return bool(self.fresh) and any(self._unread.values())

    def ask(self, questions: Mapping[SeatId, Question], events_told: int) -> dict[SeatId, Answer]:
        self._asked += 1
        self.progress_at[self._asked] = Progress(events_told, len(self.fresh))
        if any(ask == self._asked and seat not in questions for ask, seat in self._answers):
            raise Diverged
        for seat, question in questions.items():
            if known := self._answers.get((self._asked, seat)):
                if not known.question.asks_the_same_as(question):
                    raise Diverged
            elif (choice := self._standing(seat, question)) is not None:
                answer = Answer(ask=self._asked, seat=seat, question=question, choice=choice, by="standing order")
                self._answers[self._asked, seat] = answer
        if unanswered := {seat: asked for seat, asked in questions.items() if (self._asked, seat) not in self._answers}:
            raise Suspend(self._asked, unanswered)
        return {seat: self._answers[self._asked, seat] for seat in questions}

    def check_finished(self) -> None:
        if any(ask > self._asked for ask, _ in self._answers):
            raise Diverged
