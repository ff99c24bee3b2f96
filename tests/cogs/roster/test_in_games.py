"""What games and sittings do to rosters. Alley Cats have 60 gold, and Old Guard 50."""

import pytest

from bot.model.game_record import Person, Status
from bot.model.owner import Owner
from bot.service.common.notices import Worded
from bot.service.games.game_service import GameService
from bot.service.rosters import bringing
from bot.service.rosters.roster_service import RosterService

DUEL = """
gm: /game new game:brawl
player1: /game join roster:Alley Cats
player2: /game join roster:Old Guard
gm: /game start
"""


@pytest.fixture(autouse=True)
async def _two_gangs(driver):
    await driver.play("player1: /roster create game:brawl start:Alley\nplayer2: /roster create game:brawl start:Old")


async def shown(driver, seat="player1"):
    return (await driver.play(f"{seat}: /roster show")).text


async def test_a_player_who_joins_with_nothing_is_offered_their_own_roster(driver):
    await driver.play("gm: /game new game:brawl")
    assert "bring your own" not in (await driver.play("player3: click Join")).text
    assert "bring your own" in (await driver.play("player1: click Join")).text
    assert "player1 brings Alley Cats." in (await driver.play("player1: click Bring Alley Cats")).text


async def test_a_result_reaches_the_rosters_and_calls_for_a_sitting(driver):
    await driver.play(DUEL)
    assert "playing in #table" in await shown(driver)
    ending = await driver.play("player1: /act action:win")
    assert "player1 and player2: your rosters have a sitting" in ending.text
    assert "After the game" in ending.posts[-1].buttons
    assert "gold 90" in await shown(driver)
    assert "gold 50" in await shown(driver, "player2")
    assert "No roster of yours" in (await driver.play("player3: click After the game")).text
    assert (await driver.play("player1: click After the game")).private
    await driver.play("player1: click Done")
    after = await shown(driver)
    assert "gold 85" in after
    assert "Legal" in after
    assert "sitting" not in after


async def test_a_roster_with_a_history_is_edited_at_the_workshop(driver):
    await driver.play(f"{DUEL}player1: /act action:win")
    seen = await driver.play("player1: /roster edit")
    assert seen.form is None
    assert "Hire Thug" in seen.buttons


async def test_a_roster_is_in_one_game_at_a_time(driver):
    await driver.play("in channel second\ngm: /game new game:brawl\nplayer1: /game join roster:Alley Cats")
    await driver.play(f"in table{DUEL}in channel second")
    assert "playing in #table" in (await driver.play("gm: /game start")).text
    assert "playing in #table" in (await driver.play("player1: /roster workshop")).text
    assert "playing in #table" in (await driver.play("player1: /roster delete roster:Alley")).text
    await driver.play("player1: /game join roster:Alley Cats friendly:True\ngm: /game start")
    assert "sitting" not in (await driver.play("player1: /act action:win")).text
    assert "gold 60" in await shown(driver)


async def test_a_game_starts_with_the_roster_as_it_is_then(driver):
    await driver.play("gm: /game new game:brawl\nplayer1: /game join roster:Alley Cats\nplayer1: /roster edit")
    await driver.play("player1: submit roster:Ann: Thug\ngm: /game start\nplayer1: /roster rename name:Lone Cat")
    await driver.play("player1: /act action:win")
    after = await shown(driver)
    assert "Lone Cat" in after
    assert "gold 110" in after


async def test_undoing_the_end_restores_the_roster_and_reverses_the_ledger(driver):
    await driver.play(f"{DUEL}player1: /act action:win\ngm: /game undo\ngm: click Undo anyway")
    assert "gold 60" in await shown(driver)
    assert "playing in #table" in await shown(driver)
    assert "-30 gold: undone (loot)" in (await driver.play("player1: /roster ledger")).text
    await driver.play("player2: /act action:win")
    assert "gold 60" in (await driver.play("player1: /roster ledger")).text
    assert "gold 80" in await shown(driver, "player2")


@pytest.mark.parametrize("since", ["", "player2: click Done"])
async def test_the_end_stands_once_a_roster_has_moved_on(driver, since):
    await driver.play(f"{DUEL}player1: /act action:win\nplayer2: /roster workshop\n{since}")
    assert "Old Guard has moved on" in (await driver.play("gm: /game undo\ngm: click Undo anyway")).text
    assert "gold 90" in await shown(driver)
    assert "undone" not in (await driver.play("player1: /roster ledger")).text


async def test_a_roster_taken_back_from_a_game_earns_nothing_from_it(driver):
    await driver.play(DUEL)
    await driver.play("player1: /roster release roster:Alley")
    assert "taken back" in (await driver.play("player1: click Yes")).by("player2").text
    await driver.play("player1: /act action:win")
    assert "gold 60" in await shown(driver)
    assert "sitting" in await shown(driver, "player2")


async def test_an_abandoned_sitting_ends_as_it_stands(driver):
    await driver.play("player1: /roster workshop\nplayer1: click Hire Thug\nwait 2d\ngm: /game new game:brawl")
    assert "/roster release" in (await driver.play("player1: /game join roster:Alley Cats")).text
    assert "gold 40" in (await driver.play("player1: /roster release roster:Alley")).text
    assert "brings Alley Cats" in (await driver.play("player1: /game join roster:Alley Cats")).text


async def test_partners_share_the_roster_that_was_brought_whoever_sat_first(driver):
    await driver.play("gm: /game new game:brawl options:together\nplayer3: /game join")
    await driver.play("player1: /game join roster:Alley Cats\ngm: /game start\nplayer3: /act action:win")
    assert "gold 90" in await shown(driver)


async def test_two_games_that_start_at_once_cannot_both_have_a_roster(driver):
    for channel in ("one", "two"):
        await driver.play(f"in channel {channel}\ngm: /game new game:brawl\nplayer1: /game join roster:Alley Cats")
    game_service, gm = driver.bot.service(GameService), Person(id=driver.user_id("gm"), name="gm")

    async def start_the_second_meanwhile():
        async with game_service.changing(1, gm) as first:
            await bringing.start(driver.bot, first)
            async with game_service.changing(2, gm) as second:
                await bringing.start(driver.bot, second)

    with pytest.raises(Worded, match="Alley Cats is playing"):
        await start_the_second_meanwhile()
    assert [(await game_service.load(number)).record.status for number in (1, 2)] == [Status.LOBBY, Status.LIVE]


async def test_an_unreadable_game_does_not_strand_its_rosters(driver, caplog):
    await driver.play(DUEL)
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("UPDATE games SET record = '{'")
    with caplog.at_level("CRITICAL", "bot.service.games.game_service"):
        released = await driver.play("player1: /roster release roster:Alley")
    assert "playing in" not in released.text
    assert "Legal" in released.text


async def test_quick_rolls_are_given_the_roster_last_used(driver):
    await driver.play("player1: /roster create game:brawl start:random")
    rosters = RosterService(driver.bot, Owner(driver.user_id("player1"), driver.bot.guilds[0].id))
    assert (await rosters.for_quick_roll("brawl")).name == "Strays"
    await driver.play(DUEL)
    assert (await rosters.for_quick_roll("brawl")).name == "Alley Cats"
    assert await RosterService(driver.bot, Owner(driver.user_id("player1"), None)).for_quick_roll("brawl") is None
