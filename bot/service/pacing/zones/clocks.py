"""A zone as it is stored: an IANA name, or a fixed offset such as `UTC+5:30`."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

_FIXED = re.compile(r"UTC(?:([-+])(\d+)(?::(\d\d))?)?")
_ETC = re.compile(r"(?:Etc/)?(?:GMT([-+]?\d+)?|UTC|UCT|Universal|Zulu|Greenwich)")
_DAY = 86_400
_DAYS_COMPARED = 366


def fixed_zone(minutes_east: int) -> str:
    hours, minutes = divmod(abs(minutes_east), 60)
    sign = "-" if minutes_east < 0 else "+"
    return f"UTC{sign}{hours}" + (f":{minutes:02}" if minutes else "") if minutes_east else "UTC"


def zone_name(zone: str) -> str:
    """A zone's name as people write it. IANA's `Etc/GMT+5` counts the other way round, and is `UTC-5`."""
    found = _ETC.fullmatch(zone)
    return fixed_zone(-60 * int(found[1] or 0)) if found else zone


def is_fixed(zone: str) -> bool:
    return _FIXED.fullmatch(zone_name(zone)) is not None


def zone_info(zone: str) -> tzinfo:
    if not (found := _FIXED.fullmatch(zone)):
        return ZoneInfo(zone)
    offset = timedelta(hours=int(found[2] or 0), minutes=int(found[3] or 0))
    return timezone(-offset if found[1] == "-" else offset)


def wall_clock(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, zone_info(zone)):%H:%M}"


def coming_offsets(zone: str, now: float) -> tuple[tuple[int, int], ...]:
    """Each offset of the coming year in minutes, and its first day. Zones that agree in these keep the same time."""
    return _offsets_from(zone, int(now // _DAY))


@lru_cache(maxsize=512)
def _offsets_from(zone: str, today: int) -> tuple[tuple[int, int], ...]:
    info = zone_info(zone)
    changes: list[tuple[int, int]] = []
    for day in range(today, today + _DAYS_COMPARED):
        offset = datetime.fromtimestamp(day * _DAY + _DAY // 2, info).utcoffset() or timedelta()
        if (minutes := int(offset.total_seconds()) // 60) != (changes[-1][0] if changes else None):
            changes.append((minutes, day))
    return tuple(changes)
