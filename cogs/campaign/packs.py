"""`/campaign pack`: a campaign's own content."""

import asyncio
from collections.abc import Sequence
from pathlib import PurePath

import discord
from discord import app_commands

from bot.model.campaigns import Campaign
from bot.service.campaigns import packs
from bot.service.rosters.content import with_packs
from bot.service.rosters.files import file_stem
from bot.store.packs import load_packs
from cogs.campaign.scope import WHICH, announce, any_campaign, campaign_group, campaign_service
from cogs.handing_back import give_copy_first
from cogs.listings import Listing, Pager, named
from cogs.replies import Interaction, reply
from cogs.seating import acknowledge
from cogs.suggesting import Choices, quietly
from data.loader import load_content
from data.packs import check_size, write_pack
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.content.entries import Entry
from rules.core.model.names import MAX_NAME, find, fold
from rules.core.tables.in_content import TABLE

_TABLES = f"built-in {TABLE}"

pack_group = app_commands.Group(
    name="pack", description="Content that changes or adds to a game's", parent=campaign_group
)


async def _as_file(interaction: Interaction, campaign: Campaign, name: str, entries: Sequence[Entry]) -> Picture:
    """For this campaign, where it would go on top of the other packs, or for one with none."""
    others = [pack for pack in await load_packs(interaction.client.database, campaign.id) if pack.name != name]
    game = campaign.game
    text = await asyncio.to_thread(lambda: write_pack(entries, load_content(game), with_packs(game, others)))
    return Picture(f"{file_stem(name, 'pack')}.toml", text.encode(), f"{name}, as a content pack")


async def _exportable(interaction: Interaction, campaign: Campaign) -> dict[str, Sequence[Entry]]:
    """Its packs by name, then the built-in entries by kind."""
    content = await asyncio.to_thread(load_content, campaign.game)
    own = {pack.name: pack.entries for pack in await load_packs(interaction.client.database, campaign.id)}
    kinds = sorted({entry.kind for entry in content.entries})
    return {**own, **{f"built-in {kind}": content.of_kind(kind) for kind in kinds}}


@quietly
async def _any_pack(interaction: Interaction, typed: str) -> Choices:
    campaign = await campaign_service(interaction).find(interaction.namespace.campaign or "")
    return named(typed, [pack.name for pack in await load_packs(interaction.client.database, campaign.id)])


@quietly
async def _any_export(interaction: Interaction, typed: str) -> Choices:
    campaign = await campaign_service(interaction).find(interaction.namespace.campaign or "")
    return named(typed, [name for name in await _exportable(interaction, campaign) if name != _TABLES])


@pack_group.command(description="GM: upload entries that replace or add to the game's own")
@app_commands.describe(
    file="TOML, as /campaign pack export gives it",
    name="Left out, the file's. It replaces any pack of that name",
    campaign=WHICH,
)
@app_commands.autocomplete(campaign=any_campaign)
async def add(interaction: Interaction, file: discord.Attachment, name: str = "", campaign: str = "") -> None:
    service = campaign_service(interaction)
    found = await service.find(campaign)
    service.require_gm(found)
    check_size(file.size)
    await acknowledge(interaction)
    name = name or PurePath(file.filename).stem.removesuffix(".toml")[:MAX_NAME]
    before = await load_packs(service.database, found.id)
    pack = await packs.add_pack(service, found, name, await file.read(), file.filename[:MAX_NAME])
    await announce(interaction, "pack_added", found, packs.contents_of(found.game, pack))
    for old in (each for each in before if fold(each.name) == fold(pack.name) and each.entries != pack.entries):
        copy = await _as_file(interaction, found, pack.name, old.entries)
        await reply(interaction, wording().say("pack_replaced", old.name), pictures=[copy])


@pack_group.command(description="GM: stop using a content pack")
@app_commands.describe(pack="Which pack", campaign=WHICH)
@app_commands.autocomplete(pack=_any_pack, campaign=any_campaign)
async def remove(interaction: Interaction, pack: str, campaign: str = "") -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found = await service.find(campaign)
    gone = await packs.find_pack(service, found, pack)
    service.require_gm(found)
    await give_copy_first(interaction, copy := await _as_file(interaction, found, gone.name, gone.entries))
    await packs.remove_pack(service, found, gone)
    await reply(interaction, wording().say("pack_removed", found, gone.name), private=False, pictures=[copy])


async def _packs(interaction: Interaction, key: str) -> Listing:
    campaign = await campaign_service(interaction).get(int(key))
    own = await load_packs(interaction.client.database, campaign.id)
    contents = [await asyncio.to_thread(packs.contents_of, campaign.game, pack) for pack in own]
    lines = [wording().say("pack_line", each) for each in contents]
    return Listing(wording().say("pack_list", campaign, bool(lines)), lines)


_PACKS = Pager("packs", _packs)


@pack_group.command(name="list", description="A campaign's content packs, and what they change")
@app_commands.describe(campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def list_packs(interaction: Interaction, campaign: str = "") -> None:
    await _PACKS.show(interaction, (await campaign_service(interaction).find(campaign)).id)


@pack_group.command(description="Get a pack as a file, or the built-in entries of one kind to start from")
@app_commands.describe(what="A pack's name, or a kind of entry such as weapon", campaign=WHICH)
@app_commands.autocomplete(what=_any_export, campaign=any_campaign)
async def export(interaction: Interaction, what: str, campaign: str = "") -> None:
    await acknowledge(interaction)
    found = await campaign_service(interaction).find(campaign)
    known = await _exportable(interaction, found)
    name = find(what, known, lambda name: (name, name.removeprefix("built-in ")))
    if name == _TABLES:
        await reply(interaction, wording().say("tables_are_not_for_packs"))
        return
    file = await _as_file(interaction, found, name.removeprefix("built-in "), known[name])
    await reply(interaction, wording().say("pack_exported", len(known[name])), pictures=[file])
