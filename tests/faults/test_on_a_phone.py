"""Forms, names and speech, as Discord's clients treat them.

The driver fails any test in which a form reuses an id, a mention does not ping, an id is too long, or the database is
changed before the interaction is acknowledged.
"""

import re

import pytest
from PIL import Image

from bot.service.common.controls import ID_PATTERN
from tests.support.inspection import session_of
from tests.support.messages import fail, permit, said
from tests.support.openings import FREEFORM

LOAD_IT = "in channel annexe\ngm: /game new game:freeform\ngm: /game join\ngm: /scenario load"
TYPED = "*Hush.* ||The key|| is at https://a.example/old_map@2 🔥"
POSTED = "*Hush.* ||The key|| is at <https://a.example/old_map@2> 🔥"


@pytest.fixture
async def game(driver):
    await driver.play(FREEFORM)
    return driver


@pytest.mark.parametrize(
    "command",
    ["/orders", "/gm narrate", "/table add", "/roster edit", "/scenario edit", "/scenario creature copy:Thug"],
)
async def test_a_form_opened_twice_has_new_ids(driver, command):
    await driver.play("gm: /game new game:freeform\ngm: /game join\ngm: /game start")
    await driver.play("gm: /roster create game:frostgrave start:random\ngm: /scenario new name:Barrow game:frostgrave")
    first, second = await driver.play(f"gm: {command}"), await driver.play(f"gm: {command}")
    assert first.form.title == second.form.title


BAND = "player1: /roster create game:frostgrave start:The Borrowed Hours name:Band"


async def test_a_roster_form_never_overwrites_a_later_change(driver):
    first = await driver.play(f"{BAND}\nplayer1: /roster edit")
    stale = driver._forms["player1"]
    changed = first.form.fields["Roster"].replace("Odile", "Greta").replace("\n", "\\n")
    await driver.play(f"player1: /roster edit\nplayer1: submit Roster:{changed}")
    driver._forms["player1"] = stale
    seen = await driver.play("player1: submit")
    assert ("has changed since" in seen.text, seen.files[0].data.decode()) == (True, first.form.fields["Roster"])
    assert "Greta" in (await driver.play("player1: click Edit as text")).form.fields["Roster"]


async def test_a_refused_draft_is_handed_back_once_the_roster_has_moved_on(driver):
    first = await driver.play(f"{BAND}\nplayer1: /roster edit")
    await driver.play("player1: submit Roster:nonsense")
    assert (await driver.play("player1: /roster edit")).form.fields["Roster"] == "nonsense"
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("UPDATE roster_drafts SET revision = revision + 1")
    seen = await driver.play("player1: /roster edit")
    assert (seen.form, seen.files[0].data) == (None, b"nonsense")
    assert (await driver.play("player1: /roster edit")).form == first.form


async def test_a_scenario_form_never_overwrites_a_later_change(driver):
    await driver.play("gm: /scenario new name:Barrow game:freeform\ngm: /scenario edit")
    seen = await driver.play("gm: /scenario place what:Marker at:B2 name:Well\ngm: submit")
    assert ("changed nothing" in seen.text, b"Barrow" in seen.files[0].data) == (True, True)
    assert "Well" in await said(driver, "gm: /scenario edit\ngm: submit")


async def test_a_creature_form_never_overwrites_a_later_change(driver):
    await driver.play("gm: /scenario new name:Barrow game:frostgrave\ngm: /scenario creature copy:Bear")
    await driver.play("gm: submit Profile:name: Old Tom\ngm: /scenario creature copy:Old Tom")
    assert "changed nothing" in await said(driver, "gm: /scenario remove part:creature 1\ngm: submit")


async def test_the_table_form_outlives_a_restart_with_its_options(driver):
    await driver.play("player1: /table add\nplayer1: submit name:Mood rows:Grim")
    await driver.play("player1: /table add name:Mood dice:d4 replace:true\nrestart")
    await driver.play("player1: submit rows:1-3 Calm\\n4 Wild")
    assert "Mood (d4)" in await said(driver, "player1: /table list")


async def test_a_form_from_before_an_upgrade_hands_back_its_text(game, monkeypatch):
    await game.play("gm: /gm narrate")
    monkeypatch.setattr("cogs.forms.ID_PATTERN", ID_PATTERN.replace("vp", "other"))
    assert (await game.play("gm: submit Story:Dusk")).files[0].data == b"Dusk"


async def test_only_whoever_is_called_is_mentioned(game):
    (post,) = (await game.play("player1: /say text:Over to you\nplayer1: /done")).posts
    assert set(re.findall(r"<@(\d+)>", post.markdown)) == {str(game.user_id("player2"))}
    assert "player1" in post.text
    for line in ("player2: /game log", "player2: /roll dice:d6", "wait 2m"):
        seen = await game.play(line)
        assert ("<@" in seen.markdown, "player2" in seen.text) == (False, True)


async def test_a_name_is_current_stays_text_and_is_found_after_a_restart(driver):
    await driver.play("gm: /campaign new name:Club game:freeform\nplayer1: /campaign join\nplayer2: /campaign join")
    backend, guild = driver.simulator.backend, driver.world.server()
    backend.guilds[guild.id].members[driver.user_id("player1")].nick = "*Ann* @everyone"
    backend.remove_member(guild.id, driver.user_id("player2"))
    seen = await driver.play("restart\ngm: /campaign show")
    assert ("*Ann* @everyone 0 points" in seen.text, "player2 0 points" in seen.text) == (True, True)
    await driver.restart()
    fail(driver, "GET", "/guilds/*", 503, 0)
    assert "somebody 0 points" in await said(driver, "gm: /campaign show")


async def test_settling_and_pairing_answer_in_a_new_message_that_can_ping(driver):
    await driver.play("gm: /campaign new name:Club game:freeform\nplayer1: /campaign join\nplayer2: /campaign join")
    assert (await driver.play("gm: /campaign pair")).pinged == ["player1", "player2"]
    assert [(post.private, post.edited) for post in (await driver.play("gm: /campaign settle")).posts] == [
        (False, False)
    ]


async def test_the_host_is_pinged_once_when_the_lobby_fills(driver):
    await driver.play("gm: /game new game:ghost-legions")
    lines = ["player1: /game join", "player2: /game join", "player2: /game leave", "player3: /game join"]
    assert [(await driver.play(line)).pinged for line in lines] == [[], ["gm"], [], []]
    await driver.play("in channel annexe\nplayer1: /game new game:ghost-legions\nplayer2: /game join")
    assert (await driver.play("player1: /game join")).pinged == []


@pytest.mark.parametrize(
    "lines",
    [
        "player1: /say text:{}",
        "player1: /say text:{}\nplayer2: /game log",
        "gm: /gm narrate text:{}",
        "gm: /gm whisper player:player1 text:{}\nplayer1: click whisper",
        "gm: /gm notes add:{}",
        "gm: /gm ruling add title:Keys text:{}",
        "gm: /gm ruling add title:Keys text:{}\nplayer1: /rule name:Keys",
        "player1: /act action:roll d6\nplayer2: /game flag reason:{}",
        "gm: /campaign new name:Club game:freeform\ngm: /campaign journal write:{}",
        "gm: /campaign new name:Club game:freeform\ngm: /campaign journal write:{}\ngm: /campaign journal",
        "gm: /scenario new name:Barrow game:freeform briefing:{}\n" + LOAD_IT,
    ],
)
async def test_prose_keeps_its_links_emphasis_spoilers_and_emoji(game, lines):
    assert POSTED in (await game.play(lines.format(TYPED))).markdown


async def test_prose_pings_nobody_and_cannot_pass_for_the_bot(driver):
    await driver.play("gm: /campaign new name:Club game:freeform\ngm: /campaign journal\ngm: click Write")
    seen = await driver.play(f"gm: submit Entry:Day one\\n▶ <@{driver.user_id('player1')}>, your turn. @here")
    assert (seen.pinged, seen.text.splitlines()[1:]) == ([], ["> Day one", "> ▶ player1, your turn. @here"])


async def test_a_rulings_title_gives_away_no_spoiler(game):
    for secret in ("poisoned", "harmless"):
        await game.play(f"player1: /act action:roll d6\nplayer2: /game flag\ngm: /gm uphold ruling:It is ||{secret}||")
    titles = (await game.play("player1: complete /gm ruling remove title:")).names
    assert [title.partition(": ")[2] for title in titles] == ["It is …", "It is …"]


async def test_speech_keeps_its_words_when_its_embed_is_dropped(game, tmp_path):
    Image.new("RGB", (64, 64), "teal").save(face := tmp_path / "face.png")
    await game.play(f"player1: /act action:add Knight at C4\ngm: /gm picture figure:Knight file:{face}")
    permit(game, embed_links=False)
    (post,) = (await game.play("player1: /say as:Knight text:Stand fast")).posts
    assert post.text.splitlines()[0] == "💬 Knight (player1): “Stand fast”"


@pytest.mark.parametrize("show", ["everyone", "me", "gm"])
@pytest.mark.parametrize("letter", ["a", "é"])
async def test_a_roll_of_any_length_can_be_rolled_again(driver, show, letter):
    for size in range(70, 92):
        comment = letter * ((size - 3) // len(letter.encode()))
        assert "Roll again" in (await driver.play(f"player1: /roll dice:d6 {comment} show:{show}")).buttons
    assert comment in await said(driver, "player1: click Roll again")


async def test_gm_has_room_for_another_subcommand(driver):
    (gm,) = [command for command in driver.bot.command_payloads() if command["name"] == "gm"]
    assert len(gm["options"]) < 25


async def test_the_scripts_of_a_label_sent_for_its_value_and_of_a_thread(script, driver):
    assert "from 6 to 1" in (await script("label-sent-for-value")).after("to:1").text
    await driver.play("gm: /game end\ngm: click End the game")
    assert "The game is in #table" in (await script("thread-of-a-game-channel")).after("/board").text


LONG, LONGER = ("Archibald " + "Featherstonehaugh " * 3).strip(), ("Bartholomew " + "Cholmondeley " * 4).strip()


async def test_an_action_on_a_figure_with_a_long_name_has_a_button_that_outlives_a_restart(driver):
    await driver.play("gm: /game new game:frostgrave options:tutorial\nplayer1: /game join\ngm: /game start")
    await driver.play("gm: /gm move figure:Skeleton to:18.5,19")  # In plain sight, and beyond a Leap.
    seen = await driver.play(f"gm: /gm set figure:Skeleton what:name to:{LONGER}")
    assert any(label.startswith("Odile: Cast Mind Control at Bartholomew") for label in seen.options)
    await driver.play("player1: click All actions\nplayer1: click Odile\nplayer1: click Cast\nplayer1: click Leap")
    await driver.play("player1: click Edda\nrestart")
    seen = await driver.play("player1: click Bartholomew")
    assert "Leap" in await said(driver, f"player1: click {seen.buttons[0]}")


async def test_a_redo_with_a_long_name_can_be_confirmed(driver):
    await driver.play("gm: /game new game:frostgrave options:tutorial\nplayer1: /game join\ngm: /game start")
    await driver.play(f"gm: /gm set figure:Odile what:name to:{LONG}\nplayer1: /move figure:{LONG} to:N 1")
    step = (await session_of(driver)).record.referee_state.version
    await driver.play(f"player1: /done\ngm: /gm redo step:{step} figure:{LONG} what:casting by:-100")
    assert "-100 casting" in await said(driver, "gm: click Redo anyway")


async def test_a_new_roster_keeps_the_longest_name_in_any_campaign(driver):
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("INSERT INTO sqlite_sequence VALUES ('campaigns', 999999)")
    await driver.play("gm: /campaign new name:Winter game:ghost-legions")
    await driver.play(f"gm: /roster create game:ghost-legions name:{LONGER}x campaign:Winter\ngm: click Random")
    assert (await driver.play("gm: complete /roster show roster:")).names == [f"{LONGER}x"]


async def test_a_host_with_no_seat_and_no_role_is_the_one_pinged(driver):
    await driver.play("gm: /campaign new name:Club game:ghost-legions\nplayer1: /campaign join")
    await driver.play("player1: /game new game:ghost-legions campaign:Club\nplayer2: /game join")
    assert (await driver.play("player3: /game join")).pinged == ["player1"]


@pytest.mark.parametrize(
    "meanwhile", ["player1: /orders text:add Page at B2", "gm: /gm seat player:player1 to:player3"]
)
async def test_an_orders_form_that_is_too_late_is_handed_back(game, meanwhile):
    seen = await game.play(f"player1: /orders\n{meanwhile}\nplayer1: submit Orders:add Knight at C4")
    assert [file.data for file in seen.files] == [b"add Knight at C4"]


async def test_prose_that_would_lose_its_end_is_refused_and_handed_back(game):
    seen = await game.play(f"gm: /gm narrate text:{'[_*_] ' * 240}The end")
    assert (seen.private, seen.files[0].data.endswith(b"The end")) == (True, True)
