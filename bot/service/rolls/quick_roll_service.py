"""One person's quick rolls, which use their rosters and remember the game that they last rolled for."""

import asyncio
from dataclasses import dataclass
from functools import partial

from bot.model.game_record import Person
from bot.model.owner import Owner
from bot.service.common.messages import Post
from bot.service.common.render_queue import RenderQueue
from bot.service.common.services import Services
from bot.service.rolls.channel_games import ChannelGames
from bot.service.rolls.quick_rolls import QuickRoll, games_with
from bot.service.rosters.roster_service import RosterService
from bot.store.people import load_preferences, save_preferences
from rules.core.rosters.roster import Roster


@dataclass(frozen=True)
class QuickResult:
    """A quick roll's reply. `new_game` is the game that it was for, if that is not the one last used."""

    post: Post
    new_game: str | None


class QuickRollService:
    def __init__(self, services: Services, owner: Owner) -> None:
        self._services = services
        self._owner = owner

    async def rosters(self, verb: str, named: str | None) -> dict[str, Roster | None]:
        """Their roster for each game that might be meant, likeliest first."""
        return await self._rosters(verb, named, await self._last_used())

    async def roll(self, roll: QuickRoll, named: str | None) -> QuickResult:
        last_used = await self._last_used()
        rosters = await self._rosters(roll.verb, named, last_used)
        render_queue = self._services.service(RenderQueue)
        render_queue.count(self._owner.user_id)
        game_id, post = await render_queue.draw(partial(roll.resolve, rosters, last_used, self._services.entropy))
        return QuickResult(post, None if game_id == last_used else game_id)

    async def note_posted(self, result: QuickResult, channel_id: int | None, person: Person) -> None:
        """Logs a roll in the channel's game, if there is one, and remembers which game it was rolled for."""
        await self._services.service(ChannelGames).note_roll(channel_id, person, result.post.text)
        if result.new_game:
            async with self._services.database.transaction() as transaction:
                preferences = await load_preferences(transaction, self._owner.user_id)
                preferences.quick_game = result.new_game
                await save_preferences(transaction, self._owner.user_id, preferences)

    async def _last_used(self) -> str | None:
        return (await load_preferences(self._services.database, self._owner.user_id)).quick_game

    async def _rosters(self, verb: str, named: str | None, last_used: str | None) -> dict[str, Roster | None]:
        own = RosterService(self._services, self._owner)
        game_ids = await asyncio.to_thread(games_with, verb, named, last_used)
        return {game_id: await own.for_quick_roll(game_id) for game_id in game_ids}
