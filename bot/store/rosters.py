"""People's rosters, the ones that they are still building, and the drafts of forms that were refused."""

import json
from sqlite3 import Row

from bot.model.owner import Owner
from bot.model.rosters import Build, LateSitting, RosterDraft, StoredRoster, UnfinishedSitting
from bot.store.database import Parameters, Queries, Transaction
from bot.store.teams import TEAM_ROSTERS_OF
from bot.store.uploads import UploadScope, digests_in, free_unused
from rules.core.model.formats import Format

_FORMAT = Format("roster")


async def load_roster(database: Queries, roster_id: int | None) -> StoredRoster | None:
    return next(iter(await _select(database, "id = ?", (roster_id,))), None)


async def rosters_of(database: Queries, owner: Owner) -> list[StoredRoster]:
    return await _select(database, "user_id = ? AND guild_id IS ?", owner)


async def rosters_in(database: Queries, campaign_id: int) -> list[StoredRoster]:
    return await _select(database, "campaign_id = ?", (campaign_id,))


async def rosters_held(database: Queries, record_id: int) -> list[StoredRoster]:
    return await _select(database, "held_by = ?", (record_id,))


async def sittings_overdue(database: Queries, now: float) -> list[LateSitting]:
    """Rosters whose campaign's time for a sitting has run out by the clock."""
    rows = await database.all(
        """
        SELECT rosters.id, results.game_id, rosters.guild_id, max(results.at) AS ended,
               json_extract(campaigns.record, '$.sitting_hours') AS hours
        FROM rosters JOIN campaigns ON campaigns.id = rosters.campaign_id
        JOIN placings ON placings.roster_id = rosters.id JOIN results ON results.id = placings.result_id
        LEFT JOIN games ON games.id = rosters.held_by
        WHERE sitting_due AND hours > 0 AND NOT results.void AND games.channel_id IS NULL
        GROUP BY rosters.id HAVING ended + 3600 * hours <= ? AND ended > deadline_spent_at""",
        (now,),
    )
    return [LateSitting(*row) for row in rows]


async def spend_deadline(transaction: Transaction, roster_id: int, now: float) -> None:
    """Spends a roster's deadline: its sitting will not be overdue again until it has played another game."""
    await transaction.run("UPDATE rosters SET deadline_spent_at = ? WHERE id = ?", (now, roster_id))


async def unfinished_sittings(database: Queries, user_id: int) -> list[UnfinishedSitting]:
    """A person's unfinished sittings in every server, those that are owed first.

    A roster that is playing a game has none to go to.
    """
    rows = await database.all(
        f"""
        SELECT rosters.guild_id, game, rosters.record ->> '$.roster.name', rosters.id, held_by, sitting_due AS owed
        FROM rosters LEFT JOIN games ON games.id = held_by
        WHERE (user_id = ?1 OR rosters.id IN ({TEAM_ROSTERS_OF}))
          AND games.channel_id IS NULL AND (sitting_due OR held_by)
        UNION ALL SELECT guild_id, game, name, NULL, game_id, 0 FROM builds WHERE user_id = ?1
        ORDER BY owed DESC""",
        (user_id,),
    )
    return [UnfinishedSitting(*row) for row in rows]


async def channel_holding(database: Queries, stored: StoredRoster) -> int | None:
    """The channel where a roster is playing, if a game rather than a sitting has it.

    This works even if that game cannot be read.
    """
    row = await database.one("SELECT channel_id FROM games WHERE id = ?", (stored.held_by,))
    return row["channel_id"] if row else None


async def count_rosters(database: Queries, owner: Owner) -> tuple[int, int]:
    """How many a person has anywhere, and how many a server has."""
    (row,) = await database.all(
        "SELECT (SELECT count(*) FROM rosters WHERE user_id = ?), (SELECT count(*) FROM rosters WHERE guild_id = ?)",
        owner,
    )
    return row[0], row[1]


async def save_roster(transaction: Transaction, stored: StoredRoster) -> None:
    """Saves a roster. One with no id yet is given one."""
    record = json.dumps({"format": _FORMAT.current, "roster": stored.document})
    values = (stored.campaign_id, stored.held_by, stored.sitting_due, record)
    if stored.id:
        old = await transaction.one("SELECT record FROM rosters WHERE id = ?", (stored.id,))
        if old and digests_in(old["record"]) - digests_in(record):
            await free_unused(transaction, UploadScope.of(stored.owner.guild_id, stored.owner.user_id))
        await transaction.run(
            "UPDATE rosters SET (campaign_id, held_by, sitting_due, record) = (?, ?, ?, ?) WHERE id = ?",
            (*values, stored.id),
        )
    else:
        stored.id = await transaction.insert(
            "INSERT INTO rosters (user_id, guild_id, game, campaign_id, held_by, sitting_due, record)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (*stored.owner, stored.game, *values),
        )


async def delete_roster(transaction: Transaction, roster_id: int) -> None:
    """Deletes a roster.

    A campaign keeps its lines of the ledger, and its name in the results. Its finished sittings go with it.
    """
    await transaction.run("DELETE FROM ledger WHERE roster_id = ? AND campaign_id IS NULL", (roster_id,))
    await transaction.run("UPDATE placings SET change = NULL WHERE roster_id = ?", (roster_id,))
    await transaction.run(
        "UPDATE placings SET roster_name = '' WHERE roster_id = ?"
        " AND (SELECT campaign_id FROM results WHERE id = result_id) IS NULL",
        (roster_id,),
    )
    gone = await transaction.all("DELETE FROM rosters WHERE id = ? RETURNING guild_id, user_id", (roster_id,))
    for guild_id, user_id in gone:
        # A finished build does not say which roster it made, and is of no more use to any.
        await transaction.run(
            """DELETE FROM games WHERE id IN (SELECT game_id FROM seats WHERE user_id = ?) AND guild_id IS ?
               AND channel_id IS NULL AND status = 'ended' AND json_valid(record)
               AND coalesce(record ->> '$.seats.p1.roster_id', ?3) = ?3""",
            (user_id, guild_id, roster_id),
        )
        await free_unused(transaction, UploadScope.of(guild_id, user_id))
    transaction.scrub_on_commit()


async def builds_of(database: Queries, owner: Owner) -> list[Build]:
    rows = await database.all(
        "SELECT game_id, game, name FROM builds WHERE user_id = ? AND guild_id IS ? ORDER BY game_id", owner
    )
    return [Build(*row) for row in rows]


async def begin_build(transaction: Transaction, owner: Owner, build: Build) -> None:
    await transaction.run(
        "INSERT INTO builds (user_id, guild_id, game_id, game, name) VALUES (?, ?, ?, ?, ?)", (*owner, *build)
    )


async def end_build(transaction: Transaction, record_id: int) -> Build | None:
    row = await transaction.one("DELETE FROM builds WHERE game_id = ? RETURNING game_id, game, name", (record_id,))
    return Build(*row) if row else None


_ONE_DRAFT = "user_id = ? AND guild_id IS ? AND game = ? AND roster_id IS ?"


async def load_draft(database: Queries, owner: Owner, game: str, roster_id: int | None) -> RosterDraft | None:
    row = await database.one(f"SELECT text, revision FROM roster_drafts WHERE {_ONE_DRAFT}", (*owner, game, roster_id))
    return RosterDraft(*row) if row else None


async def save_draft(
    transaction: Transaction, owner: Owner, game: str, roster_id: int | None, draft: RosterDraft | None
) -> None:
    """Saves the draft of a form or, given none, forgets the old one."""
    await transaction.run(f"DELETE FROM roster_drafts WHERE {_ONE_DRAFT}", (*owner, game, roster_id))
    if draft:
        await transaction.run(
            "INSERT INTO roster_drafts (user_id, guild_id, game, roster_id, text, revision) VALUES (?, ?, ?, ?, ?, ?)",
            (*owner, game, roster_id, *draft),
        )


async def _select(database: Queries, condition: str, parameters: Parameters) -> list[StoredRoster]:
    rows = await database.all(f"SELECT * FROM rosters WHERE {condition} ORDER BY id", parameters)
    return [_stored_roster(row) for row in rows]


def _stored_roster(row: Row) -> StoredRoster:
    record = _FORMAT.upgraded(json.loads(row["record"]))
    owner = Owner(row["user_id"], row["guild_id"])
    return StoredRoster(
        owner, row["game"], record["roster"], row["id"], row["campaign_id"], row["held_by"], bool(row["sitting_due"])
    )
