"""A campaign, Winter, with one roster of player1's in it."""

from bot.model.owner import Owner
from bot.model.rosters import StoredRoster
from bot.store import rosters


async def entered(driver, game, roster, *, owed=False, options=""):
    """It is put straight into the database, as if it had been there for some games."""
    await driver.play(f"gm: /campaign new name:Winter game:{game}" + (f" options:{options}" if options else ""))
    await driver.play("player1: /campaign join")
    (row,) = await driver.bot.database.all(
        "SELECT user_id, guild_id FROM members JOIN campaigns ON id = campaign_id WHERE playing"
    )
    stored = StoredRoster(Owner(*row), game, roster.model_dump(mode="json"), campaign_id=1, sitting_due=owed)
    async with driver.bot.database.transaction() as transaction:
        await rosters.save_roster(transaction, stored)


async def stored(driver, roster_id=1):
    return await rosters.load_roster(driver.bot.database, roster_id)
