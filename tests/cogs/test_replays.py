import base64
import re

import pytest

from bot.service.common.render_queue import PICTURES_A_MINUTE
from bot.service.reports import replays
from tests.support.replays import frames

START = """gm: /game new game:freeform
player1: /game join
gm: /game start
player1: /act action:add Knight at C4
"""


@pytest.fixture
def reels(monkeypatch):
    """Each reel that is drawn."""
    drawn, draw = [], replays.draw_replay
    monkeypatch.setattr(replays, "draw_replay", lambda reel, theme: drawn.append(reel) or draw(reel, theme))
    return drawn


def places(reel, name):
    squares = [
        next((beat.scene.board.square_name(t.position.point) for t in beat.scene.tokens if t.name == name), None)
        for beat in reel.beats
    ]
    return list(dict.fromkeys(squares))


class TestPainted:
    @pytest.fixture
    def painting(self):
        pass

    async def test_the_button_answers_in_private_with_an_animation(self, driver):
        await driver.play(START + "player1: /move figure:Knight to:C7")
        (post,) = (await driver.play("player3: click Replay")).posts
        (file,) = post.files
        assert (post.only_for, file.name) == ("player3", "replay.webp")
        assert "Knight" in file.alt_text
        assert len(frames(file.data)) > 5

    async def test_the_battle_report_holds_the_whole_game(self, driver):
        await driver.play(START + "player1: /move figure:Knight to:C7")
        page = (await driver.play("player1: /game export")).files[0].data.decode()
        embedded = re.search(r'<img src="data:image/webp;base64,([^"]+)" alt="Replay', page)
        assert len(frames(base64.b64decode(embedded[1]))) > 5


async def test_a_reports_replay_starts_from_the_position_before_it(driver, reels):
    await driver.play(START + "player1: /move figure:Knight to:C6\nplayer1: /move figure:Knight to:E6")
    await driver.play("player1: click Replay")
    assert places(reels[0], "Knight") == ["C6", "E6"]


async def test_a_hidden_figure_shows_to_nobody_until_it_is_revealed(driver, reels):
    await driver.play(START + "gm: /gm place what:Figure name:Lurker at:P16 hidden:true")
    await driver.play("gm: /gm move figure:Lurker to:P10\nplayer1: /move figure:Knight to:C7\ngm: /game replay")
    assert "Lurker" not in repr(reels[0])
    assert "Knight" in repr(reels[0])
    await driver.play("gm: /gm reveal figure:Lurker\ngm: /game replay")
    assert places(reels[1], "Lurker") == [None, "P10"]
    assert "Lurker" not in repr(reels[1].beats[:-1])
    assert all(trail.points[0][0] < 10 for beat in reels[1].beats for trail in beat.scene.trails)


async def test_undone_steps_are_left_out(driver, reels):
    await driver.play(START + "player1: /move figure:Knight to:C7\nplayer1: /game undo")
    assert "nothing to replay" in (await driver.play("player1: click Replay")).text
    await driver.play("player1: /move figure:Knight to:F4\nplayer1: click Replay\nplayer1: /game replay")
    assert [places(reel, "Knight") for reel in reels] == [["C4", "F4"], [None, "C4", "F4"]]


async def test_the_command_gives_the_last_turn_played_or_the_one_asked_for(driver, reels):
    await driver.play(START)
    for square in ("C6", "C8"):
        await driver.play(f"player1: /move figure:Knight to:{square}\nplayer1: /done everyone:true")
    await driver.play("player1: /game replay\nplayer1: /game replay turn:1")
    assert [places(reel, "Knight") for reel in reels] == [["C6", "C8"], [None, "C4", "C6"]]
    assert "in turn 3, so there is nothing" in (await driver.play("player1: /game replay turn:3")).text
    assert "no turn 9" in (await driver.play("player1: /game replay turn:9")).text


async def test_replays_count_as_pictures(driver):
    await driver.play(START + "player1: /board\n" * PICTURES_A_MINUTE)
    seen = await driver.play("player1: /game replay")
    assert not seen.files
    assert str(PICTURES_A_MINUTE) in seen.text
