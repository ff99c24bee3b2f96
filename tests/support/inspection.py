"""Looking inside the running bot, where its messages would not show enough."""

from bot.service.games.game_service import GameService
from bot.store import games


async def session_of(driver):
    return await driver.bot.service(GameService).load(
        await games.open_game_in(driver.bot.database, driver.channel.id, ended_too=True)
    )
