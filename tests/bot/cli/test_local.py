import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting.command_sync import SYNCED_TREE
from bot.hosting.inspection import stored_facts
from tests.support import probe

TRANSCRIPT = f"""\
> player1: /buttons labels:Scan,Hit private:true
  Veilpost in #table (only player1 sees):
    Pick
    [Scan] [Hit]

> player1: click Hit
  Veilpost in #table (only player1 sees, edited):
    player1 pressed Hit
    [Scan] [Hit]

> player2: /ping how:reply
  Veilpost in #table (everyone sees, pings player2):
    @player2

> gm: /picture alt:The board
  Veilpost in #table (everyone sees):
    File: {Path("out/006-board.png")} (The board)

> gm: complete /echo text:a
  Choices:
    a0  -> 0
    a1  -> 1

"""


@pytest.fixture
def play(veilpost, monkeypatch):
    monkeypatch.setattr("bot.client.discover_cogs", lambda: [probe.setup])

    def play(script, *options, encoding="utf-8"):
        Path("script.txt").write_bytes(script.encode(encoding))
        return veilpost("local", "--script", "script.txt", "--out", "out", *options)

    return play


def test_a_script_prints_what_each_seat_sees_and_saves_pictures(play):
    ran = play(
        """# A comment, then a blank line.

        player1: /buttons labels:Scan,Hit private:true
        player1: click Hit
        player2: /ping how:reply
        gm: /picture alt:The board
        gm: complete /echo text:a
        """
    )
    assert (ran.status, ran.err) == (0, "")
    assert ran.out == TRANSCRIPT
    assert Path("out/006-board.png").read_bytes() == b"xxxx"


def test_an_edit_that_leaves_the_words_alone_does_not_repeat_them(play):
    out = play("gm: /buttons labels:Go\ngm: click Go\ngm: click Go").out
    assert (out.count("gm pressed Go"), out.count("(As before.)")) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_however_it_was_saved(play, encoding):
    assert "    café\n" in play("wait 1s\r\nGM : /echo text:café \r\n", encoding=encoding).out


def test_a_bad_line_is_named_and_bad_grammar_plays_nothing(play):
    ran = play("gm: /count\nwait ages")
    assert ran.complaint.startswith("script.txt, line 2: Give a time")
    assert not ran.out
    assert play("gm: /count\n\ngm: click Go").complaint.startswith("script.txt, line 3: No button")


def test_an_error_in_the_bot_exits_1_after_playing_on(play):
    ran = play("gm: /fail how:raise\ngm: /echo text:still here")
    assert ran.status == 1
    assert "went wrong at line 1" in ran.err
    assert "    still here" in ran.out


def test_without_a_database_each_run_is_fresh_and_a_seed_repeats_it(play):
    first, again, other = (play("gm: /count", "--seed", seed).out for seed in (7, 7, 8))
    assert "count 1 " in other
    assert first == again != other
    assert not list(Path().glob("*.db*"))


def test_with_a_database_games_places_buttons_and_time_carry_over(play, monkeypatch):
    monkeypatch.setenv("VEILPOST_DB", "games/mine.db")
    first = play("gm: /count\ngm: /buttons labels:Go\ngm: /picture alt:x\nwait 400d\nin thread A\ngm: /where")
    clock = fact("local_clock")
    second = play("gm: /count\ngm: click Go\nin thread B\nin thread A\ngm: /where")
    assert "count 2 " in second.out
    assert "gm pressed Go" in second.out
    assert first.out.rpartition(">")[2] == second.out.rpartition(">")[2]
    assert fact("local_clock") > clock


def test_a_database_that_has_gone_live_is_refused(play, monkeypatch):
    monkeypatch.setenv("VEILPOST_DB", "games/mine.db")
    play("")
    with closing(sqlite3.connect("games/mine.db")) as connection, connection:
        connection.execute("INSERT INTO meta VALUES (?, '')", (SYNCED_TREE,))
    assert "real Discord" in play("gm: /count").complaint


def test_without_the_simulator_it_prints_the_install_command(veilpost, monkeypatch):
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    requirements = " ".join(f'"{each}"' for each in project["optional-dependencies"]["local"])
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    assert veilpost("local").complaint.endswith(f"-m pip install {requirements}")


def fact(key):
    return stored_facts(Path("games/mine.db"))[key]
