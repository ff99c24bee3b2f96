"""Who may do what. `tests/test_authority.py` walks every command; these are the routes that take several steps."""

import json

import pytest

from tests.support.inspection import session_of

SKIRMISH = """
player1: /game new game:ghost-front options:skirmish
player1: click Join
player2: click Join
player1: click Start
"""
CHOSEN = f"{SKIRMISH.strip()}\nplayer2: /act action:suppress-and-hold\nplayer1: /act action:blackout"
CLUB = "gm: /campaign new name:Club game:frostgrave options:books=thaw\nplayer1: /campaign join"


async def test_a_blind_roll_is_for_those_who_were_gm_when_it_was_rolled(script):
    played = await script("blind-roll-opened-by-roller")
    by_rollers = [seen.text for line, seen in played.lines if line.endswith("See result") and "player" in line]
    assert [text.endswith("can see a blind roll.") for text in by_rollers] == [True] * 4
    assert "1d100" in played.after("gm: click See result").text


async def test_a_gm_who_has_stepped_down_keeps_the_blind_roll_and_the_new_one_gets_none(driver):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer1: /roll dice:d20 lurking show:gm")
    await driver.play("gm: /gm team hand-over person:player1")
    assert "lurking" in (await driver.play("gm: click See result")).text
    for line in ("click See result", "/game log", "/game status", "/me export"):
        seen = await driver.play(f"player1: {line}")
        assert "1d20 (" not in seen.text + "".join(file.data.decode() for file in seen.files), line


async def test_a_seats_next_holder_reads_nothing_of_the_last_ones(script, driver):
    log = (await script("next-holder-reads-private")).after("/game log").text
    assert ("player2 only" in log, "private note" in log) == (False, False)
    assert "The GM whispers to player2." in log
    assert "for somebody else" in (await driver.play("player3: click Read whisper")).text
    assert "for player2 only" in (await driver.play("player2: click Read whisper")).text


async def test_a_seats_next_holder_gets_its_objective_but_not_its_standing_orders(driver):
    await driver.play(f"{CHOSEN}\nplayer2: /me fallback then:auto\nplayer2: /game leave\nplayer3: /game join")
    assert "Suppress & Hold" in (await driver.play("player3: /game status")).text
    assert (await session_of(driver)).record.referee_state.queue("p2").on_stale == "intent"


async def test_a_playing_gm_cannot_take_a_rivals_seat(script, driver):
    played = await script("playing-gm-swaps-seats")
    assert "has played another side" in played.after("/gm seat").text
    assert "Suppress" not in played.everything.by("player1").text
    await driver.play("player1: /gm seat player:player2\nplayer1: /game join")
    assert (await session_of(driver)).record.seats_of(driver.user_id("player1")) == ["p1"]


async def test_allies_may_change_seats(driver):
    await driver.play("gm: /game new game:ghost-front\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await driver.play("player1: /game leave\ngm: /gm seat player:player2 to:player1")
    assert (await session_of(driver)).record.seats_of(driver.user_id("player1")) == ["p2"]


async def test_a_playing_gm_who_has_seen_the_secrets_reopens_only_a_marked_fork_and_with_leave(script, driver):
    played = await script("playing-gm-exports-secret")
    assert "agreement of player2" in played.after("/game undo").text
    assert (await driver.play("player1: click Ask everyone")).pinged == ["player2"]
    assert "only for player2" in (await driver.play("player1: click Agree")).text
    assert (await session_of(driver)).record.status == "ended"
    assert "goes on as a fork" in (await driver.play("player2: click Agree")).text
    assert "A fork, reopened" in (await driver.play("player2: /game status")).text
    assert b"a fork, reopened" in (await driver.play("player2: /game export")).files[0].data


async def test_a_playing_gm_cannot_reopen_by_a_redo(driver):
    await driver.play(f"{CHOSEN}\nplayer1: /game end\nplayer1: click End the game")
    step = (await session_of(driver)).record.referee_state.posts[-1]
    assert "asks them" in (await driver.play(f"player1: /gm redo step:{step}")).text


async def test_a_gm_cannot_choose_a_players_secret_for_them(driver):
    await driver.play(SKIRMISH)
    assert "secret" in (await driver.play("player1: /gm act player:player2 action:suppress-and-hold")).text
    assert (await session_of(driver)).referee.state.secrets == {}


async def test_a_playing_gm_cannot_run_a_rivals_orders_to_read_them_and_then_go_back(driver):
    await driver.play(
        "player1: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\nplayer1: /game start"
    )
    await driver.play("player2: /orders text:add Ambush at C4 preview:false\nplayer1: /done")
    assert "agreement of player2" in (await driver.play("player1: /game undo")).text


async def test_a_playing_gms_edits_neither_find_nor_list_a_rivals_hidden_figure(driver):
    await driver.play(f"{CHOSEN}\nplayer1: /gm team add person:gm\ngm: /gm set figure:Assault what:name to:Lurker")
    await driver.play("gm: /gm hide figure:Lurker\nplayer1: /done everyone:true")
    before = (await session_of(driver)).record.referee_state.version
    for line in (
        "/gm place what:Marker at:{}",
        "/gm move figure:Scout to:{}",
        "/gm move figure:{} to:A1",
        "/gm set figure:{} what:owner to:player1",
        "/gm terrain add look:wall at:{}",
        "/gm modifier what:move by:1 figure:{}",
        "/gm reveal figure:{}",
        "/gm act player:player2 action:{}: move N 1",
    ):
        there, absent = [(await driver.play(f"player1: {line.format(name)}")).text for name in ("Lurker", "Zzyzx")]
        assert there.replace("Lurker", "Zzyzx") == absent, line
    assert (await driver.play("player1: complete /gm act player:player2 action:Lurker")).names == []
    assert (await session_of(driver)).record.referee_state.version == before
    assert "Lurker is revealed" in (await driver.play("gm: /gm reveal figure:Lurker")).text


async def test_a_playing_gm_may_reveal_what_they_hid_themselves(driver):
    await driver.play(f"{CHOSEN}\nplayer1: /gm hide figure:Assault")
    assert "Assault is revealed" in (await driver.play("player1: /gm reveal figure:Assault")).text


async def test_the_forecast_of_an_ending_leaves_out_secret_objectives(driver, monkeypatch):
    await driver.play(CHOSEN)
    monkeypatch.setattr(
        "rules.ghost_front.battle.scoring.objective_points", lambda _, __, entry: entry.id != "blackout"
    )
    asked = (await driver.play("player1: /game end")).text
    assert ("would win" in asked, "may change the result" in asked) == (False, True)
    await driver.play("player1: click End the game")
    assert (await session_of(driver)).referee.state.outcome.winners == ("p2",)


async def test_a_member_cannot_pay_themselves(script):
    played = await script("member-pays-self")
    assert "only that campaign's GMs" in played.after("/scenario load").text
    assert "Nothing has been gained" in played.after("/campaign ledger").text


async def test_a_member_cannot_override_the_campaigns_options(script, driver):
    assert (
        "can change books and encounters" in (await script("member-overrides-campaign-options")).after("/game new").text
    )
    assert "no game in this channel" in (await driver.play("player1: /game status")).text


@pytest.mark.parametrize(
    ("change", "refused"),
    [("books=all", "books"), ("starting-level=20", "starting-level"), ("pace=post, scenario=reliquary", None)],
)
async def test_a_host_chooses_only_the_battle_and_its_pace(driver, change, refused):
    await driver.play(f"{CLUB}\nplayer1: /game new game:frostgrave campaign:Club")
    seen = await driver.play(f"player1: /game options change:{change}")
    assert f"can change {refused} " in seen.text if refused else not seen.private
    assert not (await driver.play(f"gm: /game options change:{change}")).private


async def test_a_member_neither_removes_nor_supersedes_a_ruling(script, driver):
    played = await script("member-removes-ruling")
    assert "Fog lasts one turn." in played.after("name:Fog").text
    await driver.play("in channel own\nplayer3: /game new game:frostgrave")
    await driver.play("player3: /gm ruling add title:Leap text:Leap is unlimited.\nin table")
    for text in (played.after("name:Leap").text, (await driver.play("player1: /rule name:Leap")).text):
        assert ("No leaping off the table." in text, "unlimited" in text) == (True, False)


async def test_a_campaigns_game_has_its_present_gms(script, driver):
    played = await script("new-campaign-gm-locked-out")
    assert not played.after("/game deadline").private
    assert not played.after("I am the new GM").private
    assert "only that campaign's GMs" in played.after("I stepped down").text
    assert (await driver.play("player2: /game flag")).pinged == ["player3"]


async def test_a_deleted_campaigns_game_keeps_its_gms(driver):
    await driver.play(f"{CLUB}\nplayer1: /game new game:frostgrave campaign:Club")
    await driver.play("gm: /campaign delete campaign:Club\ngm: click Delete it")
    assert "is now a GM too" in (await driver.play("gm: /gm team add person:player2")).text


async def test_a_forgotten_player_leaves_no_tenure(driver):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\nplayer2: /game join\ngm: /game start")
    await driver.play("gm: /gm seat player:player1 to:player3\ngm: /gm seat player:player3")
    await driver.play("player3: /me delete\nplayer3: click Delete")
    record = json.dumps((await session_of(driver)).record.model_dump())
    assert str(driver.user_id("player3")) not in record
