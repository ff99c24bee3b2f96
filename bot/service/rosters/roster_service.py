"""One person's rosters in one server, and what they can do to them outside a game."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from bot.model.ledger import Origin
from bot.model.owner import Owner
from bot.model.rosters import Build, RosterDraft, StoredRoster
from bot.registry import wording_for
from bot.service.common import authority
from bot.service.common.confirming import confirm, revision_of
from bot.service.common.controls import Control
from bot.service.common.services import Services
from bot.service.games.roster_rules import roster_rules
from bot.service.membership.members import enrol
from bot.service.rosters import storing
from bot.service.rosters.content import CampaignContent
from bot.service.rosters.gains import gains
from bot.service.rosters.notices import (
    EditNeedsApproval,
    EditWouldLose,
    NoRosterOnShow,
    NoRosterYet,
    RosterElsewhere,
    RosterGone,
    RosterHasHistory,
    RosterLacksEntry,
    RosterNameTaken,
    RosterNeedsName,
    TeamRosterStays,
)
from bot.service.rosters.reading import OpenedRoster, roster_of
from bot.store import campaigns, ledger, rosters
from bot.store.database import Queries, Transaction
from bot.store.teams import team_rosters_of
from bot.store.uploads import load_uploads, save_upload
from renderers.text import wording
from rules.core.content.entries import Content
from rules.core.model.names import clean_name, find, find_saved, fold
from rules.core.rosters.roster import Reading, Roster

RANDOM = "random"


class RosterService:
    """What one person can do with their rosters in one server."""

    def __init__(self, services: Services, owner: Owner, *, entered_only: bool = False) -> None:
        """`entered_only` leaves out the rosters that are in no campaign, which are private."""
        self._entered_only = entered_only
        self.services = services
        self.owner = owner
        self.database = services.database

    async def all(self, game_id: str | None = None) -> list[StoredRoster]:
        """Their own rosters, then those of the campaign teams that they have played in."""
        own = await rosters.rosters_of(self.database, self.owner)
        own += [await storing.reload(self.database, each) for each in await self._teams()]
        return [
            stored
            for stored in own
            if game_id in (None, stored.game) and (stored.campaign_id or not self._entered_only)
        ]

    async def find(self, text: str = "", game_id: str | None = None) -> StoredRoster:
        """A roster by its name or, with none, the one last used."""
        own = await self.all(game_id)
        latest = await storing.last_used(self.database, self.owner, own)
        if latest is None:
            raise NoRosterOnShow(self.owner.user_id) if self._entered_only else NoRosterYet
        return find_saved(text, own, lambda stored: stored.name) if text.strip() else latest

    async def get(self, roster_id: int | None) -> StoredRoster:
        """A roster by its id, for buttons. An id that is neither theirs nor their team's finds nothing."""
        stored = await storing.reload(self.database, roster_id)
        if not authority.may_use_roster(stored, self.owner, await self._teams()):
            raise RosterGone
        return stored

    async def for_quick_roll(self, game_id: str) -> Roster | None:
        """The roster last used, unless it needs a content pack, which quick rolls lack."""
        with suppress(NoRosterYet, RosterLacksEntry):
            opened = OpenedRoster(await self.find(game_id=game_id), await self.content(game_id, None))
            opened.require_known()
            return opened.roster
        return None

    async def content(self, game_id: str, campaign_id: int | None) -> Content:
        return await self.services.service(CampaignContent).of(game_id, campaign_id)

    async def open(self, stored: StoredRoster) -> OpenedRoster:
        return OpenedRoster(stored, await self.content(stored.game, stored.campaign_id))

    async def reload(self, stored: StoredRoster) -> StoredRoster:
        return await storing.reload(self.database, stored.id)

    async def builds(self) -> list[Build]:
        """The rosters that they are still building."""
        return await rosters.builds_of(self.database, self.owner)

    async def portraits(self, stored: StoredRoster) -> dict[str, bytes]:
        """A roster's portraits, by member."""
        digests = roster_of(stored).portraits
        uploads = await load_uploads(self.database, digests.values())
        return {member: uploads[digest] for member, digest in digests.items() if digest in uploads}

    async def ready_rosters(self, game_id: str, campaign_id: int | None) -> list[Roster]:
        return list(await asyncio.to_thread(roster_rules(game_id).ready, await self.content(game_id, campaign_id)))

    async def text_to_paste(self, game_id: str, campaign_id: int | None) -> str:
        """What the form for a new roster opens on: their refused draft, or else a ready roster as an example."""
        if draft := await self.draft(game_id, None):
            return draft.text
        ready = await self.ready_rosters(game_id, campaign_id)
        return roster_rules(game_id).write(ready[0], await self.content(game_id, campaign_id)) if ready else ""

    async def ready_or_random(self, game_id: str, campaign_id: int | None, text: str) -> Roster:
        """A ready roster by its name, or a random one."""
        rules, content = roster_rules(game_id), await self.content(game_id, campaign_id)
        ready: dict[str, Roster] = {each.name: each for each in await asyncio.to_thread(rules.ready, content)}
        name = find(text, [*ready, RANDOM], lambda name: (name,))
        if name not in ready:
            ready[name] = await asyncio.to_thread(rules.random, content, Random(self.services.entropy.getrandbits(64)))
        return ready[name]

    async def add(
        self, game_id: str, roster: Roster, campaign_id: int | None, portraits: dict[str, bytes] | None = None
    ) -> StoredRoster:
        async with self.database.transaction() as transaction:
            await storing.check_quota(transaction, self.owner)
            if campaign_id:
                await enrol(transaction, campaign_id, self.owner)
            digests = {name: await self._upload(transaction, data) for name, data in (portraits or {}).items()}
            document = roster.model_copy(update={"portraits": digests}).model_dump(mode="json")
            stored = StoredRoster(self.owner, game_id, document, campaign_id=campaign_id)
            await storing.store(transaction, stored)
            await storing.remember(transaction, stored)
            await ledger.post(
                transaction, await storing.balancing_postings(transaction, stored, Origin.OPENING, self._now)
            )
        return stored

    async def rewrite(self, stored: StoredRoster, reading: Reading[Roster]) -> StoredRoster:
        """Replaces a roster with one read from text, if all of that was read. Members who stay keep their portraits."""
        rules, content = roster_rules(stored.game), await self.content(stored.game, stored.campaign_id)
        roster, words = reading.roster, wording_for(stored.game)
        if lost := tuple(words.refusal(note) for note in reading.notes if note.lost):
            raise EditWouldLose(lost)
        async with self._changing(stored) as (transaction, stored):
            old = roster_of(stored)
            if OpenedRoster(stored, content).has_history:
                raise RosterHasHistory(stored.name)
            if stored.campaign_id and gains(rules, roster, content):
                raise EditNeedsApproval(stored.name)
            portraits = {name: old.portraits[name] for name in rules.members(roster) if name in old.portraits}
            stored.document = roster.model_copy(update={"portraits": portraits}).model_dump(mode="json")
            await ledger.post(
                transaction, await storing.balancing_postings(transaction, stored, Origin.EDIT, self._now)
            )
        return stored

    async def rename(self, stored: StoredRoster, text: str) -> StoredRoster:
        name = roster_name(text)
        async with self._changing(stored, games_allowed=True) as (transaction, stored):
            if await storing.free_name(transaction, stored, name) != name:
                raise RosterNameTaken(name)
            stored.document["name"] = name
        return stored

    async def set_portrait(self, stored: StoredRoster, member: str, picture: bytes | None) -> StoredRoster:
        async with self._changing(stored, games_allowed=True) as (transaction, stored):
            roster = roster_of(stored)
            roster.portraits.pop(member, None)
            if picture:
                roster.portraits[member] = await self._upload(transaction, picture)
            stored.document = roster.model_dump(mode="json")
        return stored

    @asynccontextmanager
    async def altering(self, stored: StoredRoster) -> AsyncIterator[Roster]:
        """Yields a roster to change, and saves it afterwards. The change must move no money."""
        async with self._changing(stored) as (_, stored):
            roster = roster_of(stored)
            yield roster
            stored.document = roster.model_dump(mode="json")

    async def delete(self, stored: StoredRoster) -> None:
        async with self.database.transaction() as transaction:
            await self._require_deletable(transaction, await storing.reload(transaction, stored.id))
            await rosters.delete_roster(transaction, stored.id)

    async def confirm_delete(self, stored: StoredRoster, tapped: Control | None) -> None:
        """Refuses a roster that cannot be deleted, and asks first about one that can."""
        await self._require_deletable(self.database, stored)
        button = Control(0, "disband", "Delete it", str(stored.id))
        as_it_is = revision_of(json.dumps([stored.campaign_id, stored.document], sort_keys=True))
        confirm(tapped, wording().say("roster_delete_question", stored.name), button, as_it_is)

    async def draft(self, game_id: str, roster_id: int | None) -> RosterDraft | None:
        """The text of their last form that was refused, for a roster or, with no id, for a new one."""
        return await rosters.load_draft(self.database, self.owner, game_id, roster_id)

    async def save_draft(self, game_id: str, roster_id: int | None, draft: RosterDraft | None) -> None:
        async with self.database.transaction() as transaction:
            await rosters.save_draft(transaction, self.owner, game_id, roster_id, draft)

    async def _require_deletable(self, database: Queries, stored: StoredRoster) -> None:
        authority.require_roster_owner(stored, self.owner)
        await storing.require_free(database, stored)
        if await storing.teammates(database, stored):
            raise TeamRosterStays(stored.name)

    async def _teams(self) -> list[int]:
        return await team_rosters_of(self.database, *self.owner)

    @property
    def _now(self) -> float:
        return self.services.now()

    async def _upload(self, transaction: Transaction, data: bytes) -> str:
        return await save_upload(transaction, data, self.owner.guild_id, self.owner.user_id)

    @asynccontextmanager
    async def _changing(
        self, stored: StoredRoster, *, games_allowed: bool = False
    ) -> AsyncIterator[tuple[Transaction, StoredRoster]]:
        """Yields a roster to change, and saves it afterwards.

        It is read again inside the transaction, since a game may have taken or changed it since it was found.
        """
        authority.require_roster_owner(stored, self.owner)
        async with self.database.transaction() as transaction:
            fresh = await storing.reload(transaction, stored.id)
            await storing.require_free(transaction, fresh, games_allowed=games_allowed)
            yield transaction, fresh
            await storing.store(transaction, fresh)
            await storing.remember(transaction, fresh)


def roster_name(text: str) -> str:
    name = clean_name(text)
    if not fold(name):
        raise RosterNeedsName
    return name


async def check_campaign(database: Queries, stored: StoredRoster, campaign_id: int) -> None:
    """Refuses a roster that is in another campaign, since it belongs to one at most."""
    other = await campaigns.load_campaign(database, stored.campaign_id, stored.owner.guild_id)
    if other and other.id != campaign_id:
        raise RosterElsewhere(stored.name, other.name)


async def enter_campaign(transaction: Transaction, stored: StoredRoster, campaign_id: int) -> None:
    await check_campaign(transaction, stored, campaign_id)
    await enrol(transaction, campaign_id, stored.owner)
    stored.campaign_id = campaign_id
    await ledger.bring_to_campaign(transaction, stored)
