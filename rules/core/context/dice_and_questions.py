"""Every way that a rule can leave something to chance or to a player."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from rules.core.context.journal import Replay
from rules.core.model.base import Audience, PieceId, SeatId, sees
from rules.core.state.events import Answered, Event, GmChangedSomething, Told
from rules.core.state.questions import Question

T = TypeVar("T")

_GENERATOR_SEEDS = 2**48


class DiceAndQuestions:
    """The part of a `Context` that rolls, asks and reports.

    `purpose` is a stored id, such as `stray-shot` or an entry's id: a suspended step finds its dice again by it.
    """

    _replay: Replay
    told: list[Told]
    only_for: Audience = None
    """While the GM changes something hidden: the only seats that are told or asked anything."""
    unseen_by_gm: tuple[PieceId, ...] = ()
    """During an edit: the pieces that its GM cannot name."""
    reacting_for: Audience = None
    """While a hidden piece's effect acts: who hears the events that name no piece, such as its rolls."""

    def keep_secret(self, audience: Audience) -> None:
        """From here to the end of an edit, everybody else hears only that the GM changed something."""
        if audience is not None and self.only_for is None:
            self.emit(GmChangedSomething())
        self.only_for = _both(self.only_for, audience)

    def emit(self, event: Event, to: Audience = None) -> None:
        """Report what happened. An event that names a hidden piece goes only to those who can see it."""
        for audience in [ref.seen_by for ref in event.refs()] or [self.reacting_for]:
            to = _both(audience, to)
        self.told.append(Told(event=event, audience=_both(self.only_for, to)))

    def roll(self, purpose: str, sides: int = 6) -> int:
        """Roll one die that somebody playing in person would roll, and so may supply."""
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
        unasked = {seat: next(iter(q.choices)) for seat, q in questions.items() if len(q.choices) == 1}
        unasked = {seat: q.sensible for seat, q in questions.items() if not sees(seat, self.only_for)} | unasked
        real = {seat: question for seat, question in questions.items() if seat not in unasked}
        answers = self._replay.ask(real, len(self.told)) if real else {}
        for seat, answer in answers.items():
            if answer.by == "player":
                asked = answer.question
                said = Answered(seat=seat, topic=asked.topic, label=asked.choices[answer.choice])
                hidden = asked.subject.seen_by if asked.subject else None
                self.emit(said, to=(seat,) if asked.secret else hidden)
        return {seat: answers[seat].choice if seat in real else unasked[seat] for seat in questions}


def _both(one: Audience, other: Audience) -> Audience:
    return other if one is None else tuple(seat for seat in one if sees(seat, other))
