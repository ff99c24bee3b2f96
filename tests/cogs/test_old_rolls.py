"""Macros and buttons from before Dice Maiden's notation was read roll as they did then."""

import sqlite3
from contextlib import closing
from datetime import datetime
from random import Random
from types import SimpleNamespace

import pytest

from bot.service.common.services import Services
from bot.service.rolls import roll_buttons
from bot.service.rolls.macros import MacroService
from bot.store.database import Database, migrations
from rules.core.dice.old_rolls import upgraded


@pytest.mark.parametrize(
    ("saved", "now"),
    [
        ("4d6k3", "4d6k=3"),
        ("6d6 K5k6 + 2 [k3] keep k3", "6d6K=5k=6 + 2 [k3] keep k3"),
        ("(d6,d8)k1", "(d6,d8)k=1"),
        ("3d6 e6", "3d6e6"),
        ("8d6 d4 fire", "8d6; d4 fire"),
        ("10d6 4+ d6", "10d6 4+; d6"),
        ("-d20+3; 2x +d%", "-1d20+3; 2x +1d%"),
        ("d20+5 vs 14 ac15, d8 fire", "d20+5 vs 14 # ac15; d8 fire"),
        ("10d6 3+ reroll 1s", "10d6 3+ # reroll 1s"),
        ("5 luck", "5 # luck"),
        ("d20+5 attack; 4d6kh3 # d1, 2d6k1", "d20+5 attack; 4d6kh3 # d1, 2d6k1"),
    ],
)
def test_an_old_roll_is_respelt_and_a_new_one_is_not(saved, now):
    assert (upgraded(saved, 1), upgraded(saved, 2)) == (now, saved)


async def test_a_macro_saved_before_the_migration_keeps_its_meaning(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("".join(script for number, script in migrations().items() if number < 16))
        old.executescript("INSERT INTO macros VALUES (7, 'threes', 'Threes', '4d6k3'); PRAGMA user_version = 15")
    services = Services(datetime.now, Random(0))
    services.database = database = await Database.open(tmp_path / "old.db")
    try:
        macros = MacroService(services, 7)
        await macros.save("Stats", "4d6k3")
        assert await macros.all() == {"Stats": "4d6k3", "Threes": "4d6k=3"}
        assert await macros.save("threes", "3d6k2") == "4d6k=3"
        assert await macros.delete("threes") == ("threes", "3d6k2")
    finally:
        await database.close()


@pytest.mark.parametrize("comment", ["", " " + "far too long for a button " * 9])
async def test_a_button_rolls_in_the_notation_that_it_was_posted_in(driver, monkeypatch, comment):
    assert "4d1kh3" in (await driver.play(f"player1: /roll dice:4d1k3{comment}\nplayer2: click Roll again")).text
    with monkeypatch.context() as first_release:
        first_release.setattr(roll_buttons, "FORMAT", SimpleNamespace(current=""))
        await driver.play(f"player1: /roll dice:4d1k3{comment}")
    for _ in range(2):
        assert "4d1k=3" in (await driver.play("player2: click Roll again")).text
