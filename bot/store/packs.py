"""The content packs of campaigns."""

from bot.model.owner import Owner
from bot.model.packs import Pack
from bot.store.database import Queries, Transaction
from bot.stored_content import open_entries, write_entries


async def pack_ids(database: Queries, campaign_id: int | None) -> tuple[int, ...]:
    """The ids of a campaign's packs, which change whenever the packs do."""
    rows = await database.all("SELECT id FROM packs WHERE campaign_id = ? ORDER BY id", (campaign_id,))
    return tuple(row["id"] for row in rows)


async def packed_campaigns(database: Queries, who: Owner) -> list[tuple[str, int]]:
    """The game and id of each campaign here that a person plays in or runs and that has packs, last changed first."""
    rows = await database.all(
        "SELECT game, campaigns.id FROM members JOIN campaigns ON campaigns.id = members.campaign_id"
        " JOIN packs ON packs.campaign_id = campaigns.id WHERE user_id = ? AND guild_id = ? AND (is_gm OR playing)"
        " GROUP BY campaigns.id ORDER BY max(packs.id) DESC",
        (who.user_id, who.guild_id),
    )
    return [(row["game"], row["id"]) for row in rows]


async def load_packs(database: Queries, campaign_id: int | None) -> list[Pack]:
    rows = await database.all(
        "SELECT packs.name, packs.record, game FROM packs JOIN campaigns ON campaigns.id = campaign_id"
        " WHERE campaign_id = ? ORDER BY packs.id",
        (campaign_id,),
    )
    return [Pack(row["name"], open_entries(row["game"], row["record"].encode())) for row in rows]


async def save_packs(transaction: Transaction, campaign_id: int, game_id: str, packs: list[Pack]) -> None:
    """Saves packs in place of all that the campaign had."""
    await transaction.run("DELETE FROM packs WHERE campaign_id = ?", (campaign_id,))
    transaction.scrub_on_commit()
    await transaction.run_many(
        "INSERT INTO packs (campaign_id, name, record) VALUES (?, ?, ?)",
        [(campaign_id, pack.name, write_entries(game_id, pack.entries).decode()) for pack in packs],
    )
