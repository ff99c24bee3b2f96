"""A forecast in words."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil, sqrt
from typing import NamedTuple

from renderers.dice import describe_hint, line_kind, line_notation
from renderers.markdown import Markdown, clip, escape, plain
from renderers.text import wording
from rules.core.dice.checks import Verdict
from rules.core.dice.doubts import Doubt
from rules.core.dice.forecast import Forecast, LineOdds, Method
from rules.core.dice.hints import hints

_STEPS = 12
_LINES = 5
_HINTS = 3
_NAME = 80
_READABLE_DENOMINATOR = 100_000
_RARE = 0.001
_TRUTH = (("true", 1), ("false", 0))


class Chance(NamedTuple):
    percent: str
    fraction: str = ""


class Spread(NamedTuple):
    mean: str
    low: int
    high: int
    likeliest: list[int]
    peak: Chance


@dataclass(frozen=True)
class Summary:
    title: str
    comment: str
    rows: list[Markdown]
    method: Method
    trials: int
    error: float


def describe_odds(forecast: Forecast) -> Markdown:
    say, request = wording().say, forecast.request
    several = request.rolls > 1
    rows = [row for odds in forecast.lines[:_LINES] for row in _line_rows(odds, forecast, several)]
    if len(forecast.lines) > _LINES:
        rows.append(say("odds_more_rolls", len(forecast.lines) - _LINES))
    if several:
        rows.append(_totals_row("Together", forecast.totals, forecast))
    totals, _ = charted(forecast)
    verdicts_only = line_kind(request.lines[0]) in ("comparison", "opposed") and not forecast.lines[0].counts
    if (several or not verdicts_only) and len(totals) > 1:
        rows.append(say("odds_at_least", _steps(totals)))
    rows += [describe_hint(hint) for hint in hints(request) if hint.doubt is not Doubt.NO_DICE][:_HINTS]
    # Two standard errors at their widest, in percentage points.
    error = round(100 / sqrt(forecast.trials), 1) if forecast.trials else 0
    summary = Summary(title(forecast), clip(request.comment, _NAME), rows, forecast.method, forecast.trials, error)
    return say("odds_summary", summary)


def title(forecast: Forecast) -> str:
    lines = forecast.request.lines
    names = [f"{line.repeats}x " * (line.repeats > 1) + plain(line_notation(line)) for line in lines]
    return clip("; ".join(names), 2 * _NAME)


def charted(forecast: Forecast) -> tuple[dict[int, Fraction], str]:
    """The distribution that is most worth a chart, and what its numbers are."""
    first = forecast.lines[0]
    if forecast.request.rolls == 1 and first.counts:
        return first.counts, "dice"
    return forecast.totals, "hits" if all(line_kind(odds.line) == "hits" for odds in forecast.lines) else "total"


def at_least(totals: dict[int, Fraction]) -> dict[int, float]:
    """The chance of at least each total, summed from the top so that long odds keep their precision.

    Only the lowest total is certain.
    """
    falling = list(reversed(totals))
    sums = dict(zip(falling, accumulate(float(totals[total]) for total in falling), strict=True))
    return {total: min(max(sums[total], 1e-12), 1 - 1e-12) for total in totals} | {falling[-1]: 1.0}


def fine_percent(chance: float | Fraction) -> str:
    """A chance as a percentage: to a tenth of a point, but never rounded to a certainty that it is not."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{round(100 * float(chance), 1):g}%"


def _line_rows(odds: LineOdds, forecast: Forecast, named: bool) -> list[Markdown]:
    say, kind = wording().say, line_kind(odds.line)
    name = escape(clip(plain(line_notation(odds.line)), _NAME)) if named else ""
    if kind == "comparison":
        truth = [(word, _chance(odds.totals.get(total, Fraction()), forecast)) for word, total in _TRUTH]
        if not odds.counts:
            return [say("odds_of_verdicts", name, truth)]
        return [say("odds_of_verdicts", name or "As a total", truth), _totals_row("As a count", odds.counts, forecast)]
    if not odds.verdicts:
        return [_totals_row(name or ("Hits" if kind == "hits" else ""), odds.totals, forecast)]
    possible = (Verdict.WIN, Verdict.TIE, Verdict.LOSE) if kind == "opposed" else (Verdict.PASS, Verdict.FAIL)
    verdicts = [(verdict, _chance(odds.verdicts.get(verdict, Fraction()), forecast)) for verdict in possible]
    totals = [] if named or kind == "opposed" else [_totals_row("", odds.totals, forecast)]
    return [say("odds_of_verdicts", name, verdicts), *totals]


def _totals_row(name: str, totals: dict[int, Fraction], forecast: Forecast) -> Markdown:
    sampled = forecast.method is Method.ESTIMATE
    rough = {total: float(chance) for total, chance in totals.items()}
    highest = max(rough.values())
    likeliest = [total for total, chance in rough.items() if chance == highest]
    mean = sum(total * chance for total, chance in rough.items())
    spread = Spread(
        f"{round(mean, 2) + 0:.2f}".rstrip("0").rstrip("."),
        min(totals),
        max(totals),
        [] if sampled or len(likeliest) > 2 else likeliest,
        _chance(totals[likeliest[0]], forecast),
    )
    endless = forecast.method is Method.CUT_SHORT and rough[spread.high] < 1e-9 < rough[spread.low]
    return wording().say("odds_of_totals", name, spread, endless, sampled)


def _chance(chance: Fraction, forecast: Forecast) -> Chance:
    readable = forecast.method is not Method.ESTIMATE and 1 < chance.denominator <= _READABLE_DENOMINATOR
    return Chance(fine_percent(chance), str(chance) if readable else "")


def _steps(totals: dict[int, Fraction]) -> list[tuple[int, Chance]]:
    """The totals whose chances are listed: all if there are few, else evenly spaced ones from the likely range."""
    steps = list(at_least(totals).items())[1:]
    if len(steps) > 2 * _STEPS:
        likely = [step for step in steps if _RARE <= step[1] <= 1 - _RARE] or steps
        steps = likely[:: ceil(len(likely) / _STEPS)]
    return [(total, Chance(fine_percent(chance))) for total, chance in steps]
