"""One post cannot hold up the bot: wherever the rules run away, the work is abandoned and somebody is told."""

import asyncio
import threading
import time
from collections import Counter

import pytest

from bot import budget
from bot.client import Veilpost
from bot.hosting import serve as hosting
from bot.service.games.game_service import GameService
from bot.settings import Settings
from bot.store.timers import MOST_RUNNING_POSTS
from rules.core.engine.referee import Referee
from rules.core.game.actions import Edit
from tests.support.inspection import session_of
from tests.support.loopback import PATIENCE, TOKEN, Loopback, aimed_at
from tests.support.payloads import GUILD
from tests.support.service import begin, service
from tests.support.tiny.games import install
from tests.support.tiny.tower import TOWER, figure

pytestmark = pytest.mark.skipif(not hasattr(time, "pthread_getcpuclockid"), reason="It needs the clocks of threads")

TINY = "tests.support.tiny.tower"
MOVE = "player1: /move figure:Red Archer to:N 2"
ALL_DONE = "player2: /done everyone:true\nplayer1: /done everyone:true"


class MoreRats(Edit, tag="tests.more_rats"):
    count: int

    def change(self, game, context):
        for number in range(self.count):
            context.add(figure(f"Rat {number + 2}", None, 4 * number + 2, 58))


@pytest.fixture
def spin(monkeypatch):
    """A loop with no end, whose thread's clock races so that the real limits are soon reached."""
    gained, read = Counter(), time.clock_gettime
    monkeypatch.setattr(time, "clock_gettime", lambda clock: read(clock) + gained[clock])

    def endless(*_args, **_kwargs):
        clock = time.pthread_getcpuclockid(threading.get_ident())
        while True:
            gained[clock] += 0.01

    return endless


@pytest.fixture
async def tower(driver, monkeypatch):
    install(monkeypatch, TOWER)
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\nplayer1: /game start")
    return driver


async def position(driver):
    session = await session_of(driver)
    return session.referee.state.model_dump(), session.record.referee_state.model_dump()


@pytest.mark.parametrize(
    ("runaway", "before", "line"),
    [
        (f"{TINY}.Move.perform", "", MOVE),
        (f"{TINY}.scurry", "player2: /done everyone:true", "player1: /done everyone:true"),
        (f"{TINY}.Tower.reconcile", "", "gm: /gm set figure:Rat what:health to:1"),
        (f"{TINY}.Move.check", "", "player1: /odds action:Red Archer: move N 2"),
        ("bot.service.play.speech.voices", "", "player1: /say text:Hello"),
    ],
    ids=["action", "monsters", "edit", "odds", "on the event loop"],
)
async def test_a_runaway_post_changes_nothing_and_says_why(tower, monkeypatch, spin, runaway, before, line):
    await tower.play(before)
    was = await position(tower)
    with monkeypatch.context() as broken:
        broken.setattr(runaway, spin)
        seen = await tower.play(line)
    assert seen.private
    assert "seconds of work" in seen.text
    assert await position(tower) == was
    assert "Red Archer" in (await tower.play(MOVE)).text


async def test_a_form_whose_suggestions_run_away_opens_without_them(tower, monkeypatch, spin):
    with monkeypatch.context() as broken:
        broken.setattr(f"{TINY}.Tower.choose", spin)
        await tower.play("player1: /orders")
    assert "Red Archer" in (await tower.play("player1: submit orders:Red Archer: move N 2")).text


async def test_a_runaway_list_is_empty(tower, monkeypatch, spin):
    monkeypatch.setattr(f"{TINY}.Move.check", spin)
    assert (await tower.play("player1: complete /act action:")).names == []


@pytest.mark.parametrize(
    ("runaway", "admits"),
    [
        (f"{TINY}.Tower.choose", "the buttons took too long"),
        ("bot.service.reports.prompts._playing_on", "the status and buttons took too long"),
        ("bot.service.reports.posts.told", "putting it into words took too long"),
        ("renderers.presenter.Presenter.picture", "the picture took too long"),
    ],
)
async def test_a_stored_post_is_reported_once_without_the_part_that_ran_away(tower, monkeypatch, spin, runaway, admits):
    monkeypatch.setattr(runaway, spin)
    seen = await tower.play(MOVE)
    assert admits in seen.text
    assert "player2" in seen.text
    assert not seen.private
    assert (await session_of(tower)).referee.state.moved
    assert await tower.bot.database.all("SELECT * FROM owed") == []


async def test_long_play_goes_on_in_later_posts_until_it_is_somebodys_turn(tower, monkeypatch):
    rats = MOST_RUNNING_POSTS + 2
    await tower.play("gm: /gm monsters do:by hand")
    async with tower.bot.service(GameService).changing(1, None) as session:
        session.referee.edit(MoreRats(count=rats))
    await tower.play(ALL_DONE)
    monkeypatch.setattr(budget, "PLAY_SECONDS", 0)
    seen = await tower.play("gm: click Run them all")
    assert "more to play out" in seen.text
    assert (seen.pinged, seen.buttons[0]) == ([], "Carry on")
    seen = await tower.wait("20m")
    assert "Round 2" in seen.text
    assert sorted(seen.pinged) == ["player1", "player2"]


async def test_a_timer_that_runs_away_tells_the_channel_once(tower, monkeypatch, spin):
    monkeypatch.setattr(budget, "PLAY_SECONDS", 0)
    await tower.play("gm: /gm monsters do:by hand\nplayer1: /orders text:rest: hold preview:false")
    was = await position(tower)
    monkeypatch.setattr(Referee, "run", spin)
    seen = await tower.wait("20m")
    assert seen.text.count("I abandoned it") == 1
    assert await position(tower) == was


async def test_a_deadline_that_runs_away_tells_the_channel_and_rests(tower, monkeypatch, spin):
    await tower.play("player2: /done everyone:true\ngm: /game deadline hours:1 then:Pass the turn")
    monkeypatch.setattr(f"{TINY}.scurry", spin)
    assert (await tower.wait("8h")).text.count("I abandoned it") == 1


async def test_other_channels_are_answered_among_runaways_and_stopping_ends_them(tmp_path, monkeypatch):
    install(monkeypatch, TOWER)
    monkeypatch.setattr(hosting, "_DRAIN_SECONDS", 0.01)
    monkeypatch.setattr(hosting, "_SECONDS_TO_ABANDON", PATIENCE)
    monkeypatch.setattr(budget, "WORK_SECONDS", 3600)
    path, stuck, quiet = tmp_path / "live.db", range(1, 8), 8
    async with service(path) as game_service:
        for channel in (*stuck, quiet):
            await begin(game_service, "freeform", guild=GUILD, channel=channel, user=channel)
    entered = []

    def endless(*_):
        entered.append(1)
        while True:
            time.sleep(0.001)
            sum(range(10_000))

    monkeypatch.setattr(f"{TINY}.Move.perform", endless)
    async with Loopback() as discord:
        with aimed_at(discord.url):
            stop = asyncio.Event()
            serving = asyncio.create_task(hosting.serve(Veilpost(Settings(_env_file=None, db=path)), TOKEN, stop))
            try:
                await discord.connected()
                for channel in stuck:
                    await discord.slash("move", channel=channel, user=channel, figure="Archer", to="N 2")
                await until(lambda: len(entered) == len(stuck))
                await discord.slash("say", channel=quiet, user=quiet, text="Still here")
                await until(lambda: any("Still here" in send.message["content"] for send in discord.sends))
            finally:
                stop.set()
                await serving
    told = [call for call in discord.calls if "shutting down" in str(call.body)]
    assert len(told) == len(stuck)


async def until(holds):
    async with asyncio.timeout(PATIENCE):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
