import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting.inspection import stored_facts
from bot.hosting.lock import claim
from bot.settings import load_settings
from bot.store.database import Database
from tests.support.loopback import TOKEN
from tests.support.payloads import APPLICATION

DATABASE = Path("veilpost.db")


@pytest.fixture(autouse=True)
def _never_connect(monkeypatch):
    monkeypatch.setattr("bot.cli.run.serve", lambda *_: pytest.fail("It went on to connect"))


def execute(script):
    with closing(sqlite3.connect(DATABASE)) as connection:
        connection.executescript(script)


def make_database():
    async def make():
        await (await Database.open(DATABASE)).close()

    asyncio.run(make())


def test_run_without_a_usable_token_says_so_and_makes_nothing(veilpost, monkeypatch, tmp_path):
    assert "DISCORD_TOKEN is not set" in veilpost("run").complaint
    monkeypatch.setenv("DISCORD_TOKEN", "two\nlines")
    assert "does not look like" in veilpost("run").complaint
    assert not list(tmp_path.iterdir())


def test_a_second_process_is_refused(veilpost, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    with claim(DATABASE):
        assert "Another Veilpost process" in veilpost("run").complaint


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda: DATABASE.write_text("a shopping list, long enough to be read"), "not a database"),
        (lambda: execute("CREATE TABLE recipes (name)"), "another program"),
        (lambda: execute("PRAGMA user_version = 999"), "newer Veilpost"),
    ],
)
def test_a_file_that_is_not_our_database_is_refused_and_left_alone(veilpost, monkeypatch, spoil, cause):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    spoil()
    before = DATABASE.read_bytes()
    for command in (["run"], ["doctor"], ["backup", "copy.db"]):
        assert cause in veilpost(*command).complaint
    assert DATABASE.read_bytes() == before


def test_doctor_prints_the_invite_and_never_the_token(veilpost, monkeypatch):
    assert "DISCORD_TOKEN is not set" in veilpost("doctor").complaint
    monkeypatch.setenv("DISCORD_TOKEN", "a-client-secret")
    assert "does not look like" in veilpost("doctor").complaint
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    make_database()
    invite, database, *_ = veilpost("doctor", "--json").json
    assert f"client_id={APPLICATION}&scope=bot+applications.commands&permissions=2252109051448320" in invite["detail"]
    assert "is sound" in database["detail"]
    assert TOKEN not in veilpost("doctor").out


def test_backup_and_restore(veilpost):
    assert "no database at veilpost.db" in veilpost("backup", "copy.db").complaint
    make_database()
    execute("INSERT INTO meta VALUES ('turn', '1')")
    assert veilpost("backup", "copy.db").status == 0
    execute("UPDATE meta SET value = '2'")
    for taken in ("copy.db", DATABASE):
        assert "already something" in veilpost("backup", taken).complaint
    restored = veilpost("restore", "copy.db").out
    assert ("veilpost.db.replaced-" in restored, "after 7 days" in restored) == (True, True)
    assert stored_facts(DATABASE) == {"turn": "1"}


def test_a_dot_env_file_reads_as_people_save_it(veilpost):
    Path(".env").write_bytes(
        b'\xef\xbb\xbfDISCORD_TOKEN = "Bot a.b.c "\r\nVEILPOST_SHARDS=\r\nVEILPOST_DB=~/g.db\r\nX=1'
    )
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "a.b.c"
    assert (settings.shards, settings.db) == (None, Path.home() / "g.db")
    Path(".env").write_text("VEILPOST_SHARDS=many")
    assert "VEILPOST_SHARDS cannot be used" in veilpost("doctor").complaint
    Path(".env").write_text("DISCORD_TOKEN=a.b.c", encoding="utf-16")
    assert "UTF-8" in veilpost("doctor").complaint


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_an_old_sqlite_is_named_before_anything_is_made(veilpost, monkeypatch, command):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    assert "3.37 is needed" in veilpost(command).complaint
    assert not DATABASE.exists()
