"""`/me delete`: taking a person and their words out of everything, while other people's games go on."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.model.game_record import GameRecord, Status
from bot.service.common.notices import RollLogged
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.gm.notices import Flagged, RulingMade, RulingWithdrawn, Whispered
from bot.service.play import lobby
from bot.service.play.speech import Spoke
from bot.service.rosters import storing
from bot.service.rosters.notices import RosterBrought, RosterTakenBack
from bot.store import games, personal, teams
from bot.store.database import Transaction
from bot.store.log import LoggedStep
from rules.core.edits.notices import Narrated
from rules.core.engine.referee_state import RefereeState
from rules.core.model.base import GM
from rules.core.model.formats import NewerFormat
from rules.core.orders.notices import OrderFailed, OrdersUnused
from rules.core.state.events import Event, Told

OWN_WORDS = (Spoke, RollLogged, Narrated, Whispered, Flagged, RulingMade, RulingWithdrawn)
"""The events that hold what their author typed."""

_TYPED = (*OWN_WORDS, RosterBrought, RosterTakenBack)
_QUOTING_ORDERS = (OrderFailed, OrdersUnused)

log = logging.getLogger(__name__)


class GmWithdrew(Event, tag="service.gm_withdrew"):
    last: bool


class WhisperDeleted(Event, tag="service.whisper_deleted"):
    """A whisper that was erased.

    It takes the whisper's place, since the button that opens one is still in the channel.
    """


class Erasure:
    """Deletes everything that is stored about a person."""

    def __init__(self, services: Services) -> None:
        self._database = services.database
        self._game_service = services.service(GameService)

    async def count_games(self, user_id: int) -> int:
        """How many open games a person would be taken out of."""
        return len(await personal.places_of(self._database, user_id))

    async def erase(self, user_id: int) -> list[int]:
        """Erases a person. Returns the games that go on without them, which may now owe their channels a message."""
        async with self._database.transaction() as transaction:
            await _hand_on_team_rosters(transaction, user_id)
        touched, surviving = await personal.games_touched(self._database, user_id), []
        for record_id in touched:
            try:
                if await self._leave(record_id, user_id):
                    surviving.append(record_id)
            except Exception as error:
                # Neither a damaged game nor a fault in its rules may keep somebody's data.
                log.warning("Game %d could not be told that somebody left it: %s", record_id, type(error).__name__)
                async with self._database.transaction() as transaction:
                    await _leave_unannounced(transaction, record_id, user_id)
        async with self._database.transaction() as transaction:
            await personal.delete_rows(transaction, user_id)
            if touched != surviving:
                await personal.delete_unused_content(transaction)
        return surviving

    async def _leave(self, record_id: int, user_id: int) -> bool:
        """Takes a person out of a game, and returns whether it survives.

        One that has never been anybody else's is deleted.
        """
        async with self._game_service.changing(record_id, None) as session:
            record = session.record
            if shared := bool(record.everybody - {user_id} or _others_before(record, user_id)):
                session.writes.append(partial(_erase_words, record=record.model_copy(deep=True), user_id=user_id))
                _withdraw(session, user_id, await teams.others_rosters(session.database, user_id))
        if not shared:
            async with self._database.transaction() as transaction:
                await personal.delete_game(transaction, record_id)
        return shared


async def _hand_on_team_rosters(transaction: Transaction, user_id: int) -> None:
    """Passes each roster that a team has played to a teammate, without its portraits, since it is its campaign's."""
    for roster_id, heir in (await teams.heirs(transaction, user_id)).items():
        await teams.hand_over(transaction, roster_id, heir)
        stored = await storing.reload(transaction, roster_id)
        stored.document = stored.document | {"portraits": {}}
        await storing.store(transaction, stored)
    await teams.pass_on_changes(transaction, user_id)


def _others_before(record: GameRecord, user_id: int) -> bool:
    """Whether anybody else has ever played in a game.

    A player who has left may come back, and the result is still theirs.
    """
    return any(tenure.seat != GM and tenure.person.id != user_id for tenure in record.tenures)


def _withdraw(session: Session, user_id: int, not_theirs: set[int]) -> None:
    record, referee_state = session.record, session.record.referee_state
    session.announce = record.status is not Status.ENDED
    was_gm = record.is_gm(user_id)
    _drop_belongings(record, user_id, not_theirs)
    for seat in record.seats_of(user_id) if session.announce else ():
        lobby.leave(session, seat)
    _drop_person(record, user_id)
    if was_gm:
        session.referee.note(GmWithdrew(last=not record.gms), by=GM)
        if not record.gms:
            # Nobody is left to run the monsters or to rule.
            referee_state.monsters_by_hand, referee_state.disputed = False, None


async def _leave_unannounced(transaction: Transaction, record_id: int, user_id: int) -> None:
    """Takes a person out of a game that cannot be played. It needs neither the game's position nor its rules."""
    record = None
    with suppress(ValueError, KeyError, TypeError, NewerFormat):
        record = await games.load_record(transaction, record_id)
    if not (
        await personal.seats_others(transaction, record_id, user_id) or (record and _others_before(record, user_id))
    ):
        await personal.delete_game(transaction, record_id)
        return
    await _erase_words(
        transaction, record or GameRecord(id=record_id, game="", referee_state=RefereeState(seed="")), user_id
    )
    if record:
        _drop_belongings(record, user_id, await teams.others_rosters(transaction, user_id))
        _drop_person(record, user_id)
        await personal.rewrite_record(transaction, record)


def _drop_belongings(record: GameRecord, user_id: int, not_theirs: set[int]) -> None:
    """Removes a person's rosters and orders from a game.

    That covers seats that they have left too, unless somebody else has them now. A team's roster plays on.
    """
    for seat in {*record.seats_ever_held(user_id), *record.seats_of(user_id)} & record.seats.keys():
        held, first = record.seats[seat], record.answerable(seat)
        if first and first.id == user_id and held.roster_id not in not_theirs:
            held.roster_id = held.roster = None
        if held.person is None or held.person.id == user_id:
            record.referee_state.standing.pop(seat, None)
            record.referee_state.queues.pop(seat, None)


def _drop_person(record: GameRecord, user_id: int) -> None:
    for seat in record.seats_of(user_id):
        record.seats[seat].person = None
    record.gms = [gm for gm in record.gms if gm.id != user_id]
    record.forget(user_id)


async def _erase_words(transaction: Transaction, record: GameRecord, user_id: int) -> None:
    """Erases a person's words from a game's log. `record` still says which seats they held."""
    changed = {}
    for step in await personal.notes_in(transaction, record.id):
        if (told := tuple(_without(step, record, user_id))) != step.record.told or step.author == user_id:
            changed[step.number] = step.record.model_copy(update={"told": told})
    await personal.disown_steps(transaction, record.id, user_id, changed)


def _without(step: LoggedStep, record: GameRecord, user_id: int) -> Iterator[Told]:
    """A note without their words, their orders, or anything that names them."""
    # An imported log has no authors. Each seat's part of it goes with the first person to sit there.
    first_holder = next((tenure.person.id for tenure in record.tenures if tenure.seat == step.seat), None)
    own = (step.author or first_holder) == user_id
    for told in step.record.told:
        event = told.event
        if own and isinstance(event, Flagged):
            yield told.model_copy(update={"event": event.model_copy(update={"reason": ""})})
        elif own and isinstance(event, Whispered):
            yield told.model_copy(update={"event": WhisperDeleted()})
        elif isinstance(event, _QUOTING_ORDERS):
            if record.seats_held_at(user_id, step.number).isdisjoint(told.audience or ()):
                yield told
        elif not (own and isinstance(event, _TYPED)) and getattr(event, "user_id", None) != user_id:
            yield told
