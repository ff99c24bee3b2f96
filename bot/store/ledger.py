"""The ledger: every gain and loss of a roster or a campaign's player, with its reason. It is only ever added to."""

from collections.abc import Iterable
from dataclasses import astuple, fields, replace

from bot.model.ledger import Origin, Posting
from bot.model.rosters import StoredRoster
from bot.store.database import Queries, Transaction

_COLUMNS = [each.name for each in fields(Posting)]


async def post(transaction: Transaction, postings: Iterable[Posting]) -> None:
    await transaction.run_many(
        f"INSERT INTO ledger ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})",
        map(astuple, postings),
    )


async def of_roster(database: Queries, roster_id: int) -> list[Posting]:
    return await _select(database, "roster_id", roster_id)


async def of_campaign(database: Queries, campaign_id: int) -> list[Posting]:
    return await _select(database, "campaign_id", campaign_id)


async def of_result(database: Queries, result_id: int) -> list[Posting]:
    return await _select(database, "result_id", result_id)


async def bring_to_campaign(transaction: Transaction, stored: StoredRoster) -> None:
    """Brings a roster's past lines into its campaign's ledger, so that its GM can see where everything came from."""
    await transaction.run(
        "UPDATE ledger SET campaign_id = ? WHERE roster_id = ? AND campaign_id IS NULL", (stored.campaign_id, stored.id)
    )


async def _select(database: Queries, column: str, value: int) -> list[Posting]:
    rows = await database.all(f"SELECT {', '.join(_COLUMNS)} FROM ledger WHERE {column} = ? ORDER BY id", (value,))
    return [replace(Posting(*row), origin=Origin(row["origin"])) for row in rows]
