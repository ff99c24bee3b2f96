"""When Discord, the disk or our own code fails, the game goes on or says what is wrong."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from tests.support.inspection import session_of

MOVE = "player1: /move figure:Archer to:N 2"
SEND = ("POST", "/channels/*/messages")


async def moved(driver):
    return bool((await session_of(driver)).referee.state.moved)


@pytest.mark.parametrize(("status", "code"), [(429, 0), (503, 0)])
async def test_a_report_that_discord_refuses_is_saved_explained_and_sent_once_later(tower, status, code):
    tower.simulator.inject_error(*SEND, status=status, code=code, times=1)
    seen = await tower.play(MOVE)
    assert (seen.private, "played and saved" in seen.text, await moved(tower)) == (True, True, True)
    later = [post for post in (await tower.wait("10m")).posts if not post.edited]
    assert ["Red Archer moves" in post.text for post in later] == [True]


async def test_an_interaction_that_expires_after_the_action_still_gets_its_report(tower):
    tower.simulator.inject_error("DELETE", "/webhooks/*", status=401, code=50027, times=1)
    tower.simulator.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=1)
    seen = await tower.attempt(MOVE)
    assert "Red Archer moves" in seen.text
    assert seen.problems == ("/move was left thinking.",)


async def test_an_interaction_that_has_already_expired_changes_nothing(tower):
    tower.simulator.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await tower.attempt(MOVE)
    assert not await moved(tower)


async def test_when_drawing_fails_the_words_and_buttons_still_go_out(tower, monkeypatch):
    monkeypatch.setattr("renderers.presenter.draw_board", lambda *_, **__: 1 / 0)
    seen = await tower.attempt(MOVE)
    assert ("Red Archer moves" in seen.text, seen.files, "Red Archer: Done" in seen.buttons) == (True, [], True)
    assert "No picture for game" in seen.problems[0]


async def test_past_capacity_a_post_is_told_to_wait_and_changes_nothing(tower, monkeypatch):
    with monkeypatch.context() as full:
        full.setattr("bot.service.common.work_queue.MOST_POSTS", 0)
        seen = await tower.play(MOVE)
        assert (seen.private, "Wait a minute" in seen.text, await moved(tower)) == (True, True, False)
    assert "Red Archer moves" in (await tower.play(MOVE)).text


async def test_past_capacity_written_orders_are_handed_back(tower, monkeypatch):
    await tower.play("player1: /orders")
    monkeypatch.setattr("bot.service.common.work_queue.MOST_POSTS", 0)
    seen = await tower.play("player1: submit Orders:Red Archer: move N 3")
    assert ("Wait a minute" in seen.text, seen.files[0].data) == (True, b"Red Archer: move N 3")


async def test_a_full_render_queue_refuses_a_look_and_still_draws_a_report(tower, monkeypatch):
    monkeypatch.setattr("bot.service.common.render_queue._MOST_WAITING", 0)
    assert "Wait a minute" in (await tower.play("player1: /board")).text
    assert [file.name for file in (await tower.play(MOVE)).files] == ["board.webp"]


async def test_a_list_that_runs_out_of_time_is_shorter_and_all_of_it_is_measured(tower, monkeypatch):
    asking = "player1: complete /move figure:Red Archer to:"
    with monkeypatch.context() as slow:
        slow.setattr("bot.service.autocomplete.seat_suggestions.monotonic", count(0, 0.5).__next__)
        short = (await tower.play(asking)).names
    whole = (await tower.play(asking)).names
    assert (short, [name.endswith(" cm") for name in whole]) == (whole[:3], [True] * 8)


async def test_a_key_past_the_queue_gets_no_list_and_a_refused_key_gives_up_its_place(tower, monkeypatch):
    asking = "complete /hit figure:Red Archer target:"
    monkeypatch.setattr("bot.service.autocomplete.suggestion_cache._MOST_KEYS_WAITING", 0)
    assert (await tower.play(f"player1: {asking}")).names == []
    monkeypatch.setattr("bot.service.autocomplete.suggestion_cache._MOST_KEYS_WAITING", 1)
    assert (await tower.play(f"player3: {asking}")).names == []
    assert len((await tower.play(f"player1: {asking}")).names) == 3


async def test_a_label_sent_as_a_command_is_understood_however_many_keys_are_waiting(tower, monkeypatch):
    label = (await tower.play("player1: complete /move figure:Red Archer to:")).names[0]
    monkeypatch.setattr("bot.service.autocomplete.suggestion_cache._MOST_KEYS_WAITING", 0)
    monkeypatch.setattr("bot.service.autocomplete.seat_suggestions._SECONDS_FOR_A_KEY", 0)
    assert "Red Archer moves" in (await tower.play(f"player1: /move figure:Red Archer to:{label}")).text


async def test_a_report_that_cannot_be_worded_does_not_blame_the_channel(tower, monkeypatch):
    monkeypatch.setattr("bot.service.delivery.outbox.heading_for", lambda *_: 1 / 0)
    seen = await tower.attempt(MOVE)
    assert ("a fault of mine" in seen.text, await moved(tower)) == (True, True)


async def test_a_fault_in_the_monsters_phase_keeps_the_game_as_it_was_and_the_gm_can_go_round_it(tower, monkeypatch):
    await tower.play("player2: /done everyone:true")
    monkeypatch.setattr("tests.support.tiny.tower.scurry", lambda *_: 1 / 0)
    before = await session_of(tower)
    seen = await tower.attempt("player1: /done everyone:true")
    assert (seen.private, "went wrong on my side" in seen.text) == (True, True)
    assert f"from step {before.record.referee_state.version}" in seen.problems[0]
    assert '"verb":"done"' in seen.problems[0]
    assert (await session_of(tower)).referee.state == before.referee.state
    around = "gm: /gm monsters do:by hand\nplayer1: /done everyone:true\ngm: /gm monsters do:skip it"
    assert "Round 2" in (await tower.play(around)).text


async def test_a_full_disk_is_named_and_loses_nothing(tower):
    async def limit_pages(pages):
        async with tower.bot.database.transaction() as transaction:
            await transaction.all(f"PRAGMA max_page_count = {pages}")

    await limit_pages(1)
    seen = await tower.attempt("gm: /gm narrate text:" + "The snow falls. " * 90)
    for _ in range(20):
        seen = seen if seen.private else await tower.attempt("gm: /gm narrate text:" + "The snow falls. " * 90)
    assert "can't save just now" in seen.text
    await limit_pages(2**30)
    assert "Red Archer moves" in (await tower.play(MOVE)).text


async def test_a_locked_database_is_named_and_loses_nothing(tower):
    async with tower.bot.database.transaction() as transaction:
        await transaction.all("PRAGMA busy_timeout = 1")
    with closing(sqlite3.connect(tower.bot.database.path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert "can't save just now" in (await tower.attempt(MOVE)).text
    assert not await moved(tower)
    assert "Red Archer moves" in (await tower.play(MOVE)).text


IN_A_THREAD = """
in thread den
gm: /game new game:freeform
player1: /game join
gm: /game start
player1: /act action:add Knight at C4
"""


async def test_what_a_locked_thread_refused_arrives_once_it_is_opened(driver):
    await driver.play(IN_A_THREAD)
    driver.world.archive(driver.channel, locked=True)
    assert (await driver.wait("25h")).posts == ()
    driver.world.archive(driver.channel)
    assert (await driver.wait("25h")).pinged[:1] == ["player1"]
    assert "Knight moves" in (await driver.play("player1: /move figure:Knight to:D4")).text


async def test_a_game_outlives_its_thread(driver):
    await driver.play(IN_A_THREAD)
    driver.simulator.backend.delete_channel(driver.channel.id)
    assert "lost its channel" in (await driver.play("in table\nplayer1: /me turns")).text
    await driver.play("gm: /game relocate")
    assert "Knight moves" in (await driver.play("player1: /move figure:Knight to:D4")).text


async def test_with_every_message_deleted_the_game_goes_on_and_can_be_pinned_afresh(tower):
    await tower.wait("2m")
    backend = tower.simulator.backend
    backend.bulk_delete_messages(tower.channel.id, list(backend.messages[tower.channel.id]))
    assert "Red Archer: Done" in (await tower.play(MOVE)).buttons
    assert (await tower.wait("2m")).posts == ()
    await tower.play("gm: /game pin")
    assert [message.pinned for message in backend.messages[tower.channel.id].values()].count(True) == 1
