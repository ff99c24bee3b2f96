"""Finished games: who took part, how they did, and what it did to their rosters."""

from bot.model.ledger import POINTS
from bot.model.results import CHANGE_FORMAT, Placing, Result, RosterChange, Verdict
from bot.store.database import Parameters, Queries, Transaction


async def save_result(transaction: Transaction, result: Result) -> None:
    result.id = await transaction.insert(
        "INSERT INTO results (guild_id, campaign_id, game_id, channel_id, round, ending, at, team_roster_id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            result.guild_id,
            result.campaign_id,
            result.record_id,
            result.channel_id,
            result.round,
            result.ending,
            result.at,
            result.team_roster_id,
        ),
    )
    for placing in result.placings:
        change = placing.change.model_dump_json() if placing.change else None
        await transaction.run(
            "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                result.id,
                placing.user_id,
                placing.verdict,
                placing.score,
                placing.roster_name,
                placing.roster_id,
                change,
            ),
        )


async def void_result(transaction: Transaction, result: Result) -> None:
    await transaction.run("UPDATE results SET void = 1 WHERE id = ?", (result.id,))
    await transaction.run("UPDATE placings SET change = NULL WHERE result_id = ?", (result.id,))


async def disown_result(transaction: Transaction, result: Result) -> None:
    """Takes a result out of its campaign, with its points. Its game can still be reopened."""
    await transaction.run("UPDATE results SET campaign_id = NULL WHERE id = ?", (result.id,))
    await transaction.run(
        "UPDATE ledger SET result_id = NULL WHERE result_id = ? AND currency = ?", (result.id, POINTS)
    )


async def result_of(database: Queries, record_id: int) -> Result | None:
    return next(iter(await _select(database, "game_id = ?", (record_id,), change="change")), None)


async def results_in(database: Queries, campaign_id: int) -> list[Result]:
    """A campaign's results, oldest first, and without their changes."""
    return await _select(database, "campaign_id = ?", (campaign_id,), change="NULL")


async def _select(database: Queries, condition: str, parameters: Parameters, change: str) -> list[Result]:
    rows = await database.all(
        f"""SELECT results.*, user_id, verdict, score, roster_name, roster_id, {change} AS change
            FROM results JOIN placings ON result_id = id WHERE NOT void AND {condition} ORDER BY id, placings.rowid""",
        parameters,
    )
    results: dict[int, Result] = {}
    for row in rows:
        head = [row[name] for name in ("guild_id", "campaign_id", "game_id", "channel_id", "round", "ending", "at")]
        result = results.setdefault(row["id"], Result(*head))
        result.id = row["id"]
        result.placings.append(
            Placing(
                row["user_id"],
                Verdict(row["verdict"]),
                row["score"],
                row["roster_name"],
                row["roster_id"],
                CHANGE_FORMAT.read(RosterChange, row["change"]) if row["change"] else None,
            )
        )
    return list(results.values())
