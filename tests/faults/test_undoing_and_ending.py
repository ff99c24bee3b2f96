"""No tap loses anything."""

import pytest

from bot.store.log import read_steps
from tests.support.inspection import session_of

STARTED = "gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start"
BY_POST = """
gm: /game new game:frostgrave options:pace=post, encounters=off
player1: /game join
player2: /game join
gm: /game start
player1: /done
player2: /done
player2: /orders text:Wz2: move N 2; Tf4: move N 2; rest: hold preview:false
player1: /orders text:Wz: move S 2; rest: hold preview:false
"""


async def places(driver):
    return {piece.name: piece.position for piece in (await session_of(driver)).referee.state.pieces.values()}


async def test_a_playing_gms_undo_names_whose_post_it_would_take(script, driver):
    assert "play by player2" in (await script("host-undoes-teammate")).after("/game undo").text
    assert list(await places(driver)) == ["Knight", "Rogue"]
    await driver.play("player1: click Undo anyway")
    assert list(await places(driver)) == ["Knight"]


async def test_an_old_undo_button_changes_nothing(script, driver):
    played = await script("old-undo-button-wipes-rounds")
    assert "earlier moment" in played.after("click Undo anyway").text
    assert (await session_of(driver)).referee.state.round == 3


async def test_the_gm_is_asked_before_their_edit_is_undone_or_their_secrets_are_shown(script, driver):
    played = await script("lone-player-overrules-gm")
    assert played.after("click Undo anyway").pinged == played.after("/game end").pinged == ["gm"]
    report, game = (file.data for file in played.after("/game export").files)
    assert (b"Ambusher" in report, b'"name":"Ambusher' in game) == (False, False)
    assert "Ambusher" in await places(driver)
    assert "Dice seed" in (await driver.play("gm: click Agree")).text


async def test_ending_asks_first_and_only_for_that_position(driver):
    await driver.play(f"{STARTED}\ngm: /game end\nplayer1: /act action:add Knight at C4")
    assert "earlier moment" in (await driver.play("gm: click End the game")).text
    await driver.play("gm: /game end\nplayer1: /say text:Wait!")
    assert (await session_of(driver)).record.status == "live"
    assert "Dice seed" in (await driver.play("gm: click End the game")).text


async def test_a_lobby_is_closed_by_its_gm_who_is_asked_if_others_have_joined(driver):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join")
    assert (await driver.play("player1: /game end")).pinged == ["gm"]
    assert "lose their seats" in (await driver.play("gm: /game end")).text
    assert "The table is closed" in (await driver.play("gm: click Close the table")).text
    assert "is over" in (await driver.play("player2: click Join")).text


async def test_an_old_agree_button_does_not_answer_a_new_proposal(driver):
    await driver.play(f"{STARTED}\nplayer1: /game end")
    backend = driver.simulator.backend.messages[driver.channel.id]
    asked = set(backend)
    await driver.play("player1: /act action:add Knight at C4\nplayer1: /game end")
    for message_id in set(backend) - asked:
        del backend[message_id]
    assert "earlier moment" in (await driver.play("player2: click Agree")).text


@pytest.mark.parametrize("leaving", ["/game leave", "/gm seat player:player1"])
async def test_a_game_waits_when_its_last_player_has_gone(driver, leaving):
    await driver.play("player1: /game new game:freeform\nplayer1: /game join\nplayer1: /game start")
    assert "the game waits" in (await driver.play(f"player1: {leaving}")).text
    assert (await driver.wait("3d")).pinged == []
    assert (await session_of(driver)).referee.state.round == 1


async def test_a_lone_player_can_leave_and_come_back(script, driver):
    played = await script("solo-leave-ends-game")
    assert "player1, your turn" in played.after("/game join").text
    assert (await session_of(driver)).referee.state.round == 1


async def test_the_status_leaves_out_what_was_undone(script, driver):
    await script("status-lists-undone")
    status = (await driver.play("gm: click Undo anyway\nplayer2: /game status")).text
    assert ("puts 🔵 Knight at C4" in status, "F6" in status) == (True, False)


async def test_a_run_button_is_good_only_for_its_own_turn(driver):
    await driver.play(f"{STARTED}\nplayer1: /orders text:add Knight at C4\nplayer1: /done\nplayer2: /done")
    assert "earlier moment" in (await driver.play("player1: click Run orders")).text
    assert await places(driver) == {}


@pytest.mark.parametrize("label", ["Cancel orders", "Discard"])
async def test_an_old_button_throws_away_no_newer_orders(driver, label):
    await driver.play(f"{STARTED}\nplayer2: /orders text:add Old at C4 preview:false\nplayer2: click My orders")
    await driver.play("player2: /orders text:add Draft at C4\nplayer2: /orders text:add New at C4 preview:false")
    assert "earlier moment" in (await driver.play(f"player2: click {label}")).text
    await driver.play("player1: /done")
    assert list(await places(driver)) == ["New"]


async def test_an_undo_leaves_a_rivals_queued_orders_to_run(script):
    assert "will run when their turn comes" in (await script("undo-pauses-rivals-orders")).after("My orders").text


async def test_orders_that_an_undo_takes_back_are_queued_again_and_their_owner_is_told(driver):
    await driver.play(f"{STARTED}\nplayer2: /orders text:add Rogue at F6 preview:false\nplayer1: /done")
    seen = await driver.play("gm: /game undo\ngm: click Undo anyway")
    assert ("player2: the orders that had run are queued again" in seen.text, "player2" in seen.pinged) == (True, True)
    assert await places(driver) == {}
    await driver.play("player1: /done")
    assert list(await places(driver)) == ["Rogue"]


async def test_undone_orders_that_would_run_again_at_once_are_paused(driver):
    await driver.play(f"{STARTED}\nplayer1: /orders text:add Knight at C4 preview:false")
    assert "paused" in (await driver.play("player1: /game undo")).text
    assert await places(driver) == {}
    await driver.play("player1: click Resume orders")
    assert list(await places(driver)) == ["Knight"]


async def test_orders_for_a_later_round_wait_as_a_draft(driver):
    await driver.play(f"{STARTED}\nplayer1: /done\nplayer2: /done\nplayer2: /orders text:add Late at F6 preview:false")
    assert "kept as your draft" in (await driver.play("player2: /game undo")).text
    assert await places(driver) == {}
    assert "add Late at F6" in (await driver.play("player2: /orders")).form.fields["Orders"]


async def test_orders_for_ones_next_turn_do_not_run_in_the_turn_that_one_reopens(driver):
    await driver.play(f"{STARTED}\nplayer1: /done\nplayer1: /orders text:add Next at F6 preview:false")
    assert "kept as your draft" in (await driver.play("player1: /game undo")).text
    assert await places(driver) == {}


async def test_orders_that_are_set_aside_beside_a_draft_can_be_had_again(driver):
    await driver.play(f"{STARTED}\nplayer1: /done\nplayer1: /orders text:add Next at F6 preview:false")
    seen = await driver.play("player1: /orders text:add Draft at C4\nplayer1: /game undo")
    assert "if you write `again`" in seen.text
    assert "add Draft at C4" in (await driver.play("player1: /orders")).form.fields["Orders"]
    await driver.play("player1: /orders text:again preview:false")
    assert list(await places(driver)) == ["Next"]


async def test_newer_orders_that_give_way_to_returned_ones_are_mentioned(driver):
    await driver.play(f"{STARTED}\nplayer2: /orders text:add Old at F6, done preview:false\nplayer1: /done")
    await driver.play("player2: /orders text:add New at C4 preview:false")
    seen = await driver.play("gm: /game undo\ngm: click Undo anyway")
    assert "Those that you wrote since are kept as your draft" in seen.text


async def test_a_seats_next_holder_is_asked_before_undoing_the_last_ones_post(driver):
    await driver.play(f"{STARTED}\nplayer1: /act action:add Knight at C4\ngm: /gm seat player:player1 to:player3")
    assert "play by player1" in (await driver.play("player3: /game undo")).text
    assert list(await places(driver)) == ["Knight"]


async def test_a_gm_is_told_that_an_undo_takes_back_a_leavers_play(driver):
    await driver.play(f"{STARTED}\nplayer1: /act action:add Knight at C4\nplayer1: /game leave")
    assert "play by player1" in (await driver.play("gm: /game undo")).text
    assert "Knight" in await places(driver)


async def test_a_player_does_not_undo_unasked_what_the_gm_did_for_them(driver):
    await driver.play(f"{STARTED}\ngm: /gm advance player:player1")
    assert "play by the GM" in (await driver.play("player1: /game undo")).text
    assert set((await driver.play("player1: click Ask everyone")).pinged) == {"player2", "gm"}


async def test_undoing_a_flagged_step_settles_its_dispute(driver):
    await driver.play(f"{STARTED}\nplayer1: /act action:add Knight at C4\nplayer2: /game flag\nplayer1: /game undo")
    assert list((await session_of(driver)).record.waiting) == ["p1"]


async def test_a_flag_does_not_outlast_its_player_and_the_gm(driver):
    await driver.play(f"{STARTED}\nplayer1: /act action:add Knight at C4\nplayer2: /game flag")
    assert "Only whoever raised" in (await driver.play("player1: click Withdraw flag")).text
    await driver.play("player2: /game leave")
    assert "Only whoever raised" in (await driver.play("player3: click Withdraw flag")).text
    assert "is withdrawn" in (await driver.play("player1: click Withdraw flag")).text


@pytest.mark.parametrize(
    "away_and_back",
    [
        "player2: /game leave\nplayer2: /game join",
        "gm: /gm seat player:p2 to:player3\ngm: /gm seat player:p2 to:player2",
    ],
)
async def test_a_player_who_comes_back_to_a_seat_has_their_orders(driver, away_and_back):
    await driver.play(
        f"{STARTED}\nplayer2: /me fallback then:hold\nplayer2: /orders text:add Rogue at F6 preview:false"
    )
    assert "Rogue" not in (await driver.play(away_and_back)).text
    assert "add Rogue at F6" in (await driver.play("player2: /orders")).form.fields["Orders"]
    assert (await session_of(driver)).record.referee_state.queue("p2").on_stale == "hold"


async def test_voiding_a_question_does_not_void_the_set_up(driver):
    await driver.play("gm: /game new game:ghost-front options:skirmish\nplayer1: /game join\nplayer1: /game start")
    assert "part of the set-up" in (await driver.play("gm: /gm question do:void")).text
    assert "Round 1" in (await driver.play("gm: /gm question")).text


async def test_a_turn_played_by_post_and_undone_keeps_everybodys_orders(driver):
    await driver.play(BY_POST)
    moved = await places(driver)
    await driver.play("gm: /game undo\ngm: click Undo anyway")
    assert await places(driver) != moved
    await driver.play("player1: /orders text:Wz: move S 2; rest: hold preview:false")
    assert await places(driver) == moved


async def test_a_redo_in_a_turn_played_by_post_runs_the_rest_of_its_orders_again(driver):
    await driver.play(BY_POST)
    moved = await places(driver)
    session = await session_of(driver)
    steps = await read_steps(session.database, session.record.id)
    first_move = next(step.number for step in steps if any(told.event.kind == "moved" for told in step.record.told))
    assert "again with the same dice" in (await driver.play(f"gm: /gm redo step:{first_move}\ngm: click Redo")).text
    assert await places(driver) == moved


async def test_a_redo_keeps_its_correction_and_its_ruling_across_the_question(driver):
    await driver.play("gm: /game new game:ghost-front options:tutorial\nplayer1: /game join\ngm: /game start")
    await driver.play("player1: /move figure:Scout to:N 2")
    step = (await session_of(driver)).record.referee_state.version
    await driver.play("player1: /done")
    seen = await driver.play(f"gm: /gm redo step:{step} figure:Scout what:move by:-1 ruling:Mud slows scouts.")
    assert ("Mud slows scouts." in seen.text, "later play by player1" in seen.text) == (True, True)
    assert "-1" in (await driver.play("gm: click Redo anyway")).text


async def test_a_campaign_is_deleted_only_as_it_was_when_the_gm_was_asked(driver):
    await driver.play("gm: /campaign new name:Club game:freeform\ngm: /campaign delete campaign:Club")
    await driver.play("gm: /campaign record winner:player1")
    assert "earlier moment" in (await driver.play("gm: click Delete it")).text


async def test_a_strike_names_its_result_and_never_takes_another(driver):
    await driver.play("gm: /campaign new name:Club game:freeform")
    await driver.play("gm: /campaign record winner:player1\ngm: /campaign record winner:player2")
    assert "player1" in (await driver.play("gm: /campaign strike result:1")).text
    assert "player1" in (await driver.play("gm: /campaign history")).text
    await driver.play("in channel other\ngm: /campaign strike result:1\ngm: click Strike it\nin table")
    assert "earlier moment" in (await driver.play("gm: click Strike it")).text
    history = (await driver.play("gm: /campaign history")).text
    assert ("player1" in history, "player2" in history) == (False, True)


async def test_an_old_button_does_not_delete_a_roster_that_has_changed(driver):
    await driver.play("player1: /roster create game:ghost-front start:random name:Old")
    await driver.play("player1: /roster delete roster:Old\nplayer1: /roster rename name:Kept roster:Old")
    assert "earlier moment" in (await driver.play("player1: click Delete it")).text
    assert "Kept" in (await driver.play("player1: /roster list")).text


async def test_a_scenarios_part_is_handed_back_when_it_is_removed(driver):
    await driver.play(
        "gm: /scenario new name:Barrow game:freeform\ngm: /scenario trigger when:round 2 narrate:Fog falls"
    )
    seen = await driver.play("gm: /scenario remove part:trigger 1")
    assert b"Fog falls" in seen.files[-1].data


async def test_a_pack_that_is_replaced_is_handed_back(driver, tmp_path):
    driver.folder = tmp_path
    await driver.play("gm: /campaign new name:Club game:ghost-front")
    for move in (11, 12):
        (tmp_path / "house.toml").write_text(f'[[archetype]]\nname = "Scout"\nprofile.move = {move}\n')
        seen = await driver.play("gm: /campaign pack add file:house.toml")
    assert b"move = 11" in seen.files[0].data


async def test_returned_orders_are_shown_whole_in_a_game_with_no_figures(driver):
    await driver.play("gm: /game new game:ghost-star\nplayer1: /game join\ngm: /game start\ngm: /gm advance")
    await driver.play("player1: /orders text:rest: auto; next turn; rest: hold preview:false")
    await driver.play("gm: /game undo\ngm: click Undo anyway")
    assert "rest: auto" in (await driver.play("player1: click My orders")).text
