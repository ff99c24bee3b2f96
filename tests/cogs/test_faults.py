"""When Discord, the disk or our own code fails, the game goes on or says what is wrong."""

import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bot.service.autocomplete.suggestion_cache import Candidate
from bot.service.common.work_queue import WorkQueue
from tests.support.inspection import session_of

MOVE = "player1: /move figure:Archer to:N 2"
SEND = ("POST", "/channels/*/messages")


async def moved(table):
    return bool((await session_of(table)).referee.state.moved)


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


async def test_a_swamped_bot_sends_the_report_without_its_board_and_says_so(tower, monkeypatch):
    monkeypatch.setattr("bot.service.common.render_queue._LONGEST_QUEUE", 0)
    seen = await tower.play(MOVE)
    assert ("Red Archer moves" in seen.text, seen.files, "Red Archer: Done" in seen.buttons) == (True, [], True)
    assert "left the picture out" in seen.text
    assert len((await tower.play("player1: /board")).files) == 1


async def test_a_busy_bot_sends_reports_as_jpeg_but_a_board_asked_for_as_usual(tower, monkeypatch):
    monkeypatch.setattr("bot.service.common.render_queue.RenderQueue.busy", True)
    (hurried,), (asked,) = (await tower.play(MOVE)).files, (await tower.play("player1: /board")).files
    assert (hurried.name, Image.open(BytesIO(hurried.data)).format) == ("board.jpg", "JPEG")
    assert (asked.name, Image.open(BytesIO(asked.data)).format) == ("board.webp", "WEBP")


async def measured_moves(tower):
    names = (await tower.play("player1: complete /move figure:Red Archer to:")).names
    return [name.endswith(" cm") for name in names]


async def test_a_busy_bot_measures_the_first_move_at_most_and_a_later_key_fills_in_the_rest(tower, monkeypatch):
    with monkeypatch.context() as busy:
        busy.setattr(WorkQueue, "behind", True)
        assert await measured_moves(tower) == [False] * 8
    with monkeypatch.context() as busy:
        busy.setattr(WorkQueue, "pressed", True)
        assert await measured_moves(tower) == [True] + [False] * 7
    assert await measured_moves(tower) == [True] * 8
    monkeypatch.setattr(WorkQueue, "pressed", True)
    assert await measured_moves(tower) == [True] * 8


async def test_measuring_stops_when_the_bot_becomes_pressed_in_the_middle_of_a_list(tower, monkeypatch):
    find_path, found = Candidate.pair.func, []

    def find_and_count(candidate):
        found.append(candidate)
        return find_path(candidate)

    monkeypatch.setattr(Candidate.pair, "func", find_and_count)
    monkeypatch.setattr(WorkQueue, "pressed", property(lambda _: len(found) >= 3))
    assert await measured_moves(tower) == [True] * 3 + [False] * 5


async def test_a_bot_that_is_behind_offers_only_the_best_action_and_a_way_to_pass(tower, monkeypatch):
    monkeypatch.setattr(WorkQueue, "behind", True)
    seen = await tower.play(MOVE)
    assert [label.partition(" · ")[0] for label in seen.buttons if label.startswith("Red")] == [
        "Red Archer: Hit Blue Archer",
        "Red Archer: Done",
    ]
    assert "All actions…" in seen.buttons


async def test_a_key_past_the_queue_gets_no_list_and_a_refused_key_gives_up_its_place(tower, monkeypatch):
    asking = "complete /hit figure:Red Archer target:"
    monkeypatch.setattr("bot.service.autocomplete.suggestion_cache._LONGEST_QUEUE", 0)
    assert (await tower.play(f"player1: {asking}")).names == []
    monkeypatch.setattr("bot.service.autocomplete.suggestion_cache._LONGEST_QUEUE", 1)
    assert (await tower.play(f"player3: {asking}")).names == []
    assert len((await tower.play(f"player1: {asking}")).names) == 3


async def test_a_report_that_cannot_be_worded_does_not_blame_the_channel(tower, monkeypatch):
    monkeypatch.setattr("cogs.delivery.heading_for", lambda *_: 1 / 0)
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


async def test_what_a_locked_thread_refused_arrives_once_it_is_opened(table):
    await table.play(IN_A_THREAD)
    table.world.archive(table.channel, locked=True)
    assert (await table.wait("25h")).posts == ()
    table.world.archive(table.channel)
    assert (await table.wait("25h")).pinged[:1] == ["player1"]
    assert "Knight moves" in (await table.play("player1: /move figure:Knight to:D4")).text


async def test_a_game_outlives_its_thread(table):
    await table.play(IN_A_THREAD)
    table.simulator.backend.delete_channel(table.channel.id)
    assert "lost its channel" in (await table.play("in table\nplayer1: /me turns")).text
    await table.play("gm: /game relocate")
    assert "Knight moves" in (await table.play("player1: /move figure:Knight to:D4")).text


async def test_with_every_message_deleted_the_game_goes_on_and_can_be_pinned_afresh(tower):
    await tower.wait("2m")
    backend = tower.simulator.backend
    backend.bulk_delete_messages(tower.channel.id, list(backend.messages[tower.channel.id]))
    assert "Red Archer: Done" in (await tower.play(MOVE)).buttons
    assert (await tower.wait("2m")).posts == ()
    await tower.play("gm: /game pin")
    assert [message.pinned for message in backend.messages[tower.channel.id].values()].count(True) == 1
