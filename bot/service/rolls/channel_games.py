"""What commands that work anywhere need to know about the game in their channel, if there is one."""

from bot.model.game_record import Person, Status
from bot.registry import family
from bot.service.common.messages import Post
from bot.service.common.notices import RollLogged
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.reports.inspecting import action_odds
from bot.store import games
from rules.core.content.entries import Content
from rules.core.model.base import GM, Audience


class ChannelGames:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._game_service = services.service(GameService)

    async def has_game(self, channel_id: int | None) -> bool:
        """Whether a game is open in the channel, even one that cannot be loaded."""
        return await games.open_game_in(self._services.database, channel_id or 0) is not None

    async def session(self, channel_id: int | None, person: Person | None = None) -> Session | None:
        record_id = await games.open_game_in(self._services.database, channel_id or 0)
        return await self._game_service.load(record_id, person) if record_id else None

    async def game(self, channel_id: int | None) -> tuple[str, Content] | None:
        """The id of the channel's game, and the content that it plays by."""
        session = await self.session(channel_id)
        return (family(session.record.game), session.referee.content) if session else None

    async def referees(self, channel_id: int | None) -> list[int]:
        session = await self.session(channel_id)
        return [gm.id for gm in session.record.gms] if session else []

    async def note_roll(
        self, channel_id: int | None, person: Person, text: str, *, private: bool = False, blind: bool = False
    ) -> None:
        """Put a roll that has already been posted into the game's log."""
        record_id = await games.open_game_in(self._services.database, channel_id or 0)
        if record_id is None:
            return
        async with self._game_service.changing(record_id, person) as session:
            audience: Audience = (GM,) if blind else tuple(session.own_seats) if private else None
            session.announce = False
            session.referee.note(RollLogged(user_id=person.id, text=text), to=audience)

    async def forecast(self, channel_id: int | None, person: Person, text: str) -> Post | None:
        """An action's chances, for a player in a game that is under way. A refusal says what is wrong."""
        session = await self.session(channel_id, person)
        if session is None or session.record.status is not Status.LIVE or not session.own_seats:
            return None
        with session.wording_refusals():
            return await session.render_queue.draw(lambda: action_odds(session, text), person.id)
