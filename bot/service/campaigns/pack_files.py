"""A campaign's packs, and its game's built-in entries, as files."""

import asyncio
from collections.abc import Sequence

from bot.model.campaigns import Campaign
from bot.model.packs import Pack
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.rosters.content import with_packs
from bot.store.packs import load_packs
from data.loader import load_content
from data.packs import write_pack
from renderers.file_names import file_stem
from renderers.pictures.picture import Picture
from rules.core.content.entries import Entry
from rules.core.model.names import find

_BUILT_IN = "built-in "


async def pack_file(service: CampaignService, campaign: Campaign, pack: Pack) -> Picture:
    """A pack as TOML that suits this campaign, where it would go on top of the other packs, or one with none."""
    others = [other for other in await load_packs(service.database, campaign.id) if other.name != pack.name]
    game = campaign.game
    text = await asyncio.to_thread(lambda: write_pack(pack.entries, load_content(game), with_packs(game, others)))
    return Picture(f"{file_stem(pack.name, 'pack')}.toml", text.encode(), f"{pack.name}, as a content pack")


async def exportable_names(service: CampaignService, campaign: Campaign) -> list[str]:
    return list(await _exportable(service, campaign))


async def find_exportable(service: CampaignService, campaign: Campaign, text: str) -> Pack:
    """The pack or the kind of built-in entry that was typed."""
    known = await _exportable(service, campaign)
    name = find(text, known, lambda name: (name, name.removeprefix(_BUILT_IN)))
    return Pack(name.removeprefix(_BUILT_IN), tuple(known[name]))


async def _exportable(service: CampaignService, campaign: Campaign) -> dict[str, Sequence[Entry]]:
    """A campaign's packs by name, then entries by kind, as its packs leave them: sending those back undoes nothing."""
    packs = await load_packs(service.database, campaign.id)
    content = await asyncio.to_thread(with_packs, campaign.game, packs)
    own = {pack.name: pack.entries for pack in packs}
    kinds = sorted({entry.kind for entry in content.entries})
    return {**own, **{_BUILT_IN + kind: content.of_kind(kind) for kind in kinds}}
