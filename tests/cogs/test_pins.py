import pytest

from tests.support.messages import fail, mend, stored


@pytest.fixture
async def game(table):
    """A freeform game that is waiting on player1."""
    await table.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    return table


async def test_the_lobby_message_becomes_the_pinned_board_and_stays_current(game):
    (pinned,) = (await game.wait("2m")).posts
    assert pinned.edited
    assert stored(game, pinned).pinned
    assert len((await game.play("player1: /act action:add Knight at C4")).posts) == 1
    (again,) = (await game.wait("2m")).posts
    assert again.id == pinned.id
    assert "Knight" in again.files[0].alt_text
    assert (await game.wait("5m")).posts == ()
    await game.play("gm: /game end\ngm: click End the game\nwait 2m")
    assert not stored(game, pinned).pinned


async def test_a_pinned_board_waits_until_the_bot_is_less_busy(game, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr("bot.service.drawing.Easel.busy", True)
        assert (await game.wait("2m")).posts == ()
    assert len((await game.wait("2m")).posts) == 1


async def test_a_refused_pin_is_tried_once_until_the_gm_asks_again(game):
    refusal = fail(game, "PUT", "*/pins/*", 403, 50013)
    await game.play("wait 5m\nplayer1: /done\nwait 5m")
    assert refusal["times"] == 999
    assert (await game.play("gm: /game pin")).private
    mend(game)
    assert "board is pinned" in (await game.play("gm: /game pin")).text


async def test_a_rationed_edit_to_the_pin_waits_an_hour(game):
    fail(game, "PATCH", "/channels/*/messages/*", 400, 30046, times=1)
    assert (await game.wait("30m")).posts == ()
    assert [post.edited for post in (await game.wait("40m")).posts] == [True]
