"""Loading at the start whatever the first commands would otherwise load before they had acknowledged."""

import asyncio
import logging

from bot import budget
from bot.client import Veilpost
from bot.registry import TITLES, game_for, presenter_for, wording_for
from bot.service.games.game_service import GameService
from bot.store import games
from data.catalogue import search
from data.loader import load_content
from data.tables.catalogue import builtin_listings

_PINNED_CONTENTS = 4
"""After an upgrade, running games share a few older ones."""

log = logging.getLogger(__name__)


def _load_shared() -> None:
    for game_id in TITLES:
        load_content(game_id).digest  # noqa: B018 (It is worked out on first use.)
        game_for(game_id)
        presenter_for(game_id)
        wording_for(game_id)
    search("move")
    builtin_listings()


async def warm_up(bot: Veilpost) -> None:
    try:
        await asyncio.to_thread(budget.within, budget.UNLIMITED, _load_shared)
        for record_id in await games.one_for_each_content(bot.database, _PINNED_CONTENTS):
            await bot.service(GameService).load(record_id)
    except Exception as error:
        log.warning("Not everything could be loaded in advance: %r", error)
