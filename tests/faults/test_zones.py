import sqlite3
from contextlib import closing

import pytest

from bot.model.people import Preferences, QuietHours
from bot.store.database import Database, migrations
from bot.store.people import load_preferences


async def test_est_is_new_yorks_time_in_summer(script):
    played = await script("zone-est-in-summer")
    for player in ("player1", "player2"):
        assert "America/New_York, where it is 20:00" in played.after(f"{player}: /me pings").text


async def test_abbreviations_and_cities_are_found(script):
    played = await script("zone-names")
    found = {"CEST": "Europe/Berlin", "PST": "America/Los_Angeles", "Mumbai": "Asia/Kolkata"}
    for typed, zone in (found | {"Seattle": "America/Los_Angeles"}).items():
        assert f"Time zone: {zone}," in played.after(typed).text
    assert played.after("IST").buttons[0] == "India · 05:30"


async def test_offsets_are_shown_as_they_were_meant(script):
    played = await script("zone-offsets")
    assert "UTC-5, where it is 19:00" in played.after("zone:-5").text
    assert "UTC+5:30, where it is 05:30" in played.after("5:30").text


async def test_a_tap_answers_which_zone_and_keeps_the_quiet_hours(driver):
    assert (await driver.play("player1: /me hours zone:Portland quiet:from 11pm until 6:30am")).private
    assert "Time zone: not set\nQuiet hours: none" in (await driver.play("player1: /me hours")).text
    seen = await driver.play("restart\nplayer1: click Portland, Maine")
    assert "America/New_York, where it is 19:00\nQuiet hours: 23:00 to 06:30" in seen.text
    assert not seen.buttons


async def test_bad_quiet_hours_are_refused_before_the_question(driver):
    seen = await driver.play("player1: /me hours zone:Portland quiet:nights")
    assert ("as quiet hours" in seen.text, seen.buttons) == (True, [])


async def test_the_smaller_namesake_is_a_tap_away(driver):
    assert "I took London, England" in (await driver.play("player1: /me hours zone:London quiet:23-7")).text
    seen = await driver.play("player1: click London, Ontario")
    assert "America/Toronto, where it is 19:00\nQuiet hours: 23:00 to 07:00" in seen.text


@pytest.mark.parametrize("typed", ["birm", "IST", "+5:30", "europe/l", "Georgia"])
async def test_a_label_sets_its_own_zone_even_when_its_time_has_passed(driver, typed):
    listed = (await driver.play(f"player1: complete /me hours zone:{typed}")).choices[:3]
    assert listed
    await driver.play("wait 7m")
    for choice in listed:
        assert f"Time zone: {choice.value}," in (await driver.play(f"player1: /me hours zone:{choice.name}")).text


async def test_stored_abbreviations_gain_their_summer_time(tmp_path):
    became = {"EST": "America/New_York", "MST": "America/Denver", "GMT": "Europe/London"}
    became |= {zone: zone for zone in ("Etc/GMT+5", "CET", "UTC", "Asia/Tokyo", None)}
    (number,) = [number for number, sql in migrations().items() if "'$.zone'" in sql]
    own = Preferences(quiet=QuietHours(start=1380, end=420), rosters={"a": 3}, silent=True, away_until=1.5)
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("\n".join(sql for each, sql in migrations().items() if each < number))
        records = [own.model_copy(update={"zone": zone}).model_dump_json() for zone in became]
        old.executemany("INSERT INTO people VALUES (?, ?)", enumerate(records))
        old.executescript(f"PRAGMA user_version = {number - 1}")
    database = await Database.open(tmp_path / "old.db")
    opened = [await load_preferences(database, user_id) for user_id in range(len(became))]
    await database.close()
    assert opened == [own.model_copy(update={"zone": zone}) for zone in became.values()]
