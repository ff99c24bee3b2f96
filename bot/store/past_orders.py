"""Each seat's queued orders as they stood before a step, so that an undo can give back those that had run."""

import zlib
from collections.abc import Mapping, Sequence

from bot.model.game_record import GameRecord
from bot.store.database import Queries, Transaction
from rules.core.model.base import SeatId
from rules.core.orders.queue import Queue


def order_rows(record: GameRecord, queues_before: Mapping[int, Mapping[SeatId, str]]) -> list[tuple[object, ...]]:
    return [
        (step, seat, person.id, zlib.compress(queue.encode()))
        for step, queues in queues_before.items()
        for seat, queue in queues.items()
        for person in record.people(seat)
    ]


async def save_orders(transaction: Transaction, record: GameRecord, rows: Sequence[tuple[object, ...]]) -> None:
    """Saves seats' past queues. Those from before the posts that the game still tells apart are forgotten."""
    await transaction.run_many("INSERT INTO past_orders VALUES (?, ?, ?, ?, ?)", [(record.id, *row) for row in rows])
    await transaction.run(
        "DELETE FROM past_orders WHERE game_id = ? AND step < ?",
        (record.id, min(record.referee_state.posts, default=0)),
    )


async def orders_since(database: Queries, record: GameRecord, first: int) -> dict[SeatId, dict[int, Queue]]:
    """The queues saved since a step, by seat and step. A seat's new holder gets none of the last one's."""
    rows = await database.all(
        "SELECT step, seat, user_id, queue FROM past_orders WHERE game_id = ? AND step >= ? ORDER BY step",
        (record.id, first),
    )
    found: dict[SeatId, dict[int, Queue]] = {}
    for step, seat, user_id, queue in rows:
        if seat in record.seats_of(user_id):
            found.setdefault(seat, {})[step] = Queue.model_validate_json(zlib.decompress(queue))
    return found
