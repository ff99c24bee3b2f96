import pytest

from tests.support.messages import fail, mend, permit, stored


@pytest.fixture
async def game(driver):
    """A freeform game that is waiting on player1."""
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    return driver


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


@pytest.mark.parametrize(("method", "path"), [("PUT", "*/pins/*"), ("PATCH", "/channels/*/messages/*")])
async def test_a_passing_refusal_does_not_turn_the_pin_off(game, method, path):
    fail(game, method, path, 403, 50013, times=1)
    assert (await game.wait("5m")).posts == ()
    (board,) = (await game.wait("20m")).posts
    assert stored(game, board).pinned


async def test_a_lasting_refusal_is_tried_a_few_times_and_then_only_after_a_post(game):
    await game.play("player1: /me pings remind:0")
    refusal = fail(game, "PUT", "*/pins/*", 403, 50013)
    await game.wait("30d")
    assert 1000 - refusal["times"] == 7
    assert "can't pin here just now" in (await game.play("gm: /game pin")).text
    mend(game)
    (board,) = (await game.play("player1: /done\nwait 2m")).posts
    assert stored(game, board).pinned


async def test_without_the_permission_discord_is_asked_once_and_again_when_it_is_given(game):
    permit(game, pin_messages=False, manage_messages=False)
    await game.play("gm: /game pin")
    asked = fail(game, "PUT", "*/pins/*", 403, 50013)
    assert (await game.play("player1: /done\nwait 2h")).posts == ()
    assert asked["times"] == 1000
    mend(game)
    permit(game, pin_messages=True, manage_messages=True)
    (board,) = (await game.play("player2: /done\nwait 2m")).posts
    assert stored(game, board).pinned


@pytest.mark.parametrize("cached", [True, False])
async def test_a_voice_channel_gets_no_pin_and_no_retries(driver, monkeypatch, cached):
    if not cached:
        monkeypatch.setattr(driver.bot, "get_channel", lambda _: None)
    await driver.play("in voice lounge\ngm: /game new game:freeform\nplayer1: /game join\ngm: /game start")
    assert (await driver.wait("5m")).posts == ()
    assert [tuple(row) for row in await driver.bot.database.all("SELECT state, due_at FROM pins")] == [("off", None)]
    seen = await driver.play("gm: /game pin")
    assert (seen.private, "voice channel" in seen.text) == (True, True)


async def test_a_rationed_edit_to_the_pin_waits_an_hour(game):
    fail(game, "PATCH", "/channels/*/messages/*", 400, 30046, times=1)
    assert (await game.wait("30m")).posts == ()
    assert [post.edited for post in (await game.wait("40m")).posts] == [True]
