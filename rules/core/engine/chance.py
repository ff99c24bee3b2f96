"""Every way that a rule can leave something to chance or to a player."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from rules.core.engine.journal import Replay
from rules.core.events import Answered, Event, Told
from rules.core.model import Audience, SeatId
from rules.core.questions import Question

T = TypeVar("T")

_GENERATOR_SEEDS = 2**48


class Chance:
    """The part of a `Context` that rolls, asks and reports. `purpose` says what a die is for, in a word or two."""

    _replay: Replay
    told: list[Told]

    def emit(self, event: Event, to: Audience = None) -> None:
        """Report what happened. An event that names a hidden piece goes only to those who can see it."""
        for ref in event.refs():
            if ref.seen_by is not None:
                to = tuple(seat for seat in ref.seen_by if to is None or seat in to)
        self.told.append(Told(event=event, audience=to))

    def roll(self, purpose: str, sides: int = 6) -> int:
        """One die that a person at a real table would roll, and so may supply."""
        return self._replay.die(purpose, sides, physical=True)

    def roll_many(self, purpose: str, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.roll(purpose, sides) for _ in range(count))

    def direction(self, purpose: str) -> int:
        """A uniform bearing, in degrees clockwise from north."""
        return self._replay.die(purpose, 360, physical=False) % 360

    def pick(self, purpose: str, things: Sequence[T]) -> T:
        return things[self._replay.die(purpose, len(things), physical=False) - 1] if len(things) > 1 else things[0]

    def shuffled(self, purpose: str, things: Sequence[T]) -> list[T]:
        unplaced = list(things)
        return [unplaced.pop(self.pick(purpose, range(len(unplaced)))) for _ in things]

    def generator(self, purpose: str) -> Random:
        """A generator seeded by one verifiable draw, for work such as laying out a map."""
        return Random(self._replay.die(purpose, _GENERATOR_SEEDS, physical=False))

    def ask(self, seat: SeatId | None, question: Question) -> str:
        """A seat's answer, by standing order if it has one. With no seat, the bot's own sensible answer."""
        return question.sensible if seat is None else self.ask_all({seat: question})[seat]

    def ask_all(self, questions: Mapping[SeatId, Question]) -> dict[SeatId, str]:
        """Several seats answer at once, none seeing another's answer first. A lone choice is not asked."""
        real = {seat: question for seat, question in questions.items() if len(question.choices) > 1}
        answers = self._replay.ask(real) if real else {}
        for seat, answer in answers.items():
            if answer.by == "player":
                asked = answer.question
                said = Answered(seat=seat, topic=asked.topic, label=asked.choices[answer.choice])
                self.emit(said, to=(seat,) if asked.secret else None)
        return {seat: answers[seat].choice if seat in real else next(iter(q.choices)) for seat, q in questions.items()}
