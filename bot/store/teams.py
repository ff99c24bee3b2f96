"""The rosters that co-op teams share in a campaign, and who has played them, as its results record."""

from bot.store.database import Queries, Transaction

TEAM_ROSTERS_OF = """
    SELECT DISTINCT rosters.id FROM members JOIN rosters ON rosters.campaign_id = members.campaign_id
    JOIN results ON team_roster_id = rosters.id JOIN placings ON result_id = results.id
    WHERE members.user_id = ?1 AND playing AND placings.user_id = ?1 AND rosters.user_id != ?1 AND NOT void"""
"""Other people's rosters that somebody has played as one of a team, in a campaign that they are still in."""


async def team_rosters(database: Queries, campaign_id: int) -> dict[int, set[int]]:
    """The rosters that a campaign's teams share, the latest to play first, each with all who have played it."""
    rows = await database.all(
        """SELECT team_roster_id, placings.user_id FROM rosters
           JOIN results ON team_roster_id = rosters.id JOIN placings ON result_id = results.id
           WHERE rosters.campaign_id = ? AND NOT void ORDER BY results.id DESC""",
        (campaign_id,),
    )
    teams: dict[int, set[int]] = {}
    for roster_id, user_id in rows:
        teams.setdefault(roster_id, set()).add(user_id)
    return teams


async def team_rosters_of(database: Queries, user_id: int, guild_id: int | None) -> list[int]:
    """The rosters of `TEAM_ROSTERS_OF` that are in one server."""
    rows = await database.all(f"{TEAM_ROSTERS_OF} AND rosters.guild_id IS ?2 ORDER BY rosters.id", (user_id, guild_id))
    return [row[0] for row in rows]


async def heirs(database: Queries, user_id: int) -> dict[int, int]:
    """For each roster of a person's that a team has played, a teammate: the latest of those still in its campaign."""
    rows = await database.all(
        """SELECT rosters.id, placings.user_id FROM rosters
           JOIN results ON team_roster_id = rosters.id JOIN placings ON result_id = results.id
           JOIN members ON members.campaign_id = rosters.campaign_id AND members.user_id = placings.user_id
           WHERE rosters.user_id = ?1 AND placings.user_id != ?1 AND NOT void ORDER BY playing, results.id""",
        (user_id,),
    )
    return {row[0]: row[1] for row in rows}


async def hand_over(transaction: Transaction, roster_id: int, heir: int) -> None:
    """Gives a roster and its ledger to a teammate."""
    await transaction.run("UPDATE rosters SET user_id = ? WHERE id = ?", (heir, roster_id))
    await transaction.run("UPDATE ledger SET user_id = ? WHERE roster_id = ?", (heir, roster_id))


async def pass_on_changes(transaction: Transaction, user_id: int) -> None:
    """Passes on the roster changes that a person's placings hold.

    One placing holds what a game did to its team's roster, for an undo; if it is this person's, another takes it.
    """
    await transaction.run(
        """UPDATE placings SET change = theirs.change FROM (
               SELECT own.change, min(other.rowid) AS taker FROM placings AS own
               JOIN placings AS other USING (result_id, roster_id)
               WHERE own.user_id = ?1 AND own.change IS NOT NULL AND other.user_id != ?1 GROUP BY result_id
           ) AS theirs WHERE placings.rowid = taker""",
        (user_id,),
    )


async def others_rosters(database: Queries, user_id: int) -> set[int]:
    """Other people's rosters in a person's campaigns."""
    sql = "SELECT id FROM rosters JOIN members USING (campaign_id) WHERE members.user_id = ?1 AND rosters.user_id != ?1"
    return {row[0] for row in await database.all(sql, (user_id,))}
