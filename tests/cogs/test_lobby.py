import pytest

from tests.support.tiny.games import install
from tests.support.tiny.tower import TOWER


@pytest.fixture
async def lobby(driver, monkeypatch):
    install(monkeypatch, TOWER)
    await driver.play("gm: /game new game:freeform")
    return driver


async def test_a_game_can_be_started_by_tapping_and_empty_seats_are_filled(lobby):
    await lobby.play("player1: click Join")
    seen = await lobby.play("player1: click Start")
    assert "player1, your turn" in seen.text
    assert "Blue Captain shoots" in seen.text
    assert [file.name for file in seen.files] == ["board.webp"]


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("player1: /game new game:freeform", "already has a game"),
        ("gm: /game start", "Nobody has a seat"),
        ("player1: /game join\nplayer1: /game join", "already have a seat"),
        ("player1: /game join\nplayer2: /game start", "Only this game's GM"),
        ("player1: /game join\nplayer1: /move to:A1", "hasn't started"),
        ("player1: /game options change:round-limit=3", "Only this game's GM"),
        ("gm: /game options change:round-limit=soon", "round-limit can't be “soon”"),
        ("gm: /game options change:colour=red", "as-printed or round-limit"),
        ("player1: /game join\nplayer2: /game join\nplayer3: /game join\nplayer4: /game join", "room for 3"),
        ("in channel other\nplayer1: /board", "no game in this channel"),
    ],
)
async def test_what_cannot_be_done_is_refused_in_private(lobby, script, says):
    *before, last = script.splitlines()
    await lobby.play("\n".join(before))
    seen = await lobby.play(last)
    assert seen.private
    assert says in seen.text


async def test_options_are_set_listed_and_obeyed(lobby):
    assert "round-limit=1" in (await lobby.play("gm: /game options change:round-limit=1")).text
    assert "round-limit=1" in (await lobby.play("player1: /game options")).text
    seen = await lobby.play("player1: /game join\nplayer1: /game start\nplayer1: /done everyone:true")
    assert "Dice seed" in seen.text


async def test_a_player_who_withdraws_is_played_for_until_somebody_takes_the_seat(tower):
    assert "Blue Captain shoots" in (await tower.play("player2: /game leave")).text
    await tower.play("player3: /game join")
    assert (await tower.play("player1: /done everyone:true")).pinged == ["player3"]


async def test_ending_frees_the_channel(lobby):
    await lobby.play("gm: /game end")
    assert not (await lobby.play("player1: /game new game:freeform")).private


async def test_a_button_that_two_seats_would_both_have_is_shown_once_and_works_once_for_each(driver):
    await driver.play("gm: /game new game:freeform options:turns=together\nplayer1: /game join\nplayer2: /game join")
    started = await driver.play("gm: /game start")
    (done,) = [label for label in started.buttons if label.startswith(("Done", "End"))]
    await driver.play(f"player2: click {done}")
    assert "Round 2" in (await driver.play(f"player1: click {done}")).text
