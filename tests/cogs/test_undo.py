import re

from tests.support.inspection import session_of


async def archer(driver):
    return next(
        piece for piece in (await session_of(driver)).referee.state.pieces.values() if piece.name == "Red Archer"
    )


async def test_a_player_takes_back_a_move_in_public_and_the_log_keeps_it(tower):
    await tower.play("player1: /move figure:Archer to:N 2")
    seen = await tower.play("player1: /game undo")
    assert (seen.private, seen.pinged, (await archer(tower)).position.y) == (False, ["player2"], 14)
    assert "(undone) 🔵 Red Archer moves" in (await tower.play("player2: /game log")).text
    assert "nothing to undo" in (await tower.play("player1: /game undo")).text


async def test_undoing_a_die_takes_every_player(tower):
    await tower.play("player1: /hit figure:Archer target:Blue Archer")
    assert "rolled dice" in (await tower.play("player1: /game undo")).text
    assert "player2 must still agree" in (await tower.play("player1: click Ask everyone")).text
    assert "no seat" in (await tower.play("player3: click Agree")).text
    assert "1 die is void" in (await tower.play("player2: click Agree")).text
    assert (await session_of(tower)).referee.state.finished == []


async def test_a_proposal_lapses_when_the_game_moves_on(tower):
    await tower.play("player1: /game end\nplayer1: /move figure:Archer to:N 2")
    assert "earlier moment" in (await tower.play("player2: click Agree")).text


async def test_the_gm_goes_back_any_distance_but_not_past_the_set_up(tower):
    await tower.play("player1: /move figure:Archer to:N 2\nplayer2: /hit figure:Archer target:Red Archer")
    await tower.play("gm: /game undo step:1\ngm: click Undo anyway")
    state = (await session_of(tower)).referee.state
    assert (state.round, state.moved, state.finished) == (1, [], [])


async def test_undoing_past_the_end_seals_new_dice_since_the_old_seed_is_public(tower):
    await tower.play("player1: /move figure:Archer to:N 2")
    (seed,) = re.findall(r"Dice seed: (\w+)", (await tower.play("gm: /game end\ngm: click End the game")).text)
    assert "Dice sealed" in (await tower.play("gm: /game undo")).text
    record = (await session_of(tower)).record
    assert (record.status, record.spent_seeds) == ("live", [(seed, 0)])
    assert record.referee_state.seed != seed


async def test_an_undo_takes_back_a_whole_post_of_orders_and_then_the_one_before(tower):
    start = (await session_of(tower)).referee.state
    await tower.play("player1: /orders text:Archer: N 2 preview:false")
    moved = (await session_of(tower)).referee.state
    await tower.play("player1: /orders text:Captain: W 3 preview:false\nplayer1: /game undo")
    assert (await session_of(tower)).referee.state == moved != start
    await tower.play("player1: /game undo")
    assert (await session_of(tower)).referee.state == start


async def test_undoing_a_post_stops_at_its_last_die(tower):
    await tower.play("player1: /orders text:Archer: hit Blue Archer; Captain: W 3 preview:false\nplayer1: /game undo")
    state = (await session_of(tower)).referee.state
    assert (state.moved, state.finished) == ([], [(await archer(tower)).id])


async def test_the_gm_takes_back_all_of_a_forced_phase(tower):
    start = (await session_of(tower)).referee.state
    await tower.play("gm: /gm advance\ngm: /game undo")
    assert (await session_of(tower)).referee.state == start


async def test_a_redo_says_what_else_it_undid(tower):
    await tower.play("player1: /hit figure:Archer target:Blue Archer\nplayer2: /game flag")
    await tower.play("player1: /move figure:Captain to:W 3")
    assert "That undoes 1 later step." in (await tower.play("gm: /gm redo\ngm: click Redo anyway")).text


async def queue_behind_a_question(tower):
    """Red's Archer has shot, Blue is asked whether to dodge, and Red's Captain waits to move."""
    await tower.play("player2: /me standing question:dodge answer:ask\ngm: /gm place what:Marker at:A1")
    await tower.play("gm: /gm dice faces:6\nplayer1: /hit figure:Archer target:Blue Archer")
    assert "will run once" in (await tower.play("player1: /move figure:Captain to:N 2")).text


async def test_an_undo_takes_back_ones_own_waiting_action_and_no_more(tower):
    await queue_behind_a_question(tower)
    assert "takes back the action that was waiting" in (await tower.play("player1: /game undo")).text
    match = (await session_of(tower)).referee.snapshot
    assert (match.behind, list(match.suspension.questions)) == ((), ["p2"])


async def test_a_waiting_action_outlives_the_undoing_of_its_question(tower):
    await queue_behind_a_question(tower)
    assert "Red Captain moves" in (await tower.play("gm: /game undo\ngm: click Undo anyway")).text


async def test_a_player_is_told_when_an_undo_drops_their_waiting_action(tower):
    await queue_behind_a_question(tower)
    seen = await tower.play("gm: /game undo step:1\ngm: click Undo anyway")
    assert ("waiting for an answer won't run" in seen.text, "Red Captain moves" in seen.text) == (True, False)


async def order_a_shot_that_asks(tower):
    await tower.play("player2: /me standing question:dodge answer:ask\ngm: /gm dice faces:6")
    await tower.play("player1: /orders text:Archer: hit Blue Archer; rest: hold preview:false")


async def test_a_voided_order_is_handed_back_to_its_player(tower):
    await order_a_shot_that_asks(tower)
    assert "player1" in (await tower.play("gm: /gm question do:void")).pinged
    shown = (await tower.play("player1: click My orders")).text
    assert ("paused" in shown, "hit Blue Archer" in shown) == (True, True)


async def test_a_playing_gm_cannot_void_a_rivals_written_order(tower):
    await order_a_shot_that_asks(tower)
    await tower.play("gm: /gm team add person:player2")
    assert "asks them" in (await tower.play("player2: /gm question do:void")).text
    assert (await session_of(tower)).referee.questions
