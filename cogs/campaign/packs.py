"""`/campaign pack`: a campaign's own content."""

from pathlib import PurePath

import discord
from discord import app_commands

from bot.service.campaigns import pack_files, packs
from cogs.autocomplete import Choices, quietly
from cogs.campaign.group import WHICH, announce, any_campaign, campaign_group, campaign_service
from cogs.game_sessions import acknowledge
from cogs.listings import Listing, Pager, named
from cogs.replies import Interaction, reply
from cogs.safety_copies import give_copy_first
from data.faults import PackChangesNothing
from data.packs import check_size
from renderers.text import wording
from rules.core.model.names import MAX_NAME

pack_group = app_commands.Group(
    name="pack", description="Content that changes or adds to a game's", parent=campaign_group
)


@quietly
async def _any_pack(interaction: Interaction, typed: str) -> Choices:
    service = campaign_service(interaction)
    campaign = await service.find(interaction.namespace.campaign or "")
    return named(typed, await packs.pack_names(service, campaign))


@quietly
async def _any_export(interaction: Interaction, typed: str) -> Choices:
    service = campaign_service(interaction)
    campaign = await service.find(interaction.namespace.campaign or "")
    return named(typed, await pack_files.exportable_names(service, campaign))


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
    try:
        pack, old = await packs.add_pack(service, found, name, await file.read(), file.filename[:MAX_NAME])
    except PackChangesNothing as notice:
        await reply(interaction, wording().refusal(notice))
        return
    await announce(interaction, "pack_added", found, packs.contents_of(found.game, pack))
    if old:
        copy = await pack_files.pack_file(service, found, old._replace(name=pack.name))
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
    await give_copy_first(interaction, copy := await pack_files.pack_file(service, found, gone))
    await packs.remove_pack(service, found, gone)
    await reply(interaction, wording().say("pack_removed", found, gone.name), private=False, pictures=[copy])


async def _packs(interaction: Interaction, key: str) -> Listing:
    service = campaign_service(interaction)
    campaign = await service.get(int(key))
    lines = [wording().say("pack_line", each) for each in await packs.list_packs(service, campaign)]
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
    service = campaign_service(interaction)
    found = await service.find(campaign)
    pack = await pack_files.find_exportable(service, found, what)
    file = await pack_files.pack_file(service, found, pack)
    await reply(interaction, wording().say("pack_exported", len(pack.entries)), pictures=[file])
