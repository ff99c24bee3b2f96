"""Rolls a whole request and judges each roll against its check."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.dice.checks import Against, Count, Verdict, other_reading
from rules.core.dice.doubts import Doubt
from rules.core.dice.faces import GivenFacesRoller
from rules.core.dice.request import Line, Request
from rules.core.dice.rolling import Rolled, RolledDie, Roller
from rules.core.dice.source import DiceSource


@dataclass(slots=True)
class Outcome:
    """One roll of one line. `counted` holds the dice that hit, if the line counts dice or might have been meant to."""

    line: Line
    rolled: Rolled
    rival: Rolled | None = None
    counted: Sequence[RolledDie | Rolled] | None = None
    hits: int = 0
    """What the dice scored, less any failures."""
    botches: int = 0

    @property
    def total(self) -> int:
        """The hits, if that is what was asked for; otherwise what the dice came to, whatever they were up against."""
        return self.hits if isinstance(self.line.check, Count) else self.rolled.total

    @property
    def margin(self) -> int | None:
        return self.rolled.total - self.rival.total if self.rival else None

    @property
    def verdict(self) -> Verdict | None:
        check = self.line.check
        return check.verdict(self.margin or 0) if isinstance(check, Against) else None


@dataclass(slots=True)
class Result:
    request: Request
    outcomes: Sequence[Outcome]
    thrown: int
    given: bool = False
    """The faces came from the player's own dice."""
    supplied: int = 0
    """How many re-rolls were made for them."""

    @property
    def total(self) -> int:
        return sum(outcome.total for outcome in self.outcomes)


def roll_request(request: Request, source: DiceSource, faces: Sequence[int] = ()) -> Result:
    """Roll a request.

    With `faces`, there must be exactly one for each die. But `reroll 1s` after them asks `source` to do it.
    """
    asked = faces and any(hint.doubt is Doubt.REROLLS_ONCE for hint in request.noted)
    roller = GivenFacesRoller(faces, source if asked else None) if faces else Roller(source)
    outcomes = [_outcome(line, roller) for line in request.lines for _ in range(line.repeats)]
    if not isinstance(roller, GivenFacesRoller):
        return Result(request, outcomes, roller.thrown)
    roller.finish()
    return Result(request, outcomes, roller.thrown, given=True, supplied=roller.supplied)


def _outcome(line: Line, roller: Roller) -> Outcome:
    rolled = roller.roll(line.expression)
    if isinstance(line.check, Against):
        return Outcome(line, rolled, rival=roller.roll(line.check.expression))
    if count := line.check or other_reading(line.expression):
        scored = [(one, count.score(one.value)) for one in _pooled(rolled, count)]
        botches = 0 if count.botch is None else sum(one.value + count.bonus <= count.botch for one, _ in scored)
        hits = count.extra + sum(score for _, score in scored)
        return Outcome(line, rolled, None, [one for one, score in scored if score > 0], hits, botches)
    return Outcome(line, rolled)


def _pooled(rolled: Rolled, count: Count) -> Iterator[RolledDie | Rolled]:
    if any(rolled.expression is group for group in count.groups):
        members: Sequence[RolledDie | Rolled] = rolled.dice or rolled.parts
        yield from (member for member in members if member.kept)
    else:
        for part in rolled.parts:
            yield from _pooled(part, count)
