"""Handing a person their data, and forgetting them while their games go on."""

import gzip
import json
import logging
from typing import TYPE_CHECKING

from pydantic import JsonValue

from bot.service import lobby
from bot.service.notices import DamagedGame, NoGameHere, TableRoll
from bot.service.session import Session
from bot.service.speech import Spoke
from bot.service.tables import Tables
from bot.store import personal
from bot.store.log import StepRecord
from bot.store.table import Status
from renderers.pictures.picture import Picture
from rules.core.engine.actions import Act
from rules.core.events import Event
from rules.core.model import GM, PUBLIC, sees

if TYPE_CHECKING:
    from bot.client import Veilpost

_OWN_WORDS = (Spoke, TableRoll)
_FORMAT = 1
_PARCEL = 8 * 2**20

log = logging.getLogger(__name__)


class GmWithdrew(Event):
    last: bool


class PersonalData:
    def __init__(self, bot: "Veilpost") -> None:
        self._database = bot.database
        self._tables = bot.service(Tables)

    async def export(self, user_id: int) -> bytes:
        """Only what they gave or may see: neither a blind roll's result nor anything that a game hides from them."""
        rows = await personal.rows_of(self._database, user_id)
        if "kept_rolls" in rows:
            rows["kept_rolls"] = [row | {"text": None} if row["blind"] else row for row in rows["kept_rolls"]]
        games = [await self._part_in(table_id, user_id) for table_id in await self._touched(user_id)]
        document = {"format": _FORMAT, "user_id": user_id, "games": games, **rows}
        return json.dumps(document, ensure_ascii=False, indent=1).encode()

    async def erase(self, user_id: int) -> list[int]:
        """Returns the games that go on without them, which may now owe their channels a message."""
        surviving = []
        for table_id in await self._touched(user_id):
            try:
                if await self._leave(table_id, user_id):
                    surviving.append(table_id)
            except (DamagedGame, NoGameHere):
                log.warning("Game %d could not be read to remove somebody from it", table_id)
        async with self._database.transaction() as transaction:
            await personal.delete_rows(transaction, user_id)
        return surviving

    async def _touched(self, user_id: int) -> list[int]:
        return await personal.tables_touched(self._database, user_id)

    async def _part_in(self, table_id: int, user_id: int) -> dict[str, JsonValue]:
        try:
            table = (await self._tables.load(table_id)).table
        except DamagedGame:
            return {"game_id": table_id, "unreadable": True}
        seats = [*table.seats_of(user_id), *([GM] if table.is_gm(user_id) else [])]
        steps = await personal.steps_by(self._database, table_id, user_id)
        posts = [(number, at, _given(record, seat, seats)) for number, (at, seat, record) in steps.items()]
        return {
            "game_id": table_id,
            "game": table.game,
            "guild_id": table.guild_id,
            "channel_id": table.channel_id,
            "names": [person.name for seat in seats for person in table.people(seat) if person.id == user_id],
            "standing_orders": {seat: dict(table.desk.standing.get(seat, {})) for seat in seats},
            "queued_orders": {seat: table.desk.queue(seat).model_dump(mode="json") for seat in seats},
            "posts": [{"step": number, "at": at, "given": given} for number, at, given in posts if given],
        }

    async def _leave(self, table_id: int, user_id: int) -> bool:
        """A game that is nobody else's is deleted. Returns whether it survives."""
        async with self._tables.changing(table_id, None) as session:
            notes = await personal.notes_about(self._database, table_id, user_id)
            changed = {number: _without(record, user_id, own=own) for number, own, record in notes}
            session.writes.append(lambda transaction: personal.disown_steps(transaction, table_id, user_id, changed))
            shared = bool(session.table.everybody - {user_id})
            if shared:
                _withdraw(session, user_id)
        if not shared:
            async with self._database.transaction() as transaction:
                await personal.delete_table(transaction, table_id)
        return shared


def parcels(document: bytes) -> list[Picture]:
    """One file if Discord will take it. Otherwise it is split into parts that unpack, in order, to the whole."""
    if len(document) <= _PARCEL:
        return [Picture("my-data.json", document, "Your data")]
    parts = (gzip.compress(document[start : start + _PARCEL]) for start in range(0, len(document), _PARCEL))
    return [Picture(f"my-data.json.{number:02}.gz", part, "Your data") for number, part in enumerate(parts, 1)]


def _given(record: StepRecord, by: str | None, seats: list[str]) -> JsonValue:
    """A post also runs other seats' queued orders, which are not its author's."""
    if isinstance(record.action, Act) and by in seats and record.action.seat == by:
        return record.action.intent.model_dump(mode="json")
    visible = (told for told in record.told if any(sees(viewer, told.audience) for viewer in (PUBLIC, *seats)))
    return next((told.event.stored() for told in visible if isinstance(told.event, _OWN_WORDS)), None)


def _without(record: StepRecord, user_id: int, *, own: bool) -> StepRecord:
    """Without their own words, or anything that names them."""

    def theirs(event: Event) -> bool:
        return (own and isinstance(event, _OWN_WORDS)) or getattr(event, "user_id", None) == user_id

    return record.model_copy(update={"told": tuple(told for told in record.told if not theirs(told.event))})


def _withdraw(session: Session, user_id: int) -> None:
    table, desk = session.table, session.table.desk
    session.announce = table.status is not Status.ENDED
    table.forget(user_id)
    for seat in table.seats_of(user_id):
        desk.standing.pop(seat, None)
        desk.queues.pop(seat, None)
        table.seats[seat].roster_id = table.seats[seat].roster = None
        if table.status is Status.ENDED:
            table.seats[seat].person = None
        else:
            lobby.leave(session, seat)
    if table.is_gm(user_id):
        table.gms = [gm for gm in table.gms if gm.id != user_id]
        session.referee.note(GmWithdrew(last=not table.gms), by=GM)
        if not table.gms:
            # Nobody is left to run the monsters or to rule.
            desk.monsters_by_hand, desk.disputed = False, None
