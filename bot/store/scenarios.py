"""Saved scenarios. Each is its author's, on the server where it was made."""

import json
from typing import NamedTuple

from bot.store.database import Queries, Transaction
from bot.store.tables import Owner
from bot.store.uploads import Album, free_unused
from rules.core.model.formats import NewerFormat
from rules.core.model.refusals import OverLimit
from rules.core.scenarios.scenario import FORMAT, Scenario

MAX_PER_PERSON = 100
MAX_PER_SERVER = 500

_OWNED = "guild_id IS ? AND user_id = ?"
_NEXT_TOUCH = f"(SELECT coalesce(max(touched), 0) + 1 FROM scenarios WHERE {_OWNED})"


class Shelved(NamedTuple):
    id: int
    name: str
    game: str


async def shelf(database: Queries, owner: Owner) -> list[Shelved]:
    """The one last worked on comes first."""
    rows = await database.all(f"SELECT id, name, game FROM scenarios WHERE {_OWNED} ORDER BY touched DESC", owner)
    return [Shelved(*row) for row in rows]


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
            await free_unused(transaction, Album.of(*owner))
        await transaction.run(
            f"UPDATE scenarios SET (name, game, document, touched) = (?, ?, ?, {_NEXT_TOUCH}) WHERE id = ?",
            (*values, scenario_id),
        )
        return scenario_id
    [(on_server, own)] = await transaction.all("SELECT total(guild_id = ?), total(user_id = ?) FROM scenarios", owner)
    if own >= MAX_PER_PERSON:
        raise OverLimit("scenarios kept by one person", MAX_PER_PERSON)
    if on_server >= MAX_PER_SERVER:
        raise OverLimit("scenarios in a server", MAX_PER_SERVER)
    return await transaction.insert(
        "INSERT INTO scenarios (name, game, document, touched, guild_id, user_id)"
        f" VALUES (?, ?, ?, {_NEXT_TOUCH}, ?, ?)",
        (*values, *owner),
    )


async def touch(transaction: Transaction, owner: Owner, scenario_id: int) -> None:
    await transaction.run(f"UPDATE scenarios SET touched = {_NEXT_TOUCH} WHERE id = ?", (*owner, scenario_id))


async def delete_scenario(transaction: Transaction, scenario_id: int) -> None:
    for owner in await transaction.all(
        "DELETE FROM scenarios WHERE id = ? RETURNING guild_id, user_id", (scenario_id,)
    ):
        await free_unused(transaction, Album.of(*owner))
    transaction.scrub_on_commit()
