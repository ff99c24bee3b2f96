"""Plain words through `/orders`, its form and `/act`."""

import math

import pytest

from rules.core.engine.stand_in import skill_of
from rules.core.state.game_state import Skill
from tests.support.inspection import session_of

TABLE = """
gm: /game new game:frostgrave options:pace={},table=24
player1: /game join roster:The Open Eye
player2: /game join
gm: /game start
"""


@pytest.fixture
async def table(driver):
    await driver.play(TABLE.format("post"))
    return driver


async def queued(driver):
    return (await session_of(driver)).record.referee_state.queue("p1").written().splitlines()


async def test_each_figures_line_starts_with_its_name(table):
    seen = await table.play("player1: /orders text:The wizard moves up 2 inches and Hugh guards her.")
    lines = [line for line in seen.text.splitlines() if line.startswith(("Cassia", "Hugh"))]
    assert lines[0] == 'Cassia (Wizard): move forward 2 · 2"'
    assert lines[1].startswith("Hugh (Barbarian): follow Cassia (Wizard) · ")


async def test_two_readings_are_buttons_and_nothing_is_sent_until_one_is_tapped(table):
    seen = await table.play("player1: /orders text:Cassia or Hugh falls back. Jory waits preview:false")
    assert seen.buttons == ["Cassia", "Hugh", "Leave it out", "Edit as text", "Discard"]
    assert await queued(table) == []
    await table.play("player1: click Hugh\nplayer1: click Send")
    assert await queued(table) == ["Hugh: move back", "Jory: hold"]


async def test_what_is_not_understood_is_quoted_and_the_rest_can_be_sent(table):
    seen = await table.play("player1: /orders\nplayer1: submit Orders:Hugh juggles. Jory waits")
    assert ("“Hugh juggles”" in seen.text, seen.buttons[0]) == (True, "Send without that")
    await table.play("player1: click Send without that")
    assert await queued(table) == ["Jory: hold"]


async def test_words_that_were_passed_over_are_shown_even_with_no_preview(table):
    seen = await table.play("player1: /orders text:Jory waits because he is scared preview:false")
    assert ("“because he is scared”" in seen.text, await queued(table)) == (True, [])


async def _give_bone_dart(driver):
    await driver.play("gm: /gm set figure:Cassia what:spell:bone-dart to:8")


async def test_harm_to_a_friend_asks_even_with_no_preview(table):
    await _give_bone_dart(table)
    seen = await table.play("player1: /orders text:Cassia: cast bone dart at Hugh preview:false")
    assert ("could harm your own Hugh" in seen.text, seen.buttons[0], await queued(table)) == (True, "Send anyway", [])
    await table.play("player1: click Send anyway")
    assert await queued(table) == ["Cassia: cast bone dart at Hugh"]


async def test_done_does_not_send_harm_to_a_friend_unasked(table):
    await _give_bone_dart(table)
    seen = await table.play("player1: /cast figure:Cassia spell:Bone Dart target:Hugh\nplayer1: /done")
    assert ("could harm your own Hugh" in seen.text, await queued(table)) == (True, [])


@pytest.fixture
async def live(driver):
    await driver.play(TABLE.format("live") + "player1: /done\nplayer2: /done")
    if (await session_of(driver)).referee.waiting_on() == ("p2",):
        await driver.play("player2: /done everyone:true")
    return driver


async def test_a_live_command_that_harms_a_friend_asks_first(live):
    await _give_bone_dart(live)
    before = (await session_of(live)).record.position
    seen = await live.play("player1: /act action:Cassia casts bone dart at Hugh, empower up to 0")
    assert (seen.buttons, (await session_of(live)).record.position) == (["Do it anyway"], before)
    assert "Bone Dart" in (await live.play("player1: click Do it anyway")).text


async def test_act_asks_with_buttons_and_then_acts(live):
    start = (await session_of(live)).referee.world.named("Cassia")[0].position.point
    assert (await live.play("player1: /act action:Cassia or Hugh steps up 1")).buttons == ["Cassia", "Hugh"]
    await live.play("player1: click Cassia")
    assert math.dist((await session_of(live)).referee.world.named("Cassia")[0].position.point, start) == pytest.approx(
        1
    )


async def test_act_runs_what_takes_several_actions(live):
    start = (await session_of(live)).referee.world.named("Cassia")[0].position.point
    await live.play("player1: /act action:the wizard steps up 1 and then up 1 again")
    assert math.dist((await session_of(live)).referee.world.named("Cassia")[0].position.point, start) == pytest.approx(
        2
    )


async def test_an_old_draft_keeps_only_what_is_still_possible(table):
    await table.play(
        "player1: /orders text:Cassia waits. Jory follows Hugh\ngm: /gm remove figure:Hugh\ngm: /gm advance"
    )
    lines = (await table.play("player1: /orders")).form.fields["Orders"].splitlines()
    assert "Cassia: hold" in lines
    assert [line for line in lines if "Hugh" in line] == []
    assert any(line.startswith("Jory: ") for line in lines)


async def test_the_lobby_sets_how_well_the_bot_plays_a_rival(driver):
    seen = await driver.play("player1: /game new game:ghost-legions\nplayer1: /game join")
    assert {"Easy", "✓ Normal", "Hard"} <= {*seen.buttons}
    await driver.play("player1: click Hard\nplayer1: click Start")
    referee = (await session_of(driver)).referee
    assert skill_of(referee, "p2") is Skill.HARD
