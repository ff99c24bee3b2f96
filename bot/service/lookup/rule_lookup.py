"""Finding a rule among every game's entries, the GMs' own rulings and a scenario's rules, as seen from one channel."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from itertools import starmap

from bot.model.game_record import Status
from bot.model.owner import Owner
from bot.model.rulings import RulingScope
from bot.registry import family
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.gm.disputes import RULING_KIND, ruling_entry, rulings_in_force
from bot.service.rosters.content_here import content_here
from bot.store import games
from data.catalogue import Found, Index, index_of, look_up, search
from data.describing.added_entries import with_wording
from rules.core.content.entries import Content, Entry
from rules.core.model.base import PUBLIC
from rules.core.model.names import fold
from rules.core.scenarios.arming import rules_in


class RuleLookup:
    def __init__(self, services: Services, who: Owner, channel_id: int | None) -> None:
        self._services = services
        self._who = who
        self._channel_id = channel_id

    async def suggest(self, text: str) -> list[Found]:
        return await self._find(search, text)

    async def look_up(self, name: str) -> tuple[Found, list[Found]]:
        """The best match, and the others."""
        best, *others = await self._find(look_up, name)
        return _with_own_ruling(best, others), others

    async def _find(self, finder: Callable[..., list[Found]], text: str) -> list[Found]:
        """Runs a search. The channel's game comes first, or else its last game, or else the person's campaign's."""
        contents = await content_here(self._services, self._who, self._channel_id)
        database = self._services.database
        record_id = await games.open_game_in(database, self._channel_id or 0, ended_too=True)
        record = await games.load_record(database, record_id) if record_id else None
        rulings = await self._rulings(record.campaign_id if record else None)
        if record and record.status not in (Status.LOBBY, Status.ENDED):
            rulings[family(record.game)] += await self._scenario_rules(record.id, family(record.game))

        def find() -> list[Found]:
            extra = [Index(game, Content(entries), addition=True) for game, entries in rulings.items()]
            game = family(record.game) if record else next(iter(contents), None)
            return finder(text, game, [*starmap(index_of, contents.items()), *extra])

        return await asyncio.to_thread(find)

    async def _scenario_rules(self, record_id: int, game_id: str) -> list[Entry]:
        """The public rules of a game's scenario."""
        view = (await self._services.service(GameService).load(record_id, None)).referee.view(PUBLIC)
        entries = [held.entry for held in rules_in(view)]
        worded = await asyncio.to_thread(lambda: list(with_wording(game_id, view.content, entries))) if entries else []
        return [entry.model_copy(update={"profile": {}}) for entry in worded]

    async def _rulings(self, campaign_id: int | None) -> dict[str, list[Entry]]:
        """The GMs' rulings by game: the server's, and those of the campaign that was last played in this channel."""
        scope, entries = RulingScope(self._who.guild_id, self._who.user_id, campaign_id), defaultdict(list)
        for ruling in await rulings_in_force(self._services.database, scope):
            entries[ruling.game].append(ruling_entry(ruling))
        return entries


def _with_own_ruling(best: Found, others: list[Found]) -> Found:
    """The best match, with any GM's ruling of the same name to show under it."""
    same = (other for other in others if other.game == best.game and fold(other.entry.name) == fold(best.entry.name))
    own = next((other.entry for other in same if other.entry.kind == RULING_KIND), None)
    return best._replace(ruling=own) if own else best
