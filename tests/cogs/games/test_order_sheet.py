"""Give orders and My view."""

import pytest

from bot.service.common.render_queue import PICTURES_A_MINUTE
from tests.support.inspection import session_of

FRONT = "gm: /game new game:ghost-front options:tutorial\nplayer1: /game join\nplayer2: /game join\ngm: /game start"


@pytest.fixture
async def table(driver):
    """player1 has the Scout and the Sniper."""
    await driver.play(FRONT)
    return driver


async def queued(driver):
    return (await session_of(driver)).record.referee_state.queue("p1").written().splitlines()


async def test_a_whole_turn_is_sent_in_two_taps(table):
    sheet = await table.play("player1: click Give orders")
    assert (sheet.private, sheet.buttons[0], len(sheet.files)) == (True, "Send: run orders when all are in", 1)
    await table.play("player1: click Send")
    assert [line.partition(":")[0] for line in await queued(table)] == ["Scout", "Sniper"]


async def test_one_figures_orders_change_in_three_taps_and_keep_their_place(table):
    await table.play("player1: click Give orders\nplayer1: click Scout")
    assert "Scout: hold" in (await table.play("player1: click Hold")).text
    await table.play("player1: click Send")
    first, second = await queued(table)
    assert (first, second.startswith("Sniper: fetch")) == ("Scout: hold", True)


async def test_a_numbered_spot_is_a_move_to_its_square(table):
    page = await table.play("player1: click Give orders\nplayer1: click Scout")
    label = next(label for label in page.buttons if label.startswith("2 · "))
    await table.play(f"player1: click {label}\nplayer1: click Send\nplayer2: /done")
    world = (await session_of(table)).referee.world
    assert world.board.square_name(world.named("Scout")[0].position.point) == label.removeprefix("2 · ")


async def test_a_longer_choice_is_picked_from_the_select(table):
    page = await table.play("player1: click Give orders\nplayer1: click Sniper")
    assert "Let the bot decide" in page.options
    await table.play("player1: select Let the bot decide\nplayer1: click Send")
    assert (await queued(table))[1] == "Sniper: auto"


async def test_orders_can_be_typed_for_one_figure_and_put_first(table):
    await table.play("player1: click Give orders\nplayer1: click Sniper\nplayer1: click Type it")
    await table.play("player1: submit Orders:move E 2\nplayer1: click Sniper\nplayer1: click Go first")
    await table.play("player1: click Send")
    assert (await queued(table))[0] == "Sniper: move E 2"


async def test_what_is_not_understood_of_one_figures_orders_stays_in_the_draft(table):
    await table.play("player1: click Give orders\nplayer1: click Sniper\nplayer1: click Type it")
    assert "“dance”" in (await table.play("player1: submit Orders:dance")).text
    assert "Sniper: dance" in (await table.play("player1: click Edit as text")).form.fields["Orders"]


async def test_orders_for_another_figure_are_handed_back(table):
    typed, why = "hold; Scout: hold", "only what Sniper does"
    await table.play("player1: click Give orders\nplayer1: click Sniper\nplayer1: click Type it")
    seen = await table.play(f"player1: submit Orders:{typed}")
    assert why in seen.text
    assert [file.data.decode() for file in seen.files] == [typed]


async def test_a_change_is_kept_when_the_sheet_is_opened_again_but_not_into_the_next_round(table):
    await table.play("player1: click Give orders\nplayer1: click Scout\nplayer1: click Hold")
    assert "Scout: hold" in (await table.play("player1: click Give orders")).text
    await table.play("gm: /gm advance")
    assert "Scout: hold" not in (await table.play("player1: click Give orders")).text


async def test_single_commands_go_onto_the_sheet_and_done_sends_it(table):
    assert any("Contact" in name for name in (await table.play("player1: complete /move figure:Scout to:")).names)
    seen = await table.play("player1: /move figure:Scout to:E 2")
    assert (seen.private, "not sent yet" in seen.text) == (True, True)
    await table.play("player1: /done")
    assert (await queued(table))[0] == "Scout: move E 2"
    assert (await session_of(table)).record.waiting.keys() == {"p2"}


async def test_a_second_command_follows_on_from_the_first(table):
    await table.play("gm: /gm place what:Murk at:H9\ngm: /gm move figure:Scout to:H12")
    await table.play("player1: /move figure:Scout to:N 1\nplayer1: /hit target:Murk\nplayer1: /done")
    assert (await queued(table))[0] == "Scout: move N 1, hit Murk"


async def test_my_view_says_who_can_get_at_whom_and_what_became_of_the_last_orders(driver):
    await driver.play("gm: /game new game:frostgrave\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await driver.play("gm: /gm place what:Bear at:Wz\ngm: /gm place what:Wolf at:A9")
    view = (await driver.play("player1: click My view")).by("player1")
    assert view.private
    assert "fighting 👾 Bear" in view.text
    assert "Can be charged by 👾 Bear" in view.text
    assert "Can charge 👾 Bear" in view.text
    await driver.play("player1: /orders text:Ap: move to Wolf preview:false\ngm: /gm remove figure:Wolf")
    await driver.play("gm: /gm remove figure:Bear\nplayer2: /done")
    assert "“move to Wolf” can't be done" in (await driver.play("player1: click My view")).text


async def test_only_what_was_left_as_suggested_is_rethought_when_an_entity_appears(table):
    await table.play("gm: /gm move figure:Scout to:A\nplayer1: click Give orders\nplayer1: click Send")
    await table.play("player2: click Give orders\nplayer2: click Medic\nplayer2: click Hold\ngm: /gm dice faces:6")
    sheet = (await session_of(table)).record.referee_state.queue("p2").draft
    await table.play("player2: click Send")
    rolls = (await table.play("player1: click Every roll")).text
    assert "Trooper: fetch Contact" in sheet
    assert ("Scout scans" in rolls, "Trooper attacks" in rolls, "Medic holds" in rolls) == (True, True, True)


async def test_a_suggested_goal_does_not_outlast_its_turn_but_a_chosen_one_does(table):
    await table.play("player1: click Give orders\nplayer1: click Scout\nplayer1: click Fetch\nplayer1: click Send")
    session = await session_of(table)
    assert [session.referee.world.piece(key).name for key in session.record.referee_state.queue("p1").goals] == [
        "Scout"
    ]


async def test_the_form_does_not_open_on_last_rounds_suggestions(table):
    await table.play("player1: click Give orders\ngm: /gm advance\ngm: /gm remove figure:Scout")
    assert "Scout" not in (await table.play("player1: /orders")).form.fields["Orders"]


async def test_orders_can_still_be_given_past_the_limit_on_pictures(table):
    await table.play("player1: /board\n" * PICTURES_A_MINUTE)
    sheet = await table.play("player1: click Give orders")
    assert (sheet.files, sheet.buttons[0].startswith("Send")) == ([], True)


async def test_odds_are_given_while_orders_are_awaited(table):
    await table.play("gm: /gm remove figure:Sniper\ngm: /gm move figure:Scout to:A")
    assert "%" in (await table.play("player1: /odds action:scan")).text


async def test_paused_orders_can_be_resumed_from_the_channels_last_message(driver):
    await driver.play("gm: /game new game:ghost-front options:tutorial\nplayer1: /game join\ngm: /game start")
    await driver.play("gm: /gm move figure:Scout to:A\ngm: /gm dice faces:6")
    seen = await driver.play("player1: /orders text:Scout: scan; Medic: move E 1 preview:false")
    (post,) = [post for post in seen.posts if not post.private]
    assert ("your orders are paused" in post.text, "Resume orders" in post.buttons) == (True, True)
