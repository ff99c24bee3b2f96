"""Who wins, draws and loses, what a called game earns, and whose roster plays."""

import re

import pytest

from bot.store import rosters
from bot.store.database import migrations
from tests.support.messages import said
from tests.support.openings import LEGIONS

FROSTGRAVE = """
gm: /campaign new name:Club game:Frostgrave
player1: /campaign join
gm: /game new game:Frostgrave campaign:Club options:encounters=off, table=24
player1: /game join roster:The Open Eye
gm: /game start
player1: /done
"""
TWO_SQUADS = """
player1: /roster create game:Ghost Front start:random name:Alpha
player2: /roster create game:Ghost Front start:random name:Bravo
"""
HOLD = "player1: /orders text:rest: hold preview:False\n"


async def call(driver, seat):
    await driver.play(f"{seat}: /game end")
    return await said(driver, f"{seat}: click End the game")


async def stored(driver, roster_id=1):
    return await rosters.load_roster(driver.bot.database, roster_id)


# Verdicts


async def test_last_of_three_loses(script, driver):
    played = await script("last-of-three-scores-a-draw")
    assert "player1 and player2 draw. player3 loses." in played.after("player3: /orders").text
    assert re.findall(r"\) (\w+) with", played.after("/campaign history").text) == ["drew", "drew", "lost"]
    assert "player3 0 points · won 0, drew 0, lost 1" in played.after("/campaign show").text
    paid = [line for line in (await said(driver, "gm: /campaign ledger")).split("\n") if "campaign point" in line]
    assert sorted(re.findall(r"player\d", "".join(paid))) == ["player1", "player2"]
    report = next(file for file in (await driver.play("gm: /game export")).files if file.name.endswith(".html"))
    assert "player3 loses" in re.sub("<.*?>|@", "", report.data.decode())


@pytest.mark.parametrize(("end", "verdict"), [("players lose", "lost"), ("players win", "won")])
async def test_a_scenario_can_have_rivals_all_win_or_all_lose(driver, tmp_path, end, verdict):
    file = tmp_path / "doom.toml"
    file.write_text(f'name = "Doom"\ngame = "frostgrave"\n[[trigger]]\nwhen = "round 1"\nend = "{end}"\n')
    await driver.play(f"""
        gm: /campaign new name:Club game:Frostgrave
        gm: /scenario import file:{file}
        gm: /game new game:Frostgrave campaign:Club options:table=24
        player1: /game join
        player2: /game join
        gm: /scenario load
        player1: /done
        player2: /done""")
    assert re.findall(r"\) (\w+) with", await said(driver, "gm: /campaign history")) == [verdict, verdict]


# Called games


async def test_a_game_called_before_turn_one_earns_nothing(script, driver):
    played = await script("called-game-farms-experience")
    assert not played.unplayable
    assert not re.search(r"[1-9]\d* (XP|experience|gold|campaign)", played.after("/campaign ledger").text)
    assert played.after("/campaign history").text.count("player1 (The Open Eye) played with 0") == 3
    warband = (await stored(driver)).document
    assert (warband["games"], warband["experience"], warband["base"], warband["unsettled"]) == (0, 0, None, [])


async def test_a_token_round_earns_nothing_and_giving_up_is_a_loss(driver):
    far_apart = FROSTGRAVE.replace("table=24", "table=48")  # A casualty would have to be settled.
    await driver.play(f"{far_apart}gm: /campaign options loss:1\n{HOLD}")
    assert "too early to earn anything" in await call(driver, "player1")
    assert "player1 0 points · won 0, drew 0, lost 1" in await said(driver, "gm: /campaign show")
    assert (await stored(driver)).document["unsettled"] == []


async def test_an_early_lead_over_the_bot_is_no_win(driver):
    await driver.play(re.sub("player2:.*", "", LEGIONS))
    await driver.play("gm: /gm set figure:game what:score 1 to:1")
    assert "Nobody wins or loses" in await call(driver, "player1")
    assert "player1 0 points · won 0, drew 0, lost 0" in await said(driver, "gm: /campaign show")


@pytest.mark.parametrize(("caller", "rounds"), [("gm", 1), ("player1", 3)])
async def test_a_game_that_has_been_played_earns_as_it_stands(driver, caller, rounds):
    await driver.play(FROSTGRAVE + HOLD * rounds)
    await call(driver, caller)
    assert "40 playing" in await said(driver, "player1: click After the game")


async def test_casualties_are_not_dodged_by_calling(driver):
    await driver.play(f"{FROSTGRAVE}gm: /gm modifier what:survival by:-20 figure:Ranger lasting:until removed")
    await driver.play("gm: /gm set figure:Ranger what:health to:0")
    await call(driver, "player1")
    await driver.play("player1: click After the game\nplayer1: click Finish it for me")
    warband = (await stored(driver)).document
    assert "Ranger" not in [soldier["name"] for soldier in warband["soldiers"]]
    assert (warband["experience"], warband["gold"], warband["interlude"]["stat_rises"]) == (0, 0, 0)


@pytest.mark.parametrize("game", ["ghost-front", "nightmares", "ghost-legions", "frostgrave"])
async def test_an_unplayed_game_leaves_any_roster_as_it_came(driver, game):
    await driver.play(f"gm: /campaign new name:Club game:{game}")
    await driver.play(f"player1: /roster create game:{game} start:random campaign:Club")
    before = await stored(driver)
    await driver.play(f"player1: /game new game:{game} campaign:Club\nplayer1: /game join\nplayer1: /game start")
    assert "sitting" not in await call(driver, "player1")
    assert await stored(driver) == before
    assert "0 points · won 0, drew 0, lost 0" in await said(driver, "gm: /campaign show")


# Leaving


async def test_leaving_does_not_dodge_a_loss(script):
    played = await script("leaving-dodges-loss")
    assert "player2 0 points · won 0, drew 0, lost 1" in played.after("/campaign show").text
    assert "player2 lost" in played.after("/campaign history").text


@pytest.mark.parametrize(
    "escape",
    [
        "player2: /game leave\nplayer3: /game join",
        "gm: /gm seat player:player2 to:player3",
        "player2: /campaign leave",
        "player2: /game leave\nplayer2: /campaign leave",
    ],
)
async def test_the_loss_is_the_leavers_and_not_the_newcomers(driver, escape):
    await driver.play(f"{LEGIONS}{escape}\ngm: /gm set figure:game what:score 1 to:9")
    history = await said(driver, "gm: /campaign history")
    assert "player2 lost" in history
    assert "player3" not in history
    assert re.search("player2.*lost 1", await said(driver, "gm: /campaign show"))


async def test_whoever_is_behind_loses_a_game_that_the_players_call(driver):
    await driver.play(f"{LEGIONS}gm: /gm set figure:game what:score 1 to:1")
    assert "player1 would win" in await said(driver, "player2: /game end")
    await driver.play("player2: /game leave")
    await call(driver, "player1")
    assert "player1 won with 1, player2 lost with 0" in await said(driver, "gm: /campaign history")


async def test_teammates_who_leave_and_change_seats_have_one_result_each(driver):
    await driver.play("gm: /campaign new name:War game:Ghost Front\ngm: /campaign options loss:1")
    await driver.play("gm: /game new game:Ghost Front campaign:War options:tutorial, round-limit=1")
    await driver.play("player1: /game join\nplayer2: /game join\ngm: /game start\nplayer1: /game leave")
    await driver.play("player2: /game leave\ngm: /gm seat player:p2 to:player1")
    await driver.play(HOLD)
    assert (await said(driver, "gm: /campaign show")).count("1 point · won 0, drew 0, lost 1") == 2


async def test_a_lent_roster_goes_to_the_leaver_and_not_the_newcomer(driver):
    await driver.play(f"{FROSTGRAVE}player1: /game leave\ngm: /gm seat player:p1 to:player2")
    ended = await call(driver, "gm")
    assert "player1: the roster that you began with is yours to keep" in ended
    assert not re.search("player2: (the|your) roster", ended)
    assert (await stored(driver)).owner.user_id == driver.user_id("player1")
    assert "no roster" in await said(driver, "player2: /roster show")


async def test_a_roster_that_is_taken_back_takes_its_casualties_and_the_result(driver):
    await driver.play("gm: /campaign new name:Club game:Frostgrave")
    await driver.play("player1: /roster create game:Frostgrave start:The Open Eye campaign:Club")
    await driver.play("gm: /game new game:Frostgrave campaign:Club options:tutorial\nplayer1: /game join")
    await driver.play("gm: /game start\nplayer1: /done\ngm: /gm set figure:Cassia what:health to:0")
    await driver.play("player1: /roster release roster:The Open Eye\nplayer1: click Yes")
    kept = await stored(driver)
    assert (kept.held_by, kept.sitting_due, kept.document["unsettled"][0]["down"]) == (None, True, ["Cassia"])
    await driver.play(HOLD * 3)
    assert "player1 (The Open Eye) lost" in await said(driver, "gm: /campaign history")


# A team's roster


async def test_a_case_belongs_to_its_campaign(script, driver):
    played = await script("coop-case-restarts-without-its-owner")
    assert "The Night Shift" in played.after("player2: /game join").text
    assert "Incident 2" in played.after("gm: /game start").text
    assert "no roster" not in played.after("player2: /roster workshop").text
    assert "player2 (The Night Shift)" in await said(driver, "gm: /campaign history")
    assert "whole team" in await said(driver, "player1: /roster release roster:The Night Shift")


@pytest.fixture
async def veterans(driver):
    """Alpha has played a mission for the campaign, with player1 and player2."""
    await driver.play(f"gm: /campaign new name:War game:Ghost Front{TWO_SQUADS}")
    await driver.play("gm: /game new game:Ghost Front campaign:War options:tutorial, round-limit=1")
    await driver.play("player1: /game join roster:Alpha\nplayer2: /game join roster:Bravo\ngm: /game start")
    await driver.play(f"{HOLD}player2: /orders text:rest: hold preview:False")
    assert (await stored(driver)).document["missions"] == 1
    return driver


async def test_any_of_a_team_can_play_its_sitting_and_nobody_else(veterans):
    assert "Alpha" in await said(veterans, "player2: /me turns")
    assert "No roster of yours" in await said(veterans, "player3: click After the game")
    await veterans.play("player1: click After the game\nplayer2: /roster workshop\nplayer2: click Done")
    assert not (await stored(veterans)).sitting_due
    assert "Only player1" in await said(veterans, "player2: /roster delete roster:Alpha")
    assert "belongs to its campaign" in await said(veterans, "player1: /roster delete roster:Alpha")


async def test_a_newcomer_plays_the_campaigns_squad_and_a_second_one_is_announced(veterans):
    await veterans.play("gm: /campaign settle\nplayer1: /campaign leave")
    await veterans.play("gm: /game new game:Ghost Front campaign:War options:tutorial, round-limit=1")
    assert "the campaign's roster, Alpha" in await said(veterans, "player3: /game join")
    assert "second roster for the campaign" in await said(veterans, "player2: /game join roster:Bravo")
    assert "the campaign's roster, Alpha" in await said(veterans, "player2: /game leave")
    await veterans.play("gm: /game start\nplayer3: /orders text:rest: hold preview:False")
    assert [(await stored(veterans, number)).document["missions"] for number in (1, 2)] == [2, 0]


async def test_an_unused_roster_is_not_announced_held_or_changed(script, driver):
    played = await script("coop-second-roster-dropped-silently")
    assert "Bravo will not be used" in played.after("player2: /game join").text
    assert "brings Bravo" not in played.everything.text
    assert [bool((await stored(driver, number)).held_by) for number in (1, 2)] == [True, False]


async def test_the_channel_is_told_whenever_another_roster_would_play(driver):
    await driver.play(f"{TWO_SQUADS}gm: /game new game:Ghost Front options:tutorial\nplayer1: /game join")
    assert "player2 brings Bravo, which the whole team plays" in await said(driver, "player2: /game join roster:Bravo")
    assert "Bravo will not be used" in await said(driver, "player1: /game join roster:Alpha")
    rivals = await said(driver, "gm: /game options change:skirmish")
    assert "player1 brings Alpha." in rivals
    assert "player2 brings Bravo." in rivals
    assert "Bravo will not be used" in await said(driver, "gm: /game options change:mode=co-op")
    assert "player2 brings Bravo" in await said(driver, "player1: /game leave")
    await driver.play("player1: /game join roster:Alpha\ngm: /game start")
    assert [bool((await stored(driver, number)).held_by) for number in (1, 2)] == [True, False]


async def test_a_crew_that_plays_an_incident_out_of_order_is_a_copy(driver):
    await driver.play("player1: /roster create game:nightmares start:random\ngm: /game new game:nightmares")
    assert "this game only" not in await said(driver, "player1: /game join roster:The Irregulars")
    assert "for this game only" in await said(driver, "gm: /game options change:incident=3")
    await driver.play("gm: /game start")
    assert (await stored(driver)).held_by is None


# Pairings


async def test_a_bot_takes_a_paired_players_seat_only_after_asking(script, driver):
    played = await script("paired-player-replaced-by-bot")
    tried = played.after("player1: /game join")
    assert "tried to join, but Hedge is still in the workshop" in tried.by("gm").text
    assert "gm" in tried.pinged
    asked = played.after("gm: /game start")
    assert "player1 is paired for this game, and tried to join" in asked.text
    assert "Bot 2" not in played.everything.text
    assert not (await driver.play("player1: /game join")).pinged
    await driver.play("gm: /scenario new name:Ruin game:Frostgrave")
    assert "is paired for this game" in await said(driver, "gm: /scenario load")
    started = await said(driver, "gm: click Start with a bot")
    assert "Bot 2" in started
    assert "Ruin" in started


# Campaigns from before teams were recorded


async def test_an_older_campaigns_squad_becomes_its_teams(veterans):
    (script,) = [sql for sql in migrations().values() if "ADD COLUMN team_roster_id" in sql]
    async with veterans.bot.database.transaction() as transaction:
        await transaction.run("UPDATE results SET team_roster_id = NULL")
        await transaction.run("UPDATE placings SET roster_id = 2, roster_name = 'Bravo' WHERE change IS NULL")
        for statement in script.split(";")[2:-1]:
            await transaction.run(statement)
    assert "player2 (Alpha)" in await said(veterans, "gm: /campaign history")
    assert "Alpha" in await said(veterans, "player2: /roster list")
