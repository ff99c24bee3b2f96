"""The simulated clock starts at midnight UTC."""

import pytest

from bot.store.timers import MOST_RUNNING_POSTS
from tests.support.inspection import session_of
from tests.support.messages import fail, hide_boards, is_silent, mend


@pytest.fixture(autouse=True)
def _no_boards(monkeypatch):
    hide_boards(monkeypatch)


@pytest.fixture
async def game(driver):
    """A freeform game that is waiting on player1."""
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    return driver


async def awaited(driver):
    return list((await session_of(driver)).record.waiting)


async def test_reminders_come_at_the_players_interval_and_survive_a_restart(game):
    await game.play("player1: /me pings remind:10")
    assert (await game.wait("9h")).pinged == []
    await game.restart()
    seen = await game.wait("2h")
    assert seen.pinged == ["player1"]
    assert "Done" in seen.buttons
    assert (await game.wait("8h")).pinged == []
    await game.play("player1: /me pings remind:0")
    assert (await game.wait("1w")).pinged == []


async def test_a_forgotten_game_is_reminded_weekly(game):
    assert len((await game.wait("13d")).pinged) == 7


async def test_a_turn_ping_in_quiet_hours_is_silent_and_a_reminder_waits_for_morning(game):
    await game.play("player2: /me hours zone:UTC quiet:23-7\nplayer2: /me pings remind:2")
    (post,) = (await game.play("player1: /done")).posts
    assert post.pinged == ("player2",)
    assert is_silent(game, post)
    assert (await game.wait("6h30m")).posts == ()
    (post,) = (await game.wait("1h")).posts
    assert not is_silent(game, post)


async def test_a_sleeper_is_left_out_of_a_ping_that_wakes_somebody_else(driver):
    await driver.play("gm: /game new game:freeform options:turns=together\nplayer1: /game join\nplayer2: /game join")
    (post,) = (await driver.play("player1: /me hours zone:UTC quiet:23-7\ngm: /game start")).posts
    assert post.pinged == ("player2",)
    assert not is_silent(driver, post)


async def test_a_deadline_pauses_in_quiet_hours_warns_and_then_passes_the_turn(game):
    await game.play("player1: /me hours zone:UTC quiet:0-8\ngm: /game deadline hours:4 then:pass")
    assert "due 01 Jan 2026 12:00" in (await game.play("player1: /me turns")).text
    assert (await game.wait("11h45m")).pinged == ["player1"]
    seen = await game.wait("20m")
    assert "player1 is out of time" in seen.text
    assert seen.pinged == ["player2"]


async def test_a_deadline_that_only_reminds_takes_no_turn(game):
    await game.play("gm: /game deadline hours:2")
    assert (await game.wait("5h")).pinged == ["player1", "player1"]
    assert await awaited(game) == ["p1"]


async def test_only_the_gm_sets_the_deadline_and_it_counts_from_then(game):
    assert "Only this game's GM" in (await game.play("player1: /game deadline hours:1")).text
    await game.play("wait 20h\ngm: /game deadline hours:10 then:pass\nwait 9h")
    assert await awaited(game) == ["p1"]


async def test_no_deadline_falls_just_after_a_restart(game):
    await game.play("gm: /game deadline hours:1 then:pass\nwait 59m\nrestart\nwait 20m")
    assert await awaited(game) == ["p1"]
    await game.wait("15m")
    assert await awaited(game) == ["p2"]


async def test_the_automatic_player_takes_a_late_turn_and_leaves_the_seat(tower):
    await tower.play("player2: /me away days:1\ngm: /game deadline hours:2 then:auto")
    seen = await tower.wait("3h")
    assert "Red Captain" in seen.text
    assert await awaited(tower) == ["p2"]
    assert (await session_of(tower)).record.seats["p1"].person.name == "player1"


async def test_a_late_reaction_does_not_cost_the_turn_as_well(tower):
    await tower.play("player2: /me standing question:dodge answer:ask me\ngm: /gm dice faces:6")
    await tower.play("player1: /hit figure:Archer target:Blue Archer\ngm: /game deadline hours:2 then:pass\nwait 3h")
    session = await session_of(tower)
    assert not session.referee.questions
    assert len(session.game.actors(session.referee.world, "p2")) == 2


async def test_a_dispute_stops_the_deadline_and_reminds_the_gm(game):
    await game.play("gm: /game deadline hours:4 then:pass\nplayer1: /act action:roll d6")
    assert (await game.play("player2: /game flag")).pinged == ["gm"]
    assert (await game.wait("30h")).pinged == ["gm"]
    await game.play("gm: /gm uphold\nwait 3h")
    assert await awaited(game) == ["p1"]
    await game.wait("2h")
    assert await awaited(game) == ["p2"]


async def test_an_absence_is_announced_once_and_holds_the_deadline(game):
    await game.play("gm: /game deadline hours:4 then:pass\nwait 1h\nplayer1: /me away days:3")
    seen = await game.wait("3d2h")
    assert (len(seen.posts), seen.pinged) == (1, [])
    assert "player1 is away until 04 Jan 2026 01:00" in seen.text
    await game.wait("3h")
    assert await awaited(game) == ["p2"]


async def test_a_stand_in_plays_only_while_somebody_is_kept_waiting(game):
    await game.play("player2: /me away days:1\nplayer1: /me away days:5 meanwhile:pass\nwait 5h")
    assert await awaited(game) == ["p1"]
    assert "player1 is away, so I pass" in (await game.play("player2: /me away days:0\nwait 2h")).text


async def test_direct_messages_need_opting_in_and_stop_when_refused(game):
    assert not any(post.private for post in (await game.play("player1: /done")).posts)
    seen = await game.play("player1: /me pings dm:true\nplayer2: /done")
    assert [post.place for post in seen.posts if post.private] == ["dm"]
    refusal = fail(game, "POST", f"/channels/{game.world.users['player1'].dm_channel.id}/messages", 403, 50007)
    await game.wait("3d")
    assert refusal["times"] == 999
    assert "channel only" in (await game.play("player1: /me pings")).text


async def test_a_closed_channel_is_retried_slowly_and_runs_no_deadline(game):
    await game.play("gm: /game deadline hours:4 then:pass")
    refusal = fail(game, "POST", "/channels/*/messages", 403, 50013)
    await game.play("player1: /done\nwait 2d")
    assert 1000 - refusal["times"] < 20
    mend(game)
    seen = await game.wait("6h")
    assert seen.posts[0].pinged == ("player2",)
    assert "out of time" not in seen.posts[0].text


async def test_a_reminder_wakes_an_archived_thread(driver):
    await driver.play("in thread den\ngm: /game new game:freeform\nplayer1: /game join\ngm: /game start")
    driver.world.archive(driver.channel)
    assert (await driver.wait("25h")).pinged == ["player1"]


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_game_outlives_its_channel(game, noticed):
    await game.play("gm: /game deadline hours:4 then:pass\nplayer1: /act action:add Knight at C4")
    gone = fail(game, "POST", f"/channels/{game.channel.id}/messages", 404, 10003)
    if noticed:
        game.simulator.backend.delete_channel(game.channel.id)
    await game.play("in channel annexe\nwait 1w")
    assert gone["times"] == (1000 if noticed else 999)
    assert "lost its channel" in (await game.play("player1: /me turns")).text
    assert "not the GM" in (await game.play("player1: /game relocate game:1")).text
    assert "not the GM" in (await game.play("in server Elsewhere\ngm: /game relocate game:1")).text
    assert (await game.play("in table\nin channel annexe\ngm: /game relocate")).pinged == ["player1"]
    assert "Knight" in (await game.play("player1: /move figure:Knight to:D4")).text


async def test_a_broken_game_does_not_stop_the_others(game):
    await game.play("in channel annexe\ngm: /game new game:freeform\nplayer2: /game join\ngm: /game start")
    async with game.bot.database.transaction() as transaction:
        await transaction.run("UPDATE games SET record = '{' WHERE id = 1")
    seen = await game.attempt("wait 25h")
    assert seen.pinged == ["player2"]
    assert seen.problems


@pytest.mark.parametrize(("rounds", "ends"), [(8, True), (100, False)])
async def test_automatic_players_carry_on_each_tick_but_not_for_ever(driver, monkeypatch, rounds, ends):
    monkeypatch.setattr("rules.core.engine.flow.MOST_STEPS", 5)
    await driver.play(f"gm: /game new game:freeform options:round-limit={rounds}\nplayer1: /game join\ngm: /game start")
    assert (await driver.play("gm: /gm seat player:player1")).pinged == []
    seen = await driver.wait("20m")
    assert ("Dice seed" in seen.text) == ends
    assert len(seen.posts) == (4 if ends else MOST_RUNNING_POSTS - 1)


async def test_a_game_in_direct_messages_sends_reminders_only_by_choice(driver):
    await driver.play("in dm\nplayer1: /game new game:freeform\nplayer1: /game join\nplayer1: /game start")
    assert (await driver.wait("30h")).posts == ()
    assert "began waiting" in (await driver.play("player1: /me pings dm:true\nwait 2m")).text


async def test_a_roster_left_in_the_workshop_is_listed_and_never_chased(driver):
    await driver.play("player1: /roster create game:ghost-legions start:guided")
    assert (await driver.wait("30h")).posts == ()
    assert await driver.bot.database.all("SELECT * FROM stranded") == []
    assert "still in the workshop" in (await driver.play("player1: /me turns")).text
