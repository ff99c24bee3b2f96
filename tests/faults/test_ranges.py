"""No edit or limit strands a game, and an edit to a hidden piece stays hidden."""

import pytest

from bot.service.games.game_service import GameService
from tests.support.inspection import session_of
from tests.support.messages import hide_boards
from tests.support.service import post


@pytest.mark.parametrize(
    ("name", "line", "refusal"),
    [
        ("effect-with-no-figure", "/gm effect add", "Celestial Telescope needs a figure"),
        ("ghost-star-trait-hangs", "/gm set", "can't be 4000. It takes a whole number from 0 to 20."),
        ("incident-out-of-range", "/gm set", "can't be 7. It takes a whole number from 1 to 6."),
        ("round-zero", "/gm set", "can't be 0. It takes a whole number from 1 to 9999."),
    ],
)
async def test_an_edit_that_would_strand_the_game_is_refused(script, name, line, refusal):
    played = await script(name)
    assert played.after(line).private
    assert refusal in played.after(line).text
    assert not played.unplayable


async def test_hits_stop_at_one(script):
    played = await script("nightmares-negative-hits")
    assert "Mara attacks 👾 Biter" in played.after("/hit").text
    assert any("Hit Biter" in label for label in played.after("/hit").buttons + played.after("/hit").options)
    assert "Turn 2" in played.after("rest: auto").text


async def test_a_full_board_leaves_the_spawn_out_and_the_turn_ends(script):
    text = (await script("full-board-strands-round")).after("player2: /orders").text
    assert "is left out: a board holds at most 200 figures and tokens" in text
    assert "appears" not in text
    assert "Turn 2" in text


async def test_a_201st_piece_is_not_brought_back(script):
    played = await script("piece-201-export-refused")
    assert played.after("/gm move").private
    assert "limit of 200 figures and tokens" in played.after("/gm move").text


async def test_players_hear_nothing_of_a_hidden_figures_mutation_or_trap(script):
    played = await script("hidden-piece-mutates-in-public")
    for line, detail in (("/mutation give", "Lurker gains"), ("/trap", "Death From Above")):
        assert detail in played.after(line).by("gm").text
        heard = played.after(line).by("player1").text
        assert heard.partition("Step")[0].strip().splitlines()[2:] == ["🛠️ The GM changed something."]
        assert "Lurker" not in heard


@pytest.mark.parametrize(
    ("game", "line", "refusal"),
    [
        (
            "nightmares",
            "/gm set figure:Mara what:health to:2/0",
            "Max health can't be 0",
        ),
        ("nightmares", "/gm set figure:Mara what:move to:5/7", "has no maximum"),
        ("nightmares", "/gm effect add name:dark figure:Mara", "covers the whole battlefield"),
        ("nightmares", "/gm dice faces:0", "It takes a whole number from 1 to"),
        ("nightmares", "/gm set figure:game what:round to:3", "stays at 0 during set-up"),
        ("frostgrave", "/gm set figure:Odile what:spell:zzz to:8", "I can't find “zzz”"),
        ("frostgrave", "/gm effect add name:celestial-telescope figure:Treasure 1", "only a token"),
    ],
)
async def test_a_refusal_says_what_would_do(driver, game, line, refusal):
    await driver.play(f"gm: /game new game:{game} options:tutorial\nplayer1: /game join\ngm: /game start")
    seen = await driver.play(f"gm: {line}")
    assert seen.private
    assert refusal in seen.text


async def test_an_option_is_refused_with_both_ends_of_its_range(driver):
    assert "from 24 to 48" in (await driver.play("gm: /game new game:frostgrave options:table=99")).text


async def test_the_orders_form_opens_while_a_room_asks_its_question(driver, monkeypatch):
    """Nothing can be suggested then, since the next action depends on the answer."""
    hide_boards(monkeypatch)
    session = None
    while not (session and session.referee.questions):
        if not session or session.referee.state.outcome:
            await driver.play("gm: /game new game:Ghost Star\nplayer1: /game join\ngm: /game start")
        session = await post(
            driver.bot.service(GameService), (await session_of(driver)).record.id, driver.user_id("player1")
        )
    assert (await driver.play("player1: /orders")).form
