"""Carrying a game on in another channel of its server, as when its own has been deleted or locked."""

from dataclasses import dataclass

from bot.model.game_record import GameRecord, Status
from bot.model.owner import Owner
from bot.registry import TITLES, family
from bot.service.common import authority
from bot.service.common.notices import GameAlreadyHere, NoGameHere
from bot.service.common.services import Services
from bot.service.games.session import Session
from bot.store import games, pins, timers
from bot.store.database import Transaction
from rules.core.model.base import GM
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event

_LISTED = 100


class Relocated(Event, tag="service.relocated"):
    pass


class NothingToRelocate(Refusal):
    pass


class WhichToRelocate(Refusal):
    count: int


@dataclass(frozen=True)
class Movable:
    """A game that could be moved. It is `stranded` if it has lost its channel."""

    record: GameRecord
    stranded: bool


async def movable_games(services: Services, who: Owner, destination: int | None, *, manager: bool) -> list[Movable]:
    """The open games in a server that could move to a channel.

    They are a GM's own and, for a manager, any that has lost its channel. Those come first.
    """
    database = services.database
    found = await games.movable_by(database, who, _LISTED, manager=manager)
    loaded = [(await games.load_record(database, record_id), lost) for record_id, lost in found]
    return [Movable(record, lost) for record, lost in loaded if record and record.channel_id != destination]


def choose_movable(movable: list[Movable], number: str) -> GameRecord:
    """The game to move. Unless it is named, only a game that has lost its channel is moved."""
    found = [each.record for each in movable if (str(each.record.id) == number if number else each.stranded)]
    if len(found) == 1:
        return found[0]
    raise WhichToRelocate(len(movable)) if movable else NothingToRelocate


async def relocate(session: Session, channel_id: int, *, manages: bool) -> None:
    record = session.record
    stranded = await timers.is_stranded(session.database, record.id)
    authority.require_mover(record, session.person, in_campaign=session.in_campaign, manages=manages, stranded=stranded)
    if record.status is Status.ENDED:
        raise NoGameHere
    if present := await games.load_record(
        session.database, await games.open_game_in(session.database, channel_id) or 0
    ):
        raise GameAlreadyHere(TITLES[family(present.game)])
    record.channel_id = channel_id
    record.referee_state.answer_prompt(*record.waiting)
    session.referee.note(Relocated(), by=GM)
    session.prompt = True

    async def start_afresh(transaction: Transaction) -> None:
        await timers.unstrand(transaction, record.id)
        await timers.restart_clocks(transaction, record.id, session.now)
        await pins.forget_pin(transaction, record.id)

    session.writes.append(start_afresh)
