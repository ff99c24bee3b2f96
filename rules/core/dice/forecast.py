"""The odds of a whole request: counted exactly where that is affordable, and otherwise sampled."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

from rules.core.dice.checks import Against, Count, Verdict, other_reading
from rules.core.dice.odds import chances, scored_weights, total_weights
from rules.core.dice.request import Line, Request
from rules.core.dice.results import roll_request
from rules.core.dice.source import DiceSource
from rules.core.dice.syntax import Dice
from rules.core.dice.weights import TooLargeForExactOdds, Weights, Work, mapped, summed
from rules.core.model.refusals import Refusal

K = TypeVar("K", int, Verdict)

MAX_TRIALS = 20_000
MIN_TRIALS = 200
_SAMPLING_STEPS = 1_500_000
_STEPS_PER_ROLL = 20
_STEPS_PER_RETHROW = 8
_MAX_TOTAL = 10**15


class TooLargeForOdds(Refusal):
    pass


class Method(StrEnum):
    EXACT = "exact"
    CUT_SHORT = "cut-short"
    """Exact, but for runs of explosions less likely than one in a trillion."""
    ESTIMATE = "estimate"


@dataclass(frozen=True)
class LineOdds:
    """The odds for one roll of a line. `counts` is filled where a comparison might have been meant to count dice."""

    line: Line
    totals: dict[int, Fraction]
    verdicts: dict[Verdict, Fraction] = field(default_factory=dict)
    counts: dict[int, Fraction] = field(default_factory=dict)


@dataclass(frozen=True)
class Forecast:
    """The odds of a request. `totals` holds the chance of each total that `roll_request` can give, in rising order."""

    request: Request
    totals: dict[int, Fraction]
    lines: tuple[LineOdds, ...]
    method: Method
    trials: int = 0


def forecast(request: Request, source: DiceSource) -> Forecast:
    """Work out the odds of a request.

    Bounded in time and memory, but slow enough to need a thread. `source` is used only for an estimate.
    """
    try:
        found = _exact(request)
    except TooLargeForExactOdds:
        found = None  # Sampling starts outside the handler, which would keep the abandoned weights alive.
    found = found or _estimate(request, source)
    spreads = [found.totals, *(odds.totals for odds in found.lines)]
    if any(abs(total) > _MAX_TOTAL for totals in spreads for total in totals):
        raise TooLargeForOdds
    return found


def _exact(request: Request) -> Forecast:
    work = Work()
    weights = [_line_weights(line, work) for line in request.lines]
    lines = tuple(_line_odds(line, totals, work) for line, totals in zip(request.lines, weights, strict=True))
    totals = lines[0].totals
    if request.rolls > 1:
        rolls = (one for line, one in zip(request.lines, weights, strict=True) for _ in range(line.repeats))
        totals = chances(mapped(summed((dict(one.items()) for one in rolls), work), int, work), work)
    return Forecast(request, totals, lines, Method.CUT_SHORT if work.cut_short else Method.EXACT)


def _line_weights(line: Line, work: Work) -> Weights[int]:
    return _count_weights(line.check, work) if isinstance(line.check, Count) else total_weights(line.expression, work)


def _count_weights(count: Count, work: Work) -> Weights[int]:
    scores = summed((scored_weights(group, count.score, work) for group in count.groups), work)
    return mapped(scores, lambda score: int(score) + count.extra, work)


def _line_odds(line: Line, totals: Weights[int], work: Work) -> LineOdds:
    if isinstance(line.check, Against):
        return LineOdds(line, chances(totals, work), verdicts=_verdicts(line.check, totals, work))
    count = None if line.check else other_reading(line.expression)
    return LineOdds(line, chances(totals, work), counts=chances(_count_weights(count, work), work) if count else {})


def _verdicts(against: Against, ours: Weights[int], work: Work) -> dict[Verdict, Fraction]:
    theirs = total_weights(against.expression, work)
    totals = sorted(ours.keys() | theirs.keys())
    work.spend(8 * len(totals))
    at_most = accumulate(theirs.get(total, 0) for total in totals)
    level = sum(weight * theirs.get(total, 0) for total, weight in ours.items())
    reached = sum(ours.get(total, 0) * weight for total, weight in zip(totals, at_most, strict=True))
    whole = sum(ours.values()) * sum(theirs.values())
    verdicts: Counter[Verdict] = Counter()
    for margin, weight in ((1, reached - level), (0, level), (-1, whole - reached)):
        verdicts[against.verdict(margin)] += weight
    return _shares(+verdicts)


def _estimate(request: Request, source: DiceSource) -> Forecast:
    totals: Counter[int] = Counter()
    tallies = {id(line): _Tally() for line in request.lines}
    per_die = 1 + max((_selectors(group) for line in request.lines for group in line.groups), default=0)
    overhead = sum(line.repeats * (_STEPS_PER_ROLL + len(line.typed_dice + line.typed_check)) for line in request.lines)
    first_throws = sum(line.repeats * group.count for line in request.lines for group in line.groups)
    steps = trials = 0
    while steps < _SAMPLING_STEPS and trials < MAX_TRIALS:
        result = roll_request(request, source)
        totals[result.total] += 1
        for outcome in result.outcomes:
            tally = tallies[id(outcome.line)]
            tally.totals[outcome.total] += 1
            if verdict := outcome.verdict:
                tally.verdicts[verdict] += 1
            elif outcome.counted is not None and not outcome.line.check:
                tally.counts[outcome.hits] += 1
        trials += 1
        steps += overhead + per_die * result.thrown + _STEPS_PER_RETHROW * (result.thrown - first_throws)
    if trials < MIN_TRIALS:
        raise TooLargeForOdds
    lines = tuple(
        LineOdds(line, _shares(tally.totals), _shares(tally.verdicts), _shares(tally.counts))
        for line, tally in zip(request.lines, tallies.values(), strict=True)
    )
    return Forecast(request, _shares(totals), lines, Method.ESTIMATE, trials)


@dataclass
class _Tally:
    totals: Counter[int] = field(default_factory=Counter)
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    counts: Counter[int] = field(default_factory=Counter)


def _selectors(dice: Dice) -> int:
    return sum(len(modifier.selectors) for modifier in dice.modifiers)


def _shares(tally: Counter[K]) -> dict[K, Fraction]:
    whole = tally.total()
    return {key: Fraction(tally[key], whole) for key in sorted(tally)}
