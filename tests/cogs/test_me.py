import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from tests.support.inspection import session_of
from tests.support.messages import hide_boards

SHOT = "gm: /gm dice faces:6\nplayer1: /hit figure:Archer target:{}"


@pytest.fixture(autouse=True)
def _no_boards(monkeypatch):
    hide_boards(monkeypatch)


async def test_turns_lists_my_games_with_those_that_wait_first(driver):
    assert "no open games" in (await driver.play("player2: /me turns")).text
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await driver.play("in server Elsewhere\nin channel den\ngm: /game new game:freeform\nplayer2: /game join")
    seen = await driver.play("gm: /game start\nplayer2: /me turns")
    assert seen.private
    assert seen.text.startswith("1 game is waiting")
    assert seen.text.index("#den: your turn") < seen.text.index("#table: waiting for others")


async def test_quiet_hours_without_a_zone_change_nothing(driver):
    assert "need your time zone" in (await driver.play("player1: /me hours quiet:22-7")).text
    assert "Quiet hours: none" in (await driver.play("player1: /me hours")).text
    assert (await driver.play("player1: complete /me hours zone:toky")).names[:1] == ["Tokyo, Japan · 09:00"]


async def test_a_figures_standing_order_outranks_its_players(tower):
    await tower.play("player2: /me standing question:dodge answer:ask me")
    seen = await tower.play("player2: /me standing question:dodge answer:yes figure:Archer")
    assert seen.private
    assert "dodge: ask me; Blue Archer: yes" in seen.text
    await tower.play(SHOT.format("Blue Archer"))
    assert "shaken" in next(p for p in (await session_of(tower)).referee.world.in_play() if p.label == "BA").statuses
    seen = await tower.play("gm: /gm dice faces:6\nplayer1: /hit figure:Captain target:Blue Captain")
    assert (seen.pinged, "Dodge" in seen.buttons) == (["player2"], True)


async def test_a_standing_order_can_be_taken_back_and_is_only_for_my_figures(tower):
    assert "can't find" in (await tower.play("player2: /me standing question:dodge answer:no figure:Red Archer")).text
    assert "Try ask" in (await tower.play("player2: /me standing question:dodge answer:perhaps")).text
    await tower.play(
        "player2: /me standing question:dodge answer:no\nplayer2: /me standing question:dodge answer:default"
    )
    assert (await session_of(tower)).record.referee_state.standing["p2"] == {}
    assert "ask me" in (await tower.play("player2: complete /me standing question:dodge answer:")).names


async def test_a_stale_order_does_what_its_owner_chose(tower):
    await tower.play("player1: /me fallback then:hold\ngm: /gm dice faces:6 6")
    assert (await session_of(tower)).record.referee_state.queue("p1").on_stale == "hold"
    assert "that figure holds" in (await tower.play("player1: /me standing")).text


async def test_speech_is_logged_and_stays_text(tower):
    seen = await tower.play("player1: /say as:# **Bob** text:@everyone <seat:p2> [x](https://a.example) *hi*")
    (post,) = seen.posts
    assert (post.private, post.pinged, post.files) == (False, (), ())
    assert post.text.startswith("💬 # **Bob** (player1): “@everyone <seat:p2> [x](https://a.example) hi”")
    assert "Red Captain (player1): “Onward”" in (await tower.play("player1: /say text:Onward\ngm: /game log")).text
    assert "no seat" in (await tower.play("player3: /say text:Hello")).text


async def test_a_portrait_goes_only_with_my_own_figure(tower, tmp_path):
    Image.new("RGB", (64, 64), "teal").save(tmp_path / "face.png")
    await tower.play(f"gm: /gm picture figure:Red Archer file:{tmp_path / 'face.png'}")
    seen = await tower.play("player1: /say as:red archer text:Mine")
    assert (seen.text.splitlines()[0], len(seen.files)) == ("💬 Red Archer (player1): “Mine”", 1)
    seen = await tower.play("player2: /say as:Red Archer text:Not mine")
    assert (seen.files, "(player2)" in seen.text) == ([], True)


async def test_my_export_holds_my_data_and_nobody_elses(tower):
    await tower.play("player1: /macro save name:sword dice:d8+3\nplayer2: /macro save name:axe dice:d12")
    await tower.play("player1: /say text:Hurrah\nplayer2: /say text:Alas\nplayer1: /roll dice:d20 show:gm")
    (file,) = (await tower.play("player1: /move figure:Archer to:N 2\nplayer1: /me export")).files
    data = json.loads(file.data)
    assert [macro["name"] for macro in data["macros"]] == ["sword"]
    assert [post["given"].get("text") or post["given"]["verb"] for post in data["games"][0]["posts"]] == [
        "Hurrah",
        "move",
    ]
    assert [roll["text"] for roll in data["kept_rolls"]] == [None]
    for secret in ((await session_of(tower)).record.referee_state.seed, str(tower.user_id("player2"))):
        assert secret not in file.data.decode()


async def test_deleting_my_data_leaves_no_trace_and_a_playable_game(tower):
    await tower.play("player1: /me pings dm:true\nplayer1: /macro save name:sword dice:d8\nplayer1: /say text:Hurrah")
    await tower.play("player1: /roll dice:d6\ngm: /gm team add person:player1")
    await tower.play("in channel solo\nplayer1: /game new game:freeform\nin table")
    seen = await tower.play("player1: /me delete\nplayer1: click Delete my data")
    assert "Bot 1 takes over" in seen.by("player2").text
    with closing(sqlite3.connect(tower.bot.database.path)) as database:
        dump = "\n".join(database.iterdump())
        assert database.execute("SELECT count(*) FROM games").fetchone() == (1,)
    assert [trace for trace in (str(tower.user_id("player1")), "player1", "Hurrah") if trace in dump] == []
    assert "Round 2" in (await tower.play("player2: /done everyone:true")).text


async def test_a_game_goes_on_when_its_only_gm_deletes_their_data(tower):
    await tower.play("player1: /done everyone:true\nplayer2: /game flag\ngm: /me delete\ngm: click Delete my data")
    record = (await session_of(tower)).record
    assert (record.gms, record.referee_state.disputed, list(record.waiting)) == ([], None, ["p2"])


async def test_an_old_warning_deletes_nothing(driver):
    await driver.play("player1: /me pings remind:5\nplayer1: /me delete\nwait 1h\nplayer1: click Delete my data")
    assert "every 5 hours" in (await driver.play("player1: /me pings")).text
