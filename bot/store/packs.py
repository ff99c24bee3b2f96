"""The content packs of campaigns."""

from typing import NamedTuple

from bot.store.database import Queries, Transaction
from rules.core.content import Entry
from rules.core.model import Frozen


class Pack(NamedTuple):
    name: str
    entries: tuple[Entry, ...]


class _Record(Frozen):
    format: int = 1
    entries: tuple[Entry, ...]


async def pack_ids(database: Queries, campaign_id: int | None) -> tuple[int, ...]:
    """These change whenever the packs do."""
    rows = await database.all("SELECT id FROM packs WHERE campaign_id = ? ORDER BY id", (campaign_id,))
    return tuple(row["id"] for row in rows)


async def load_packs(database: Queries, campaign_id: int | None) -> list[Pack]:
    rows = await database.all("SELECT name, record FROM packs WHERE campaign_id = ? ORDER BY id", (campaign_id,))
    return [Pack(row["name"], _Record.model_validate_json(row["record"]).entries) for row in rows]


async def save_packs(transaction: Transaction, campaign_id: int, packs: list[Pack]) -> None:
    """In place of all that the campaign had."""
    await transaction.run("DELETE FROM packs WHERE campaign_id = ?", (campaign_id,))
    transaction.scrub_on_commit()
    await transaction.run_many(
        "INSERT INTO packs (campaign_id, name, record) VALUES (?, ?, ?)",
        [
            (campaign_id, pack.name, _Record(format=1, entries=pack.entries).model_dump_json(exclude_unset=True))
            for pack in packs
        ],
    )
