"""A campaign of Brawl, as its GM (player4) and players see it."""

import re

import pytest


@pytest.fixture(autouse=True)
async def _founded(driver):
    await driver.play("player4: /campaign new name:Turf War game:brawl")
    await driver.play("player1: click Join the campaign\nplayer2: click Join the campaign")


async def fight(driver, first, second, action="win"):
    await driver.play(f"{first}: /game new game:brawl campaign:Turf\n{first}: click Join\n{second}: click Join")
    return await driver.play(f"{first}: click Start\n{first}: /act action:{action}")


async def mend(driver, *seats):
    for seat in seats:
        await driver.play(f"{seat}: /roster workshop\n{seat}: click Done")


async def points(driver):
    text = (await driver.play("player1: /campaign show")).text
    return {name: int(number) for name, number in re.findall(r"(\w+) (-?\d+) point", text)}


async def purse(driver, seat):
    """Its gold by the roster and by the ledger."""
    pages = [await driver.play(f"{seat}: /roster {page}") for page in ("show", "ledger")]
    return [int(re.search(r"gold (-?\d+)", page.text)[1]) for page in pages]


async def test_games_in_any_channel_add_up_and_the_ledger_explains_them(driver):
    await driver.play("player1: /roster create game:brawl start:Alley campaign:Turf")
    await driver.play("player2: /roster create game:brawl start:Old\nplayer2: /campaign join roster:Old")
    assert "has a sitting" not in (await driver.play("player1: /roster list")).text
    await fight(driver, "player1", "player2")
    await mend(driver, "player1", "player2")
    await driver.play("in thread rematch")
    await fight(driver, "player2", "player1", "truce")
    assert await points(driver) == {"player1": 3 + 1, "player2": 1}
    assert await purse(driver, "player1") == [60 + 30 - 5] * 2
    history = (await driver.play("player3: /campaign history")).text
    assert "1. player1 (Alley Cats) won, player2 (Old Guard) lost" in history
    assert "2. player2 (Old Guard) drew, player1 (Alley Cats) drew" in history
    ledger = (await driver.play("player3: /campaign ledger player:player1")).text
    for line in ("player1 +3 campaign points: win", "Alley Cats +30 gold: loot", "Alley Cats -5 gold: bandages"):
        assert line in ledger
    assert "Old Guard" not in ledger
    assert "Old Guard" in (await driver.play("player1: /roster show player:player2")).text


async def test_a_lent_roster_becomes_the_players_own_and_an_undo_takes_it_back(driver):
    await driver.play("player1: /game new game:brawl campaign:Turf\nplayer1: /game join roster:Old Guard")
    await driver.play("player1: click Start\nplayer1: /act action:win")
    assert await purse(driver, "player1") == [50 + 30] * 2
    await driver.play("player4: /game undo\nplayer4: click Undo anyway")
    assert "no roster here yet" in (await driver.play("player1: /roster list")).text
    assert await points(driver) == {"player1": 0, "player2": 0}
    assert "No game has finished" in (await driver.play("player1: /campaign history")).text
    await driver.play("player1: /act action:win")
    assert await purse(driver, "player1") == [50 + 30] * 2
    assert (await points(driver))["player1"] == 3


async def test_its_options_apply_and_partners_share_one_roster_and_the_win(driver):
    await driver.play("player4: /campaign options change:together win:5")
    await fight(driver, "player1", "player2")
    assert await points(driver) == {"player1": 5, "player2": 5}
    assert "Alley Cats" in (await driver.play("player2: /roster list")).text


async def test_its_gm_is_a_gm_of_every_game_and_outsiders_cannot_open_one(driver):
    assert "isn't in Turf War" in (await driver.play("player3: /game new game:brawl campaign:Turf")).text
    await fight(driver, "player1", "player2")
    await driver.play("player4: /game undo\nplayer4: click Undo anyway")
    assert await points(driver) == {"player1": 0, "player2": 0}


async def test_a_game_outside_the_campaign_leaves_its_rosters_alone(driver):
    await driver.play("player1: /roster create game:brawl start:Alley campaign:Turf\nplayer1: /game new game:brawl")
    assert "this game only" in (await driver.play("player1: /game join roster:Alley Cats")).text
    await driver.play("player1: /game start\nplayer1: /act action:win")
    assert await purse(driver, "player1") == [60, 60]
    await driver.play("player1: /campaign new name:Other game:brawl")
    assert (
        "belongs to the campaign Turf War"
        in (await driver.play("player1: /campaign join campaign:Other roster:Alley")).text
    )
    assert "Which campaign" in (await driver.play("player1: /campaign show")).text


async def test_the_gm_corrects_points_and_purses_in_public(driver):
    await driver.play("player1: /roster create game:brawl start:Alley campaign:Turf")
    correct = "/campaign correct player:player1 reason:painted"
    assert "Only a GM" in (await driver.play(f"player1: {correct} amount:9")).text
    assert not (await driver.play(f"player4: {correct} amount:2")).private
    assert "only 60 gold" in (await driver.play(f"player4: {correct} amount:-61 currency:gold")).text
    await driver.play(f"player4: {correct} amount:-10 currency:gold")
    assert (await points(driver))["player1"] == 2
    assert await purse(driver, "player1") == [50, 50]
    await driver.play("player1: /roster workshop")
    assert "at the workshop" in (await driver.play(f"player4: {correct} amount:1 currency:gold")).text


async def test_a_result_can_be_typed_in_and_struck_out(driver):
    await driver.play("player4: /campaign record winner:player3 second:player1")
    assert await points(driver) == {"player3": 3, "player1": 0, "player2": 0}
    await fight(driver, "player1", "player2")
    await driver.play("player4: /campaign strike result:2\nplayer4: click Strike it\nplayer1: /game undo")
    assert await points(driver) == {"player3": 3, "player1": 0, "player2": 0}


async def test_people_come_and_go_without_holding_up_a_round(driver):
    await driver.play("player3: /campaign join")
    paired = await driver.play("player4: /campaign pair")
    assert "@player1 v @player2" in paired.text
    assert "player3 has a bye" in paired.text
    assert sorted(paired.pinged) == ["player1", "player2", "player3"]
    await driver.play("player4: /campaign leave player:player2")
    assert "player1 v player3" in (await driver.play("player1: /campaign pairings")).text
    assert "still has 1 game" in (await driver.play("player4: /campaign pair")).text
    await fight(driver, "player3", "player1")
    await driver.play("player2: /campaign join\nplayer4: /campaign join")
    assert "player1 v player3 ✅\n- player2 v player4" in (await driver.play("player1: /campaign pairings")).text
    leader = re.search(r"- @(\w+) v @(\w+)", (await driver.play("player4: /campaign pair anyway:True")).text)
    assert leader[1] == "player3"
    assert leader[2] != "player1"


async def test_the_journal_is_for_members_and_pages_newest_first(driver):
    assert "isn't in Turf War" in (await driver.play("player3: /campaign journal write:Hello")).text
    await driver.play(
        f"player1: /campaign journal write:{'old ' * 300}\nplayer2: /campaign journal\nplayer2: click Write"
    )
    assert "\\*new" in (await driver.play(f"player2: submit entry:*new {'x' * 1200}")).markdown
    assert "old" not in (await driver.play("player3: /campaign journal")).text
    assert "old" in (await driver.play("player3: click More")).text
    assert "Only a GM" in (await driver.play("player2: /campaign journal erase:1")).text
    await driver.play("player1: /campaign journal erase:1")
    assert "More ▶" not in (await driver.play("player3: /campaign journal")).buttons


async def test_a_campaign_stays_in_its_server_and_a_manager_can_rescue_it(driver):
    assert "Add another" in (await driver.play("player4: /campaign gm person:player4 remove:True")).text
    assert "player1" in (await driver.play("gm: /campaign gm person:player1")).text
    await driver.play("in server Elsewhere")
    assert "no campaign yet" in (await driver.play("player1: /game new game:brawl campaign:Turf War")).text
    assert (await driver.play("player1: complete /campaign show campaign:")).names == []


async def test_deleting_it_leaves_rosters_and_live_games_whole(driver):
    await driver.play("player1: /roster create game:brawl start:Alley campaign:Turf")
    await driver.play("player1: /game new game:brawl campaign:Turf\nplayer1: click Join\nplayer1: click Start")
    await driver.play("player4: /campaign delete campaign:Turf\nplayer4: click Delete it\nplayer1: /act action:win")
    assert await purse(driver, "player1") == [90, 90]
