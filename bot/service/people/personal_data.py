"""`/me export`: handing a person their data."""

import gzip
import json

from pydantic import JsonValue

from bot.model.game_record import GameRecord
from bot.service.common import authority
from bot.service.common.notices import DamagedGame
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.people.erasure import OWN_WORDS
from bot.store import personal
from bot.store.log import LoggedStep
from renderers.pictures.picture import Picture
from rules.core.game.actions import Act
from rules.core.model.base import GM

_FORMAT = 1
_PART_BYTES = 8 * 2**20


class PersonalData:
    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._game_service = services.service(GameService)

    async def export(self, user_id: int) -> bytes:
        """A person's data as JSON.

        It holds only what they gave or may see: neither a blind roll's result nor anything that a game hides from them.
        """
        rows = await personal.rows_of(self._database, user_id)
        if "kept_rolls" in rows:
            rows["kept_rolls"] = [row | {"text": None} if row["blind"] else row for row in rows["kept_rolls"]]
        games = [
            await self._part_in(record_id, user_id)
            for record_id in await personal.games_touched(self._database, user_id)
        ]
        document = {"format": _FORMAT, "user_id": user_id, "games": games, **rows}
        return json.dumps(document, ensure_ascii=False, indent=1).encode()

    async def _part_in(self, record_id: int, user_id: int) -> dict[str, JsonValue]:
        try:
            record = (await self._game_service.load(record_id)).record
        except DamagedGame:
            return {"game_id": record_id, "unreadable": True}
        seats = [*record.seats_of(user_id), *([GM] if record.is_gm(user_id) else [])]
        steps = await personal.steps_by(self._database, record_id, user_id)
        posts = [(step.number, step.at, _given(step, record, user_id)) for step in steps]
        return {
            "game_id": record_id,
            "game": record.game,
            "guild_id": record.guild_id,
            "channel_id": record.channel_id,
            "names": [person.name for seat in seats for person in record.people(seat) if person.id == user_id],
            "seats_held": [each.model_dump(mode="json") for each in record.tenures if each.person.id == user_id],
            "standing_orders": {seat: dict(record.referee_state.standing.get(seat, {})) for seat in seats},
            "queued_orders": {seat: record.referee_state.queue(seat).model_dump(mode="json") for seat in seats},
            "posts": [{"step": number, "at": at, "given": given} for number, at, given in posts if given],
        }


def as_files(document: bytes) -> list[Picture]:
    """A document as one file, if Discord will take it.

    Otherwise it is split into parts that unpack, in order, to the whole.
    """
    if len(document) <= _PART_BYTES:
        return [Picture("my-data.json", document, "Your data")]
    parts = (gzip.compress(document[start : start + _PART_BYTES]) for start in range(0, len(document), _PART_BYTES))
    return [Picture(f"my-data.json.{number:02}.gz", part, "Your data") for number, part in enumerate(parts, 1)]


def _given(step: LoggedStep, record: GameRecord, user_id: int) -> JsonValue:
    """What a person gave in one step. A post also runs other seats' queued orders, which are not its author's."""
    action = step.record.action
    if isinstance(action, Act):
        own = action.seat == step.seat and step.seat in record.seats_held_at(user_id, step.number)
        return action.intent.model_dump(mode="json") if own else None
    readable = () if action else authority.readable(record, user_id, step)
    return next((told.event.stored() for told in readable if isinstance(told.event, OWN_WORDS)), None)
