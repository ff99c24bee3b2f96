"""The rosters that co-op teams share in a campaign, and who has played them, as its results record."""

from bot.store.database import Queries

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
    """Those of `TEAM_ROSTERS_OF` that are in one server."""
    rows = await database.all(f"{TEAM_ROSTERS_OF} AND rosters.guild_id IS ?2 ORDER BY rosters.id", (user_id, guild_id))
    return [row[0] for row in rows]
