"""The content that a campaign plays by: its game's, with its packs on top."""

import asyncio
from collections.abc import Iterable

from cachetools import LRUCache

from bot.model.packs import Pack
from bot.service.common.services import Services
from bot.store.packs import load_packs, pack_ids
from bot.stored_content import with_entries
from data.loader import load_content
from rules.core.content.entries import Content

_KEPT = 12


class CampaignContent:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_packs = LRUCache[tuple[int, ...], Content](_KEPT)

    async def of(self, game_id: str, campaign_id: int | None) -> Content:
        ids = await pack_ids(self._services.database, campaign_id) if campaign_id else ()
        if not ids:
            return await asyncio.to_thread(load_content, game_id)
        if ids not in self._by_packs:
            content = await asyncio.to_thread(
                with_packs, game_id, await load_packs(self._services.database, campaign_id)
            )
            self._by_packs[ids] = content
        return self._by_packs[ids]


def with_packs(game_id: str, packs: Iterable[Pack]) -> Content:
    return with_entries(game_id, (entry.changed(pack=pack.name) for pack in packs for entry in pack.entries))
