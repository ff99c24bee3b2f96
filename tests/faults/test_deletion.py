"""What is deleted is gone from the database's files while the bot still runs, and from every later backup."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta
from random import Random
from time import monotonic

import pytest

from bot.hosting.backups import back_up
from bot.hosting.purge import purge_departed
from bot.service.people.erasure import Erasure
from bot.store.database import Database
from tests.support.inspection import session_of
from tests.support.messages import fail, hide_boards
from tests.support.round_trips import picture
from tests.support.traces import everything_stored, pictures_stored

FORGET = "player1: /me delete\nplayer1: click Delete my data"
MARK = re.compile(rb"zq[a-z]+", re.IGNORECASE)

ON_THEIR_OWN = """
player1: /macro save name:zqmacro dice:d6 zqdice
player1: /roll dice:d6 zqblind show:gm
player1: /table add name:zqtable
player1: submit rows:1 zqrow\\n2 Fog
player1: /scenario new name:zqscenario game:freeform briefing:zqbriefing
player1: /scenario map picture:{0}
player1: /roster create game:Ghost Legions start:paste name:zqroster
player1: submit {field}:zqunit: 6 foot\\nB: 6 foot\\nC: 6 foot
player1: /roster portrait figure:zqunit picture:{1}
player1: /roster workshop
player1: /roster create game:Ghost Front start:paste name:Unfinished
player1: submit {field}:zqdraft nonsense
player1: /roster create game:Ghost Front start:guided name:zqbuild
in channel alone
player1: /campaign new name:zqcampaign game:freeform
player1: /campaign pack add file:{pack} name:zqpack
player1: /game new game:freeform campaign:zqcampaign
player1: /game join
player1: /scenario load
player1: /gm place what:marker at:B2 name:zqmarker
in table
"""
WITH_OTHERS = """
gm: /campaign new name:Winter game:Ghost Star
player1: /campaign join campaign:Winter
player1: /campaign journal campaign:Winter write:zqjournal
gm: /game new game:freeform
player1: /game join
player2: /game join
gm: /game start
gm: /gm team add person:player1
player1: /gm place what:figure at:C3 name:Scout player:player1
player1: /gm picture figure:Scout file:{2}
player1: /say as:zqvoice text:zqspeech
player1: /roll dice:d6 zqcomment
player1: /gm narrate text:zqnarration
player1: /gm whisper player:player2 text:zqwhisper
player1: /gm notes add:zqnote
player1: /gm ruling add title:zqtitle text:zqruling
player1: /game flag reason:zqflag
player1: /gm uphold ruling:zqupheld
player1: /orders text:Scout: zqorder
player2: /say text:Still here
"""
PLANTED = {*re.findall(r"zq[a-z]+", ON_THEIR_OWN + WITH_OTHERS), "zqentry"}


@pytest.fixture(autouse=True)
def _no_boards(monkeypatch):
    hide_boards(monkeypatch)


def marks_in(driver):
    return {mark.decode().lower() for mark in MARK.findall(everything_stored(driver.bot.database.path))}


def traces(driver, tmp_path, wanted):
    """Those of these byte strings that are in the live files or in a backup made now."""
    back_up(driver.bot.database.path, copy := tmp_path / "copy.db")
    stored = (everything_stored(driver.bot.database.path) + everything_stored(copy)).lower()
    copy.unlink()
    return [each for each in wanted if each.lower() in stored]


async def plant(driver, tmp_path):
    """Returns all that was planted: each word, and a stretch of each picture."""
    pack = tmp_path / "pack.toml"
    pack.write_text('[[token]]\nname = "zqentry"\nprofile = { radius = 1, height = 1 }')
    pictures = [picture(tmp_path, Random(seed), 128) for seed in range(3)]
    await driver.play((ON_THEIR_OWN + WITH_OTHERS).format(*pictures, pack=pack, field="Roster"))
    planted = [*(word.encode() for word in PLANTED), *(data[-40:] for data in await pictures_stored(driver))]
    assert (len(planted), {*planted} - {*traces(driver, tmp_path, planted)}) == (len(PLANTED) + 3, set())
    return planted


async def test_deleted_text_in_live_file(script, driver):
    played = await script("deleted-text-in-live-file")
    assert "Your data is deleted" in played.after("click Delete").text
    assert b"SECRETWORD" not in everything_stored(driver.bot.database.path)


async def test_me_delete_leaves_nothing_that_any_command_stored(driver, tmp_path):
    planted = await plant(driver, tmp_path)
    given = (await driver.play("player1: /me export")).files[0].data.decode()
    assert [word for word in ("zqspeech", "zqnarration", "zqwhisper", "zqflag", "zqruling") if word not in given] == []
    assert "figures' names" in (await driver.play(FORGET)).text
    assert traces(driver, tmp_path, [*planted, b"player1", str(driver.user_id("player1")).encode()]) == []
    assert "deleted" in (await driver.play("player2: click Read whisper")).text
    assert "Still here" in (await driver.play("player2: /game log")).text
    assert "Winter" in (await driver.play("gm: /campaign list")).text


async def test_a_purge_leaves_nothing_of_the_server(driver, tmp_path):
    planted = await plant(driver, tmp_path)
    assert await purge_departed(driver.bot.database, (), driver.now(), timedelta(0)) == [driver.channel.guild.id]
    assert sorted(traces(driver, tmp_path, [*planted, b"Still here"])) == [b"zqdice", b"zqmacro"]


async def test_each_delete_command_leaves_nothing(driver, tmp_path):
    await plant(driver, tmp_path)
    await driver.play("in channel alone\nplayer1: /game end\nplayer1: click End\nin table")
    # A pack that a game has played by stays with that game.
    (unused := tmp_path / "unused.toml").write_text('[[token]]\nname = "zqspare"\nprofile = { radius = 1, height = 1 }')
    for lines, gone in {
        "/macro delete name:zqmacro": {"zqmacro", "zqdice"},
        "/table delete name:zqtable": {"zqtable", "zqrow"},
        "/gm notes delete:1": {"zqnote"},
        "/campaign journal campaign:Winter erase:1": {"zqjournal"},
        "/roster release roster:zqroster\n/roster delete roster:zqroster\nclick Delete it": {"zqroster", "zqunit"},
        f"/campaign pack add campaign:zqcampaign file:{unused} name:zqextra\n"
        "/campaign pack remove campaign:zqcampaign pack:zqextra": {"zqextra", "zqspare"},
        "/scenario new name:zqunused game:freeform\n/scenario delete name:zqunused": {"zqunused"},
        "/campaign new name:zqspring game:freeform\n/campaign delete campaign:zqspring\nclick Delete": {"zqspring"},
    }.items():
        await driver.play("\n".join(f"player1: {line}" for line in lines.splitlines()))
        assert not gone & marks_in(driver), lines


async def test_somebody_who_left_long_ago_or_is_owed_a_ping_is_forgotten(driver, tmp_path):
    await driver.play("gm: /game new game:freeform\nplayer2: /game join\nplayer3: /game join\ngm: /game start")
    await driver.play("gm: /gm seat player:player3 to:player1")
    fail(driver, "POST", "/channels/*/messages", 503, 0)
    await driver.attempt("gm: /gm whisper player:player1 text:Psst")
    await driver.attempt("gm: /gm seat player:player1 to:player4")
    own_id = str(driver.user_id("player1"))
    assert any(own_id in row[0] for row in await driver.bot.database.all("SELECT record FROM owed"))
    given = json.loads((await driver.play("player1: /me export")).files[0].data)
    assert [held["seat"] for held in given["games"][0]["seats_held"]] == ["p2"]
    await driver.play(FORGET)
    assert traces(driver, tmp_path, [own_id.encode(), b"player1", b"Psst"]) == [b"Psst"]


async def test_a_game_that_cannot_be_read_does_not_keep_their_words(driver, tmp_path):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\ngm: /game start\nplayer1: /say text:zqspeech")
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("UPDATE steps SET snapshot = x'00' WHERE snapshot IS NOT NULL")
    await driver.attempt("restart")
    await driver.play("player1: /me delete")
    assert "Your data is deleted" in (await driver.attempt("player1: click Delete my data")).text
    assert traces(driver, tmp_path, [b"zqspeech", b"player1"]) == []


async def test_their_speech_goes_from_an_imported_copy_too(driver, tmp_path):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\ngm: /game start\nplayer1: /say text:zqspeech")
    (tmp_path / "game.json").write_bytes((await driver.play("gm: /game export")).files[1].data)
    await driver.play(f"in channel annexe\ngm: /game import file:{tmp_path / 'game.json'}")
    assert "zqspeech" in (await driver.play("gm: /game log")).text
    await driver.play(FORGET)
    assert (traces(driver, tmp_path, [b"zqspeech"]), (await session_of(driver)).record.players) == ([], set())


async def fill(database, people):
    """Rows of many sizes, mixed together, so that deleting some moves others between pages."""
    rng = Random(0)
    rows = [(user := rng.randrange(people), f"zq{user}." + "y" * rng.choice((10, 100, 400, 1500))) for _ in range(3000)]
    async with database.transaction() as transaction:
        await transaction.run_many("INSERT INTO kept_rolls (user_id, blind, text) VALUES (?, 0, ?)", rows)


async def delete_rolls(database, user):
    async with database.transaction() as transaction:
        await transaction.run("DELETE FROM kept_rolls WHERE user_id = ?", (user,))
        transaction.scrub_on_commit()


@pytest.mark.parametrize("large", [False, True])
async def test_a_row_that_was_moved_between_pages_leaves_no_copy(driver, monkeypatch, large):
    database, marks = driver.bot.database, [f"zq{user}.".encode() for user in range(12)]
    monkeypatch.setattr("bot.store.scrubbing.SMALL_FILE_MB", 0 if large else 32)
    await fill(database, 20)
    for user in range(12):
        await delete_rolls(database, user)
    if large:
        assert 0 < sum(map(everything_stored(database.path).count, marks)) < 30  # Of about 1,800.
        await driver.wait("25h")
    assert sum(map(everything_stored(database.path).count, marks)) == 0


@pytest.mark.parametrize("how", ["/me delete", "purge"])
async def test_a_person_or_a_server_goes_at_once_from_a_file_of_any_size(driver, monkeypatch, how):
    database, marks = driver.bot.database, [f"zq{user}.".encode() for user in range(12)]
    monkeypatch.setattr("bot.store.scrubbing.SMALL_FILE_MB", 0)
    await driver.play("gm: /game new game:freeform")
    await fill(database, 20)
    for user in range(12):
        await delete_rolls(database, user)
    assert any(map(everything_stored(database.path).count, marks))
    await (purge_departed(database, (), driver.now(), timedelta(0)) if how == "purge" else driver.play(FORGET))
    assert not any(map(everything_stored(database.path).count, marks))


async def test_repeated_deletions_cannot_keep_the_database_rebuilding(driver, monkeypatch):
    """By the clock given here, each rebuild takes 0.4 s."""
    statements = []
    driver.bot.database._writer.set_trace_callback(statements.append)
    monkeypatch.setattr("bot.store.scrubbing.perf_counter", lambda: 0.4 * statements.count("VACUUM"))
    for _ in range(6):
        await driver.play("player2: /macro save name:zqmacro dice:d6\nplayer2: /macro delete name:zqmacro")
        assert not marks_in(driver)
    assert statements.count("VACUUM") == 3
    monkeypatch.setattr("bot.store.scrubbing.monotonic", lambda: monotonic() + 60)
    await driver.wait("6m")
    assert statements.count("VACUUM") == 4
    for _ in range(15):
        await driver.bot.service(Erasure).erase(driver.user_id("player1"))
    assert 10 < statements.count("VACUUM") < 19


async def test_an_upgrade_clears_what_the_first_release_left_in_free_pages(tmp_path):
    path = tmp_path / "veilpost.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        old.executescript("CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL); PRAGMA user_version = 1")
        old.execute("PRAGMA secure_delete = FAST")
        old.execute("INSERT INTO meta VALUES ('gone', ?)", ("zqold " * 5000,))
        old.execute("DELETE FROM meta")
    assert b"zqold" in path.read_bytes()
    database = await Database.open(path)
    stored = everything_stored(path)
    await database.close()
    (copy,) = tmp_path.glob("*.before-*")
    assert (b"zqold" in stored, copy.stat().st_mode & 0o777) == (False, 0o600)
