"""A person's quiet hours: when they fall, and reading them from what is typed."""

import heapq
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, time, timedelta
from itertools import count

from bot.model.people import Preferences, QuietHours
from bot.service.pacing.zones.clocks import zone_info
from rules.core.model.names import MAX_NAME
from rules.core.model.refusals import Refusal

HOUR = 3600
DAY = 24 * HOUR
MOST_QUIET_HOURS = 16

_MINUTES_IN_A_DAY = 24 * 60
_TIME = r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(am|pm)?"
_SPAN = re.compile(rf"(?:from\s+)?{_TIME}\s*(?:[-–—]|to|until|till)\s*{_TIME}")


class UnreadableHours(Refusal):
    text: str


class TooQuiet(Refusal):
    hours: float
    most: int


class ZoneNeeded(Refusal):
    pass


def quiet_until(preferences: Preferences, now: float) -> float | None:
    """When the quiet hours that `now` falls in will end. None outside them."""
    start, end = next(_quiet_periods(preferences, now), (None, None))
    return end if start is not None and start <= now else None


def after_waking(
    preferences: Preferences, start: float, seconds: float, outages: Iterable[tuple[float, float]] = ()
) -> float:
    """When so many seconds will have passed since `start`, counting neither quiet hours nor outages."""
    for hush, wake in heapq.merge(_quiet_periods(preferences, start), outages):
        if start + seconds <= hush:
            break
        seconds -= max(0, hush - start)
        start = max(start, wake)
    return start + seconds


def _quiet_periods(preferences: Preferences, after: float) -> Iterator[tuple[float, float]]:
    """Every quiet period that ends after a moment.

    They follow the wall clock, so one may be an hour longer or shorter.
    """
    quiet = preferences.quiet
    if quiet is None:
        return
    zone = zone_info(preferences.zone) if preferences.zone else UTC
    midnight = datetime.combine(datetime.fromtimestamp(after, zone).date(), time(), zone)
    for day in count(-1):
        start = midnight + timedelta(days=day, minutes=quiet.start)
        end = start + timedelta(minutes=(quiet.end - quiet.start) % _MINUTES_IN_A_DAY)
        if end.timestamp() > after:
            yield start.timestamp(), end.timestamp()


def read_quiet_hours(text: str) -> QuietHours | None:
    """Quiet hours from text such as `22-7`, `22:30 to 06:45` or `11pm-7am`. `off` is None."""
    typed = text.strip().lower()
    if typed in {"off", "none", "no", "never"}:
        return None
    found = _SPAN.fullmatch(typed)
    start, end = (_minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])) if found else (None, None)
    if start is None or end is None or start == end:
        raise UnreadableHours(text[:MAX_NAME])
    if (hours := (end - start) % _MINUTES_IN_A_DAY / 60) > MOST_QUIET_HOURS:
        raise TooQuiet(hours, MOST_QUIET_HOURS)
    return QuietHours(start=start, end=end)


def write_quiet_hours(quiet: QuietHours | None) -> str:
    return "-".join(f"{at // 60}:{at % 60:02}" for at in (quiet.start, quiet.end)) if quiet else "off"


def _minutes(hour: str, minute: str | None, half: str | None) -> int | None:
    if int(hour) > (12 if half else 24):
        return None
    hours = int(hour) % 12 + (12 if half == "pm" else 0) if half else int(hour) % 24
    return hours * 60 + int(minute or 0)
