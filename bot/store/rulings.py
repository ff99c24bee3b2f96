"""What GMs have ruled, kept with the campaign or else with the server."""

from bot.model.rulings import Court, Ruling
from bot.store.database import Queries, Transaction
from rules.core.model.names import fold
from rules.core.model.refusals import OverLimit

MAX_PER_SERVER = 500


async def _on_server(database: Queries, court: Court) -> list[Ruling]:
    rows = await database.all(
        "SELECT id, user_id, campaign_id, game, title, text FROM rulings"
        " WHERE guild_id IS ? AND (guild_id IS NOT NULL OR user_id = ?) ORDER BY id DESC",
        (court.guild_id, court.user_id),
    )
    return [Ruling(*row) for row in rows]


async def rulings_in(database: Queries, court: Court) -> list[Ruling]:
    """The campaign's and the server's own, newest first."""
    return [ruling for ruling in await _on_server(database, court) if ruling.campaign_id in (None, court.campaign_id)]


async def keep_ruling(transaction: Transaction, court: Court, game: str, title: str, text: str) -> None:
    """It replaces its author's earlier one of the same title."""
    kept = await _on_server(transaction, court)
    key = (court.user_id, court.campaign_id, game, fold(title))
    replaced = [each for each in kept if (each.user_id, each.campaign_id, each.game, fold(each.title)) == key]
    if len(kept) - len(replaced) >= MAX_PER_SERVER:
        raise OverLimit("rulings in a server", MAX_PER_SERVER)
    for ruling in replaced:
        await delete_ruling(transaction, ruling)
    await transaction.run(
        "INSERT INTO rulings (guild_id, user_id, campaign_id, game, title, text) VALUES (?, ?, ?, ?, ?, ?)",
        (*court, game, title, text),
    )


async def delete_ruling(transaction: Transaction, ruling: Ruling) -> None:
    await transaction.run("DELETE FROM rulings WHERE id = ?", (ruling.id,))
    transaction.scrub_on_commit()
