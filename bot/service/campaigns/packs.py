"""Adding and removing a campaign's content packs. Whatever is left in force has been checked and tried."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot import budget
from bot.model.campaigns import Campaign
from bot.model.packs import Pack
from bot.registry import game_for, wording_for
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.campaigns.notices import NoPackYet, PackFailedTrial, PackInUse, PackNeedsName, PacksChangedMeanwhile
from bot.service.common.capacity import Capacity
from bot.service.common.render_queue import RenderQueue
from bot.service.common.services import Services
from bot.service.rosters.content import with_packs
from bot.store.packs import load_packs, save_packs
from bot.store.rosters import rosters_in
from data.loader import load_content
from data.pack_lines import on_its_line
from data.packs import read_pack
from renderers.markdown import Markdown, escape
from rules.core.content.entries import Entry
from rules.core.game.content_check import BadEntry
from rules.core.game.pack_check import check_pack, faulty, words_in
from rules.core.model.names import clean_name, find, fold
from rules.core.model.refusals import OverLimit, Refusal
from rules.core.simulation.pack_trial import TrialFailed, try_out

MAX_PACKS = 10

_MOST_SUSPECTS = 5
_MOST_WAITING = 10
"""Trials. The last of them still ends before Discord closes its command, after 15 minutes."""

log = logging.getLogger(__name__)


class Contents(NamedTuple):
    """The names of a pack's entries."""

    name: str
    changed: list[str]
    added: list[str]


class PackTester:
    """Tries out a campaign's packs.

    A trial takes seconds, so they run one at a time and count against a person's ration of pictures.
    """

    def __init__(self, services: Services) -> None:
        self._render_queue = services.service(RenderQueue)
        self._turn, self._capacity = asyncio.Lock(), Capacity()

    async def test(self, campaign: Campaign, before: Sequence[Pack], after: Sequence[Pack], user_id: int) -> None:
        self._render_queue.count(user_id)
        with self._capacity.place(_MOST_WAITING):
            async with self._turn:
                await asyncio.to_thread(vet_packs, campaign.game, campaign.terms.options, before, after)


def contents_of(game_id: str, pack: Pack) -> Contents:
    base = load_content(game_id)
    changed = [entry.name for entry in pack.entries if entry.id in base]
    return Contents(pack.name, changed, [entry.name for entry in pack.entries if entry.id not in base])


async def list_packs(service: CampaignService, campaign: Campaign) -> list[Contents]:
    packs = await load_packs(service.database, campaign.id)
    return [await asyncio.to_thread(contents_of, campaign.game, pack) for pack in packs]


async def pack_names(service: CampaignService, campaign: Campaign) -> list[str]:
    return [pack.name for pack in await load_packs(service.database, campaign.id)]


async def find_pack(service: CampaignService, campaign: Campaign, text: str) -> Pack:
    packs = await load_packs(service.database, campaign.id)
    if not packs:
        raise NoPackYet
    return find(text, packs, lambda pack: (pack.name,), whole=True)


async def add_pack(
    service: CampaignService, campaign: Campaign, text: str, data: bytes, source: str
) -> tuple[Pack, Pack | None]:
    """Adds a pack on top of the others, in place of any with the same name. Returns it, and that one if it differed."""
    service.require_gm(campaign)
    if not fold(name := clean_name(text)):
        raise PackNeedsName
    before = await load_packs(service.database, campaign.id)
    others = [pack for pack in before if fold(pack.name) != fold(name)]
    if len(others) >= MAX_PACKS:
        raise OverLimit("content packs in a campaign", MAX_PACKS)
    pack = await asyncio.to_thread(read_on_top, campaign.game, others, name, data, source)
    with on_its_line(data, source):
        await _put_in_force(service, campaign, before, [*others, pack])
    return pack, next((old for old in before if fold(old.name) == fold(name) and old.entries != pack.entries), None)


def read_on_top(game_id: str, others: Sequence[Pack], name: str, data: bytes, source: str) -> Pack:
    return Pack(name, tuple(read_pack(data, source, with_packs(game_id, others), game_for(game_id))))


async def remove_pack(service: CampaignService, campaign: Campaign, pack: Pack) -> None:
    service.require_gm(campaign)
    before = await load_packs(service.database, campaign.id)
    await _put_in_force(service, campaign, before, [other for other in before if other.name != pack.name])


async def _put_in_force(service: CampaignService, campaign: Campaign, before: list[Pack], after: list[Pack]) -> None:
    if after:
        await service.services.service(PackTester).test(campaign, before, after, service.who.user_id)
    content = await asyncio.to_thread(with_packs, campaign.game, after)
    lost = {entry.id: (pack, entry) for pack in before for entry in pack.entries if entry.id not in content}
    async with service.as_gm(campaign) as (transaction, campaign):
        if await load_packs(transaction, campaign.id) != before:
            raise PacksChangedMeanwhile
        for stored in await rosters_in(transaction, campaign.id):
            for entry_id in words_in(stored.document) & lost.keys():
                pack, entry = lost[entry_id]
                raise PackInUse(pack.name, stored.name, entry.name)
        await save_packs(transaction, campaign.id, campaign.game, after)


def vet_packs(game_id: str, options: Mapping[str, object], before: Sequence[Pack], after: Sequence[Pack]) -> None:
    """Checks the packs that would be in force, and tries them in games with these options."""
    budget.within(budget.TRIAL_SECONDS, lambda: _test(game_id, options, before, after))


def _in_force(packs: Sequence[Pack]) -> list[Entry]:
    """The newest pack's entries come first, and so are tried first."""
    entries: dict[str, Entry] = {}
    for entry in (entry for pack in reversed(packs) for entry in pack.entries):
        entries.setdefault(entry.id, entry)
    return list(entries.values())


def _test(game_id: str, settings: Mapping[str, object], before: Sequence[Pack], after: Sequence[Pack]) -> None:
    game, base, entries = game_for(game_id), load_content(game_id), _in_force(after)
    try:
        check_pack(game, base, entries)
    except BadEntry:
        # A pack that an earlier release let in must not stand in the way of every other.
        excused = [entry for entry in faulty(game, base, _in_force(before)) if entry in entries]
        entries = [entry for entry in entries if entry not in excused]
        check_pack(game, base.plus(excused), entries)
    options = game.options_type.model_validate(settings)
    try:
        try_out(game, with_packs(game_id, after), options, entries)
    except TrialFailed as failure:
        log.info("A pack for %s failed its trial", game_id, exc_info=True)
        suspects = tuple(entry.name for entry in failure.suspects[:_MOST_SUSPECTS])
        raise PackFailedTrial(suspects, _described(game_id, failure.__cause__)) from failure


def _described(game_id: str, fault: BaseException | None) -> Markdown:
    if isinstance(fault, Refusal):
        return wording_for(game_id).refusal(fault)
    if isinstance(fault, KeyError):
        return wording_for(game_id).say("pack_lacks", str(fault.args[0])[:80])
    return escape(" ".join(str(fault).split())[:300] or type(fault).__name__)
