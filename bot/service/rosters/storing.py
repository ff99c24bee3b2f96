"""The rules of storing a roster, whoever is changing it. Everything here runs inside a transaction."""

from collections.abc import Sequence
from itertools import count

from bot.model.ledger import Origin, Posting, totals
from bot.model.owner import Owner
from bot.model.rosters import Document, StoredRoster
from bot.service.games.roster_rules import roster_rules
from bot.service.rosters.notices import RosterGone, RosterInUse
from bot.service.rosters.reading import roster_of
from bot.store import ledger, rosters
from bot.store.database import Queries, Transaction
from bot.store.people import load_preferences, save_preferences
from bot.store.teams import team_rosters
from rules.core.model.names import MAX_NAME, fold
from rules.core.model.refusals import OverLimit
from rules.core.rosters.roster import LOOKS

MAX_PER_PERSON = 100
MAX_PER_SERVER = 5000


async def check_quota(database: Queries, owner: Owner) -> None:
    own, in_server = await rosters.count_rosters(database, owner)
    if own >= MAX_PER_PERSON:
        raise OverLimit("rosters for one person", MAX_PER_PERSON)
    if in_server >= MAX_PER_SERVER:
        raise OverLimit("rosters in a server", MAX_PER_SERVER)


async def reload(database: Queries, roster_id: int | None) -> StoredRoster:
    stored = await rosters.load_roster(database, roster_id)
    if stored is None:
        raise RosterGone
    return stored


async def require_free(database: Queries, stored: StoredRoster, *, games_allowed: bool = False) -> None:
    """Refuses a roster that a game or a sitting holds.

    A name or portrait can change during a game, whose result leaves those alone.
    """
    if stored.held_by is not None:
        channel_id = await rosters.channel_holding(database, stored)
        if not (games_allowed and channel_id):
            raise RosterInUse(stored.name, channel_id)


async def teammates(database: Queries, stored: StoredRoster) -> set[int]:
    """Everybody but its owner who has played it as one of a team, in its campaign."""
    teams = await team_rosters(database, stored.campaign_id or 0)
    return teams.get(stored.id, set()) - {stored.owner.user_id}


async def free_name(database: Queries, stored: StoredRoster, wanted: str) -> str:
    """`wanted`, with a number added if another of the owner's rosters has it."""
    taken = {fold(other.name) for other in await rosters.rosters_of(database, stored.owner) if other.id != stored.id}
    numbered = (f"{wanted[: MAX_NAME - 4]} {number}" for number in count(2))
    return wanted if fold(wanted) not in taken else next(name for name in numbered if fold(name) not in taken)


async def store(transaction: Transaction, stored: StoredRoster) -> None:
    """Saves a roster, under a name that no other of its owner's has."""
    stored.document = stored.document | {"name": await free_name(transaction, stored, stored.name)}
    await rosters.save_roster(transaction, stored)


async def remember(transaction: Transaction, stored: StoredRoster) -> None:
    """Notes a roster as the one that its owner last used."""
    preferences = await load_preferences(transaction, stored.owner.user_id)
    preferences.rosters.pop(stored.game, None)
    preferences.rosters[stored.game] = stored.id
    await save_preferences(transaction, stored.owner.user_id, preferences)


async def last_used(database: Queries, owner: Owner, among: list[StoredRoster]) -> StoredRoster | None:
    """The one of these that the owner last used, else the newest."""
    recency = list((await load_preferences(database, owner.user_id)).rosters.values())
    return max(
        among, key=lambda stored: (recency.index(stored.id) if stored.id in recency else -1, stored.id), default=None
    )


async def balancing_postings(
    database: Queries, stored: StoredRoster, origin: Origin, now: float, coming: Sequence[Posting] = ()
) -> list[Posting]:
    """The lines that would bring its ledger, with those `coming`, level with what it holds."""
    explained = totals([*await ledger.of_roster(database, stored.id), *coming])
    return [
        Posting.to_roster(stored, origin, currency, amount - explained[currency], "", now)
        for currency, amount in roster_rules(stored.game).balances(roster_of(stored)).items()
        if amount != explained[currency]
    ]


def without_looks(document: Document) -> Document:
    return {field: value for field, value in document.items() if field not in LOOKS}


def with_looks_of(stored: StoredRoster, document: Document) -> Document:
    return document | {field: stored.document[field] for field in LOOKS if field in stored.document}
