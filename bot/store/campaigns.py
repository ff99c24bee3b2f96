"""Campaigns, with their members, pairings and journal."""

from collections.abc import Sequence
from sqlite3 import Row

from bot.model.campaigns import TERMS_FORMAT, Campaign, JournalEntry, Terms
from bot.store.database import Queries, Transaction
from rules.core.model.names import fold


async def load_campaign(database: Queries, campaign_id: int | None, guild_id: int | None) -> Campaign | None:
    """Loads a campaign. An id from another server finds nothing."""
    row = await database.one("SELECT * FROM campaigns WHERE id = ? AND guild_id = ?", (campaign_id, guild_id))
    return await _campaign(database, row) if row else None


async def campaigns_in(database: Queries, guild_id: int | None) -> list[Campaign]:
    rows = await database.all("SELECT * FROM campaigns WHERE guild_id = ? ORDER BY key", (guild_id,))
    return [await _campaign(database, row) for row in rows]


async def gms_of(database: Queries, campaign_id: int) -> list[int] | None:
    """A campaign's GMs, or None once it has been deleted."""
    rows = await database.all(
        "SELECT user_id FROM campaigns LEFT JOIN members ON campaign_id = id AND is_gm"
        " WHERE id = ? ORDER BY members.rowid",
        (campaign_id,),
    )
    return [user_id for (user_id,) in rows if user_id] if rows else None


async def save_campaign(transaction: Transaction, campaign: Campaign) -> None:
    """Saves a campaign and its members. One with no id yet is given one."""
    values = (fold(campaign.name), campaign.name, campaign.terms.model_dump_json())
    if campaign.id:
        await transaction.run(
            "UPDATE campaigns SET (key, name, record) = (?, ?, ?) WHERE id = ?", (*values, campaign.id)
        )
    else:
        campaign.id = await transaction.insert(
            "INSERT INTO campaigns (key, name, record, guild_id, game) VALUES (?, ?, ?, ?, ?)",
            (*values, campaign.guild_id, campaign.game),
        )
    await transaction.run("UPDATE members SET is_gm = 0, playing = 0 WHERE campaign_id = ?", (campaign.id,))
    await transaction.run_many(
        "INSERT INTO members VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET is_gm = ?3, playing = ?4",
        [
            (campaign.id, user_id, user_id in campaign.gms, user_id in campaign.players)
            for user_id in (*campaign.gms, *campaign.players)
        ],
    )


async def count_records(database: Queries, campaign_id: int) -> int:
    """How many rows would be deleted with a campaign."""
    kinds = ("members", "results", "ledger", "pairings", "journal", "packs", "rulings")
    counts = " + ".join(f"(SELECT count(*) FROM {kind} WHERE campaign_id = ?1)" for kind in kinds)
    [(total,)] = await database.all(f"SELECT {counts}", (campaign_id,))
    return int(total)


async def delete_campaign(transaction: Transaction, campaign_id: int) -> None:
    """Deletes a campaign. Its rosters stay with their players, and keep their lines of the ledger."""
    await transaction.run("DELETE FROM ledger WHERE campaign_id = ? AND roster_id IS NULL", (campaign_id,))
    await transaction.run("DELETE FROM results WHERE campaign_id = ? AND game_id IS NULL", (campaign_id,))
    await transaction.run("DELETE FROM campaigns WHERE id = ?", (campaign_id,))
    transaction.scrub_on_commit()


async def open_channels(database: Queries, campaign: Campaign) -> dict[int, int]:
    """The channels in which a campaign's games are being set up or played, each with its game."""
    rows = await database.all(
        "SELECT id, channel_id FROM games WHERE guild_id = ? AND status != 'ended' AND channel_id IS NOT NULL"
        " AND record ->> 'campaign_id' = ? ORDER BY id",
        (campaign.guild_id, campaign.id),
    )
    return {row["channel_id"]: row["id"] for row in rows}


async def load_pairings(database: Queries, campaign_id: int) -> dict[int, list[list[int]]]:
    """Each round's groups of players."""
    rounds: dict[int, dict[int, list[int]]] = {}
    for row in await database.all("SELECT * FROM pairings WHERE campaign_id = ? ORDER BY rowid", (campaign_id,)):
        rounds.setdefault(row["round"], {}).setdefault(row["number"], []).append(row["user_id"])
    return {number: list(groups.values()) for number, groups in rounds.items()}


async def save_pairings(transaction: Transaction, campaign: Campaign, groups: Sequence[Sequence[int]]) -> None:
    """Saves the groups of players of a campaign's current round."""
    key = (campaign.id, campaign.terms.round)
    await transaction.run("DELETE FROM pairings WHERE campaign_id = ? AND round = ?", key)
    await transaction.run_many(
        "INSERT INTO pairings VALUES (?, ?, ?, ?)",
        [(*key, number, user_id) for number, group in enumerate(groups, 1) for user_id in group],
    )


async def read_journal(database: Queries, campaign_id: int) -> list[JournalEntry]:
    """A campaign's journal, newest first."""
    rows = await database.all(
        "SELECT id, user_id, text, at FROM journal WHERE campaign_id = ? ORDER BY id DESC", (campaign_id,)
    )
    return [JournalEntry(*row) for row in rows]


async def write_journal(transaction: Transaction, campaign_id: int, user_id: int, text: str, now: float) -> None:
    await transaction.run(
        "INSERT INTO journal (campaign_id, user_id, text, at) VALUES (?, ?, ?, ?)", (campaign_id, user_id, text, now)
    )


async def erase_journal_entry(transaction: Transaction, entry: JournalEntry) -> None:
    await transaction.run("DELETE FROM journal WHERE id = ?", (entry.id,))
    transaction.scrub_on_commit()


async def _campaign(database: Queries, row: Row) -> Campaign:
    members = await database.all("SELECT * FROM members WHERE campaign_id = ? ORDER BY rowid", (row["id"],))
    return Campaign(
        row["guild_id"],
        row["name"],
        row["game"],
        TERMS_FORMAT.read(Terms, row["record"]),
        row["id"],
        gms=[member["user_id"] for member in members if member["is_gm"]],
        players=[member["user_id"] for member in members if member["playing"]],
    )
