"""The content that a campaign plays by: its game's, with its packs on top."""

import asyncio
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cachetools import LRUCache

from bot.store.packs import Pack, load_packs, pack_ids
from bot.stored_content import with_entries
from data.loader import load_content
from rules.core.content.entries import Content

if TYPE_CHECKING:
    from bot.client import Veilpost

_KEPT = 12


class CampaignContent:
    def __init__(self, bot: "Veilpost") -> None:
        self._bot = bot
        self._by_packs = LRUCache[tuple[int, ...], Content](_KEPT)

    async def of(self, game_id: str, campaign_id: int | None) -> Content:
        ids = await pack_ids(self._bot.database, campaign_id) if campaign_id else ()
        if not ids:
            return await asyncio.to_thread(load_content, game_id)
        if ids not in self._by_packs:
            content = await asyncio.to_thread(with_packs, game_id, await load_packs(self._bot.database, campaign_id))
            self._by_packs[ids] = content
        return self._by_packs[ids]


def with_packs(game_id: str, packs: Iterable[Pack]) -> Content:
    return with_entries(game_id, (entry for pack in packs for entry in pack.entries))
