"""What GMs have ruled, kept with the campaign or else with the server."""

from bot.model.rulings import Ruling, RulingScope
from bot.store.database import Queries, Transaction
from rules.core.model.names import fold
from rules.core.model.refusals import OverLimit

MAX_PER_SERVER = 500


async def _on_server(database: Queries, scope: RulingScope) -> list[Ruling]:
    rows = await database.all(
        "SELECT id, user_id, campaign_id, game, title, text FROM rulings"
        " WHERE guild_id IS ? AND (guild_id IS NOT NULL OR user_id = ?) ORDER BY id DESC",
        (scope.guild_id, scope.user_id),
    )
    return [Ruling(*row) for row in rows]


async def rulings_in(database: Queries, scope: RulingScope) -> list[Ruling]:
    """The campaign's rulings and the server's own, newest first."""
    return [ruling for ruling in await _on_server(database, scope) if ruling.campaign_id in (None, scope.campaign_id)]


async def save_ruling(transaction: Transaction, scope: RulingScope, game: str, title: str, text: str) -> None:
    """Saves a ruling, in place of its author's earlier one of the same title."""
    saved = await _on_server(transaction, scope)
    key = (scope.user_id, scope.campaign_id, game, fold(title))
    replaced = [each for each in saved if (each.user_id, each.campaign_id, each.game, fold(each.title)) == key]
    if len(saved) - len(replaced) >= MAX_PER_SERVER:
        raise OverLimit("rulings in a server", MAX_PER_SERVER)
    for ruling in replaced:
        await delete_ruling(transaction, ruling)
    await transaction.run(
        "INSERT INTO rulings (guild_id, user_id, campaign_id, game, title, text) VALUES (?, ?, ?, ?, ?, ?)",
        (*scope, game, title, text),
    )


async def delete_ruling(transaction: Transaction, ruling: Ruling) -> None:
    await transaction.run("DELETE FROM rulings WHERE id = ?", (ruling.id,))
    transaction.scrub_on_commit()
