from datetime import datetime

import pytest

from bot.model.people import Preferences, QuietHours
from bot.service.pacing import quiet_hours


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def sleeper(zone, quiet="23-7"):
    return Preferences(zone=zone, quiet=quiet_hours.read_quiet_hours(quiet))


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("22-7", 1320, 420),
        (" 22:30 – 06:45 ", 1350, 405),
        ("11PM to 6:30am", 1380, 390),
        ("from 2300 until 0700", 1380, 420),
        ("12am-12pm", 0, 720),
        ("24-8.15", 0, 495),
        ("9-17", 540, 1020),
    ],
)
def test_quiet_hours_read_as_people_type_them(typed, start, end):
    assert quiet_hours.read_quiet_hours(typed) == QuietHours(start=start, end=end)
    assert quiet_hours.read_quiet_hours(
        quiet_hours.write_quiet_hours(quiet_hours.read_quiet_hours(typed))
    ) == QuietHours(start=start, end=end)


@pytest.mark.parametrize("typed", ["night", "25-7", "13pm-7am", "7-7", "22:75-7", "22"])
def test_unreadable_quiet_hours_are_refused(typed):
    with pytest.raises(quiet_hours.UnreadableHours):
        quiet_hours.read_quiet_hours(typed)


def test_eleven_to_seven_is_not_guessed_to_mean_the_evening():
    with pytest.raises(quiet_hours.TooQuiet):
        quiet_hours.read_quiet_hours("11-7")


@pytest.mark.parametrize(
    ("start", "waking_hours", "end"),
    [
        ("2026-01-10T12:00-05:00", 5, "2026-01-10T17:00-05:00"),
        ("2026-01-10T22:00-05:00", 3, "2026-01-11T09:00-05:00"),
        ("2026-01-10T03:00-05:00", 1, "2026-01-10T08:00-05:00"),
        ("2026-01-10T07:00-05:00", 48, "2026-01-12T23:00-05:00"),
        ("2026-03-07T22:00-05:00", 3, "2026-03-08T09:00-04:00"),
        ("2026-10-31T22:00-04:00", 3, "2026-11-01T09:00-05:00"),
    ],
)
def test_only_waking_hours_count_even_when_the_clocks_change(start, waking_hours, end):
    assert quiet_hours.after_waking(sleeper("America/New_York"), moment(start), waking_hours * 3600) == moment(end)


def test_quiet_hours_include_their_start_and_not_their_end():
    tokyo = sleeper("Asia/Tokyo")
    assert quiet_hours.quiet_until(tokyo, moment("2026-01-10T23:00+09:00")) == moment("2026-01-11T07:00+09:00")
    assert quiet_hours.quiet_until(tokyo, moment("2026-01-11T07:00+09:00")) is None


def test_quiet_hours_follow_a_half_hour_offset():
    assert quiet_hours.quiet_until(sleeper("UTC-3:30"), moment("2026-07-11T02:30Z")) == moment("2026-07-11T10:30Z")
