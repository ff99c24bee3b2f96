"""Saved scenarios. Each is its author's, on the server where it was made."""

import json

from bot.model.owner import Owner
from bot.model.scenarios import ScenarioListing
from bot.store.database import Queries, Transaction
from bot.store.uploads import UploadScope, free_unused
from rules.core.model.formats import NewerFormat
from rules.core.model.refusals import OverLimit
from rules.core.scenarios.scenario import FORMAT, Scenario

MAX_PER_PERSON = 100
MAX_PER_SERVER = 500

_OWNED = "user_id = ? AND guild_id IS ?"
_NEXT_TOUCH = f"(SELECT coalesce(max(touched), 0) + 1 FROM scenarios WHERE {_OWNED})"


async def list_scenarios(database: Queries, owner: Owner) -> list[ScenarioListing]:
    """An author's scenarios. The one last worked on comes first."""
    rows = await database.all(f"SELECT id, name, game FROM scenarios WHERE {_OWNED} ORDER BY touched DESC", owner)
    return [ScenarioListing(*row) for row in rows]


async def load_scenario(database: Queries, owner: Owner, scenario_id: int) -> Scenario | None:
    row = await database.one(f"SELECT document FROM scenarios WHERE {_OWNED} AND id = ?", (*owner, scenario_id))
    if row is None:
        return None
    fields = json.loads(row["document"])
    if fields["format"] > FORMAT:
        raise NewerFormat("scenario", fields["format"], FORMAT)
    return Scenario.model_validate(fields)


async def save_scenario(transaction: Transaction, owner: Owner, scenario: Scenario, scenario_id: int | None) -> int:
    values = (scenario.name, scenario.game, scenario.model_dump_json(), *owner)
    if scenario_id:
        if await transaction.one(
            "SELECT 1 FROM scenarios WHERE id = ? AND document ->> 'picture' != ?",
            (scenario_id, scenario.picture or ""),
        ):
            await free_unused(transaction, UploadScope.of(owner.guild_id, owner.user_id))
        await transaction.run(
            f"UPDATE scenarios SET (name, game, document, touched) = (?, ?, ?, {_NEXT_TOUCH}) WHERE id = ?",
            (*values, scenario_id),
        )
        return scenario_id
    [(own, on_server)] = await transaction.all("SELECT total(user_id = ?), total(guild_id = ?) FROM scenarios", owner)
    if own >= MAX_PER_PERSON:
        raise OverLimit("scenarios kept by one person", MAX_PER_PERSON)
    if on_server >= MAX_PER_SERVER:
        raise OverLimit("scenarios in a server", MAX_PER_SERVER)
    return await transaction.insert(
        "INSERT INTO scenarios (name, game, document, touched, user_id, guild_id)"
        f" VALUES (?, ?, ?, {_NEXT_TOUCH}, ?, ?)",
        (*values, *owner),
    )


async def touch(transaction: Transaction, owner: Owner, scenario_id: int) -> None:
    await transaction.run(f"UPDATE scenarios SET touched = {_NEXT_TOUCH} WHERE id = ?", (*owner, scenario_id))


async def delete_scenario(transaction: Transaction, scenario_id: int) -> None:
    for guild_id, user_id in await transaction.all(
        "DELETE FROM scenarios WHERE id = ? RETURNING guild_id, user_id", (scenario_id,)
    ):
        await free_unused(transaction, UploadScope.of(guild_id, user_id))
    transaction.scrub_on_commit()
