"""Messages that Discord refuses for their content, and channels that refuse the bot."""

import pytest

from bot.local.wire import HARMFUL_HOST
from bot.store import outbox
from tests.support.inspection import session_of
from tests.support.messages import fail, mend, permit, said
from tests.support.openings import FREEFORM

SEND = ("POST", "/channels/*/messages")
LINK = f"https://{HARMFUL_HOST}/map"


@pytest.fixture
async def game(driver):
    await driver.play(FREEFORM)
    return driver


def in_public(seen):
    return [post for post in seen.posts if not post.private]


async def owed(driver):
    return await outbox.owed_by(driver.bot.database, (await session_of(driver)).record.id)


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 20009), (400, 240000), (413, 40005), (413, 0)])
@pytest.mark.parametrize(
    ("refusals", "words", "buttons"),
    [(1, "your turn", True), (2, "your turn", False), (3, "the game is waiting for you", True)],
)
async def test_a_refused_report_loses_its_pictures_then_buttons_then_words(
    game, status, code, refusals, words, buttons
):
    fail(game, *SEND, status, code, times=refusals)
    seen = await game.play("player1: /done")
    (post,) = in_public(seen)
    assert (words in post.text, post.files, bool(post.buttons), post.pinged) == (True, (), buttons, ("player2",))
    assert "played and saved, but Discord refused" in seen.by("player1").text
    assert await owed(game) == []
    assert len((await game.play("player2: /done")).files) == 1


async def test_a_message_that_can_never_be_sent_is_settled_and_not_retried(game):
    refusal = fail(game, *SEND, 400, 50035)
    assert "Discord refused the report" in await said(game, "player1: /done")
    tried = refusal["times"]
    await game.wait("3h")
    assert (refusal["times"], await owed(game)) == (tried, [])


@pytest.mark.parametrize("line", ["player1: /say text:", "gm: /gm narrate text:", "gm: /gm ruling add title:Map text:"])
async def test_a_harmful_link_costs_only_the_link_there_and_in_the_log(game, line):
    seen = await game.play(f"{line}The map is at {LINK}")
    assert "The map is at (link)" in in_public(seen)[0].text
    assert "blocks a link in it as harmful" in seen.text
    assert (await game.play("player1: /done")).pinged == ["player2"]
    for looking in ("/game log", "/game status"):
        assert "The map is at (link)" in await said(game, f"player2: {looking}")


async def test_words_that_discord_blocks_leave_a_fixed_line_whose_button_works(game):
    seen = await game.play(f"player1: /act action:add {HARMFUL_HOST} at C4")
    assert "Waiting for seat 1" in in_public(seen)[0].text
    assert "your turn" in await said(game, "player1: click My turn")
    await game.play(f"gm: /gm set figure:{HARMFUL_HOST} what:name to:Knight")
    assert "player2, your turn" in await said(game, "player1: /done")


async def test_a_report_that_was_owed_is_degraded_by_the_timer_and_frees_those_behind_it(game):
    fail(game, *SEND, 503, 0)
    await game.play(f"player1: /say text:{LINK}\nplayer1: /done")
    mend(game)
    assert (await game.wait("10m")).pinged == ["player2"]


@pytest.mark.parametrize(
    ("making", "deleting", "listing"),
    [
        ("/scenario new name:Barrow game:freeform", "/scenario delete name:Barrow", "/scenario open name:"),
        ("/table add\ngm: submit name:Barrow rows:Bones", "/table delete name:Barrow", "/table delete name:"),
        (
            "/roster create game:ghost-front start:random name:Barrow\ngm: /roster delete roster:Barrow",
            "click Delete it",
            "/roster show roster:",
        ),
        (
            "/campaign new name:Club game:frostgrave\ngm: /campaign pack add file:Barrow.toml",
            "/campaign pack remove pack:Barrow",
            "/campaign pack remove pack:",
        ),
    ],
)
async def test_nothing_is_deleted_unless_its_copy_arrives(driver, tmp_path, making, deleting, listing):
    (tmp_path / "Barrow.toml").write_text('[[weapon]]\nname = "Rime Blade"\ntext = "Cold."\n')
    driver.folder = tmp_path
    await driver.play(f"gm: {making}")
    fail(driver, "PATCH", "/webhooks/*", 403, 400001, times=1)
    assert "deleted nothing" in await said(driver, f"gm: {deleting}")
    assert [choice.value for choice in (await driver.play(f"gm: complete {listing}")).choices] == ["Barrow"]


async def test_a_page_of_the_log_that_is_refused_can_be_turned(game):
    await game.play("\n".join(["gm: /gm narrate text:" + "Snow. " * 240] * 2))
    seen = await game.play(f"player1: /say text:{HARMFUL_HOST}\nplayer2: /game log")
    assert ("would not take my answer" in seen.text, seen.buttons) == (True, ["Earlier"])
    assert "Snow." in await said(game, "player2: click Earlier")
    assert "see (link)" in await said(game, f"player1: /say text:see `{LINK}`")


async def test_a_private_thread_is_played_by_replies_until_the_bot_is_mentioned(driver):
    seen = await driver.play("in private den\ngm: /game new game:freeform")
    assert in_public(seen)[0].buttons[:2] == ("Join", "Start")
    assert "added to. Mention @Veilpost" in seen.text
    seen = await driver.play("player1: click Join\nplayer2: click Join\ngm: click Start")
    assert (seen.pinged, len(seen.files)) == (["player1"], 1)
    await driver.play("gm: /game deadline hours:2 then:pass")
    assert (await driver.wait("2d")).posts == ()
    seen = await driver.play("gm: mention the bot\nplayer1: /done")
    assert (seen.pinged, [post.private for post in seen.posts]) == (["player2"], [False])


@pytest.mark.parametrize(
    ("place", "code", "advice"),
    [
        ("table", 50013, "I need Send Messages in this channel."),
        ("thread den", 50013, "I need Send Messages in Threads in the channel that this thread is under."),
        ("thread den", 160005, "This thread is locked"),
        ("thread den", 50001, "I need View Channel in the channel that this thread is under."),
        ("voice lounge", 50001, "I need View Channel and Connect in this channel."),
    ],
)
async def test_a_closed_channel_gets_the_report_once_as_a_reply_and_advice_that_fits(driver, place, code, advice):
    await driver.play(f"in {place}\n{FREEFORM}\nwait 2m")
    fail(driver, *SEND, 403, code)
    seen = await driver.play("player1: /done")
    assert ([post.pinged for post in in_public(seen)], advice in seen.by("player1").text) == ([("player2",)], True)
    assert advice not in seen.by("player2").text
    mend(driver)
    assert [post for post in (await driver.wait("1h")).posts if not post.edited] == []


async def test_when_the_reply_is_refused_too_the_report_waits(game):
    fail(game, *SEND, 403, 50013)
    fail(game, "POST", "/webhooks/*", 403, 50013)
    seen = await game.play("player1: /done")
    assert (seen.private, "I need Send Messages" in seen.text) == (True, True)
    mend(game)
    assert (await game.wait("10m")).pinged == ["player2"]


async def test_without_attach_files_the_words_go_to_the_channel(game):
    permit(game, attach_files=False)
    seen = await game.play("player1: /done")
    assert (seen.pinged, seen.files, "Pictures need Attach Files" in seen.text) == (["player2"], [], True)


@pytest.mark.parametrize(
    ("place", "lacking", "named"),
    [
        ("channel annexe", "send_messages", "Send Messages in this channel"),
        ("channel annexe", "view_channel", "View Channel"),
        ("thread den", "send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_no_game_is_opened_imported_or_moved_where_the_bot_may_not_post(game, tmp_path, place, lacking, named):
    (file := tmp_path / "game.json").write_bytes((await game.play("gm: /game export")).files[1].data)
    await game.play(f"in {place}")
    permit(game, **{lacking: False})
    for command in ("/game new game:freeform", f"/game import file:{file}", "/game relocate game:1"):
        seen = await game.play(f"gm: {command}")
        assert (seen.private, "changed nothing" in seen.text, named in seen.text) == (True, True, True)
    assert [tuple(row) for row in await game.bot.database.all("SELECT channel_id FROM games")] == [
        (game.world.main_channel.id,)
    ]


async def test_a_thread_under_a_game_points_to_it(game):
    await game.play("in thread chatter")
    for command in ("/game status", "/board", "/move to:B2", "/say text:Hello", "/hit target:Zzyzx", "/gm dice"):
        assert "The game is in #table" in await said(game, f"player1: {command}")
    assert "Start one with" in await said(game, "in channel annexe\nplayer1: /board")
