"""Looking inside the running bot, where its messages would not show enough."""

from bot.service.games.game_service import GameService
from bot.store import games


async def session_of(table):
    return await table.bot.service(GameService).load(
        await games.open_game_in(table.bot.database, table.channel.id, ended_too=True)
    )
