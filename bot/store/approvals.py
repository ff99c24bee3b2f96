"""What campaigns' members have entered for themselves, while it waits for a GM."""

from bot.model.approvals import DETAILS_FORMAT, Request, RequestDetails
from bot.store.database import Parameters, Queries, Transaction


async def load_request(database: Queries, request_id: int) -> Request | None:
    return next(iter(await _select(database, "id = ?", (request_id,))), None)


async def requests_in(database: Queries, campaign_id: int) -> list[Request]:
    """A campaign's requests, oldest first."""
    return await _select(database, "campaign_id = ?", (campaign_id,))


async def waiting_for_gm(database: Queries, user_id: int) -> list[tuple[str, int]]:
    """Each campaign that this person runs in which requests wait, by name, with how many."""
    rows = await database.all(
        """SELECT name, count(*) FROM members JOIN campaigns ON campaigns.id = members.campaign_id
           JOIN approvals ON approvals.campaign_id = campaigns.id
           WHERE members.user_id = ? AND is_gm GROUP BY campaigns.id""",
        (user_id,),
    )
    return [(row[0], row[1]) for row in rows]


async def save_request(transaction: Transaction, request: Request) -> None:
    """Saves a request, in place of any other for its roster."""
    record = request.details.model_dump_json()
    request.id = await transaction.insert(
        "INSERT OR REPLACE INTO approvals (campaign_id, user_id, roster_id, game_id, record, at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (request.campaign_id, request.user_id, request.roster_id, request.record_id, record, request.at),
    )


async def take_request(transaction: Transaction, request_id: int) -> bool:
    """Removes a request. Returns False if it had gone already."""
    return await transaction.one("DELETE FROM approvals WHERE id = ? RETURNING id", (request_id,)) is not None


async def drop_requests_at(transaction: Transaction, record_id: int) -> None:
    await transaction.run("DELETE FROM approvals WHERE game_id = ?", (record_id,))


async def has_free_claim(database: Queries, campaign_id: int, user_id: int) -> bool:
    used = "SELECT 1 FROM free_claims WHERE campaign_id = ? AND user_id = ?"
    return await database.one(used, (campaign_id, user_id)) is None


async def use_free_claim(transaction: Transaction, campaign_id: int, user_id: int) -> bool:
    """Uses up a member's one free claim. Returns False if it had been used already."""
    use = "INSERT OR IGNORE INTO free_claims VALUES (?, ?) RETURNING user_id"
    return await transaction.one(use, (campaign_id, user_id)) is not None


async def _select(database: Queries, condition: str, parameters: Parameters) -> list[Request]:
    rows = await database.all(
        f"SELECT campaign_id, user_id, roster_id, game_id, record, at, id FROM approvals WHERE {condition} ORDER BY id",
        parameters,
    )
    return [
        Request(row[0], row[1], row[2], row[3], DETAILS_FORMAT.read(RequestDetails, row[4]), row[5], row[6])
        for row in rows
    ]
