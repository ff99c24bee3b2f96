"""A game takes a release's corrected entries with one line in its log, and that line is nobody's move."""

from bot.service.common.notices import ContentUpdated
from bot.store.log import read_steps
from rules.core.model.base import PUBLIC
from tests.support.campaign_rosters import entered
from tests.support.inspection import session_of
from tests.support.postgame import veterans

REAL_GAME = "player1: /roster workshop\nplayer1: click Enter a real game\nplayer1: click Set ordinary tokens to 2"


async def update_the_bot(driver):
    """Makes every game one that last played by other built-in entries."""
    async with driver.bot.database.transaction() as transaction:
        await transaction.run("INSERT INTO contents SELECT 'old' || digest, document FROM contents")
        await transaction.run(
            "UPDATE games SET record = json_set(record, '$.content', 'old' || (record ->> '$.content'))"
        )


async def updates_in(driver):
    session = await session_of(driver)
    steps = await read_steps(session.database, session.record.id)
    return [step for step in steps if ContentUpdated() in step.events(PUBLIC)]


async def test_a_claim_that_is_the_first_post_after_an_update_reaches_the_gm(driver):
    await entered(driver, "frostgrave", veterans(), options="real-table")
    await driver.play(REAL_GAME)
    await update_the_bot(driver)
    await driver.play("player1: click Next\ngm: click Approve")
    assert "has a post-game to play" in (await driver.play("player1: /me turns")).text


async def test_the_line_is_not_the_post_of_somebody_who_only_saved_a_draft(driver):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\ngm: /game start")
    await driver.play("player1: /act action:add Knight at C4")
    await update_the_bot(driver)
    await driver.play("player1: /orders text:Knight: move N 2\nplayer1: /orders text:Knight: move N 3")
    assert [step.author for step in await updates_in(driver)] == [None]


async def test_a_game_that_is_reopened_after_an_update_says_so_at_once(driver):
    await driver.play("gm: /game new game:freeform\nplayer1: /game join\ngm: /game start")
    await driver.play("gm: /game end\ngm: click End the game")
    await update_the_bot(driver)
    assert "has been updated" in (await driver.play("gm: /game undo")).text
    await driver.play("player1: /act action:add Knight at C4")
    assert len(await updates_in(driver)) == 1
