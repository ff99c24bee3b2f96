"""What `veilpost local` keeps from one run to the next."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from bot.local.resuming import resume_driver
from bot.local.script import read_script
from bot.settings import Settings

SCRIPTS = Path(__file__).parents[1] / "fixtures" / "faults"
START = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def run(tmp_path, painting):
    """Starts the table on the test's one database, this many days after its first start."""
    return lambda days=0: resume_driver(Settings(_env_file=None, db=tmp_path / "x.db"), START + timedelta(days=days), 1)


def lines_of(name, place):
    text = "\n".join(line.text for line in read_script(SCRIPTS / f"{name}.txt"))
    assert "in channel side" in text
    return text.replace("in channel side", place)


@pytest.mark.parametrize("place", ["in channel side", "in thread Ambush", "in server Club\nin thread Ambush"])
async def test_a_reminder_that_fell_due_between_runs_is_posted_and_the_game_goes_on(run, place):
    async with run() as driver:
        await driver.play(lines_of("local-reopened-game-stranded", place))
    async with run(days=2) as driver:
        (reminder,) = [post for post in (await driver.play("wait 2m")).posts if post.pinged]
        assert (reminder.place, list(reminder.pinged)) == (place.split()[-1], ["player2"])
        seen = await driver.play(f"{place}\nplayer2: /done everyone:true")
    assert [(post.place, post.only_for) for post in seen.posts] == [(place.split()[-1], None)]


async def test_buttons_outside_the_main_channel_work_in_the_next_run(run):
    async with run() as driver:
        await driver.play("in channel side\ngm: /game new game:freeform")
    async with run(days=1) as driver:
        assert "takes a seat" in (await driver.play("in channel side\nplayer1: click Join")).text


async def test_a_game_whose_channel_was_taken_for_lost_goes_on_when_somebody_posts_there(run, tmp_path):
    async with run() as driver:
        await driver.play(lines_of("local-reopened-game-stranded", "in channel side"))
    with closing(sqlite3.connect(tmp_path / "x.db")) as connection, connection:
        # The first release stored no places.
        connection.execute("UPDATE meta SET value = '{}' WHERE key = 'local_history'")
    async with run(days=2) as driver:
        await driver.play("wait 2m")
        assert await driver.bot.database.all("SELECT * FROM stranded")
        seen = await driver.play("in channel side\nplayer2: /done everyone:true")
        assert [(post.place, post.only_for) for post in seen.posts] == [("side", None)]
        assert [list(post.pinged) for post in (await driver.play("wait 25h")).posts if post.pinged] == [["player1"]]


@pytest.mark.parametrize("place", ["in table", "in channel side"])
async def test_the_stored_messages_keep_nothing_that_was_deleted(run, tmp_path, place):
    def files_with_the_secret():
        return [path.name for path in tmp_path.glob("x.db*") if path.is_file() and b"SECRETWORD" in path.read_bytes()]

    writing, _, deleting = lines_of("deleted-text-in-live-file", place).partition("player1: /me delete")
    async with run() as driver:
        await driver.play(f"{writing}player1: /roll dice:d6 SECRETWORD")
    assert files_with_the_secret()
    async with run() as driver:
        await driver.play(f"{place}\ngm: /campaign journal\nplayer1: /me delete{deleting}")
        assert not files_with_the_secret()
        await driver.play("gm: /roll dice:2d6")
    assert not files_with_the_secret()
    async with run() as driver:
        assert "2d6" in (await driver.play(f"{place}\ngm: click Roll again")).text
