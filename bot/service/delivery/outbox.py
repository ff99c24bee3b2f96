"""Sending the messages that games owe: at once within the interaction, and from the scheduler if that fails."""

import logging
from dataclasses import dataclass, replace

from bot.discord_codes import Failure
from bot.model.game_record import Status
from bot.service.common.controls import Control
from bot.service.common.locks import Locks
from bot.service.common.long_payloads import save_long_payloads
from bot.service.common.messages import Post
from bot.service.common.services import Services
from bot.service.delivery.messenger import Messenger, NotSent, Receipt, Report
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.play.speech import lone_speech
from bot.service.reports import posts
from bot.service.reports.pings import Ping, heading_for, pings_for
from bot.store import games, outages, outbox, pins, timers
from bot.store.outages import Scope
from bot.store.outbox import OwedMessage
from bot.store.people import changing_preferences, load_preferences
from bot.store.uploads import load_uploads
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.model.base import PUBLIC

_PORTRAIT = "portrait.webp"

log = logging.getLogger(__name__)


@dataclass
class Delivery:
    """How sending a game's messages went."""

    failure: Failure | None = None
    """Why some are still owed."""
    closed_by: Failure | None = None
    """Why the channel refused those that went as replies."""
    left_out: tuple[str, ...] = ()
    """The parts of them that Discord refused."""


class OutboxSender:
    """Words, draws and sends the messages that games owe."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._locks = Locks()

    async def deliver(self, record_id: int, messenger: Messenger) -> Delivery:
        """Sends all that a game owes, in order."""
        database, delivery = self._services.database, Delivery()
        async with self._locks[record_id]:
            due = await outbox.owed_by(database, record_id)
            if due and await timers.is_stranded(database, record_id):
                if not messenger.is_answering:
                    return Delivery(Failure.CHANNEL_GONE)
                async with database.transaction() as transaction:
                    await timers.unstrand(transaction, record_id)
                    await timers.restart_clocks(transaction, record_id, self._services.now())
            after_outage = len(due) > 1 and await outbox.is_blocked(database, record_id)
            try:
                for owed in due:
                    outdated = any(later.prompt for later in due if later.id > owed.id)
                    # What a channel could not be sent for a while needs only its last board.
                    receipt = await self._send(
                        record_id,
                        owed,
                        messenger,
                        outdated=outdated,
                        draw=not (outdated and after_outage),
                        last=owed is due[-1],
                    )
                    delivery.closed_by = delivery.closed_by or receipt.closed_by
                    delivery.left_out = tuple(dict.fromkeys((*delivery.left_out, *receipt.left_out)))
            except NotSent as error:
                log.warning("Game %d could not post: %s", record_id, error.detail)
                delivery.failure = error.failure
                gone = error.failure is Failure.CHANNEL_GONE
                await (self.strand(record_id, messenger) if gone else self.postpone(record_id))
        return delivery

    async def postpone(self, record_id: int) -> None:
        async with self._services.database.transaction() as transaction:
            await outbox.postpone(transaction, record_id, self._services.now())

    async def lose_channel(self, channel_id: int, messenger: Messenger) -> None:
        if record_id := await games.open_game_in(self._services.database, channel_id):
            await self.strand(record_id, messenger)

    async def strand(self, record_id: int, messenger: Messenger) -> None:
        """Notes that a game's channel has gone. GMs who take direct messages are told how to carry the game on."""
        database = self._services.database
        record = await games.load_record(database, record_id)
        if record is None or await timers.is_stranded(database, record_id):
            return
        async with database.transaction() as transaction:
            await timers.strand(transaction, record_id)
        for gm in record.gms:
            if (await load_preferences(database, gm.id)).direct_messages:
                await self._send_direct(messenger, gm.id, wording().say("channel_lost"), silent=True)

    async def _send(
        self, record_id: int, owed: OwedMessage, messenger: Messenger, *, outdated: bool, draw: bool, last: bool
    ) -> Receipt:
        session = await self._services.service(GameService).load(record_id, at_step=owed.last)
        record, pings, receipt = session.record, await pings_for(session, owed), Receipt(None)
        if not owed.reminder or (pings and not outdated):
            receipt = await self._post(session, owed, pings, messenger, draw=draw, may_edit=last and not pings)
        await self._settle(session, owed, receipt)
        for ping in pings:
            if ping.direct and record.guild_id and receipt.message_id:
                link = messenger.link_to(record, receipt.message_id)
                text = session.say("direct_ping", session.game.title, link, owed.reminder)
                await self._send_direct(messenger, ping.user_id, text, silent=ping.silent)
        return receipt

    async def _post(
        self,
        session: Session,
        owed: OwedMessage,
        pings: list[Ping],
        messenger: Messenger,
        *,
        draw: bool,
        may_edit: bool,
    ) -> Receipt:
        """Sends a report's messages. A lobby or a one-message game is edited instead, if its button was tapped."""
        record = session.record
        lobby = record.status is Status.LOBBY and owed.brief and messenger.has_tapped
        if may_edit and owed.prompt and (lobby or session.presenter.one_message):
            *earlier, whole = await self._reports(session, owed.model_copy(update={"brief": False}), pings, draw=draw)
            if not earlier and await messenger.replace_tapped(record, whole):
                return Receipt(None)
            if not (earlier or lobby):
                return await messenger.send_report(record, whole)
        receipts = [
            await messenger.send_report(record, each) for each in await self._reports(session, owed, pings, draw=draw)
        ]
        return replace(receipts[-1], left_out=tuple(part for each in receipts for part in each.left_out))

    async def _reports(self, session: Session, owed: OwedMessage, pings: list[Ping], *, draw: bool) -> list[Report]:
        reports = await _reports(session, owed, pings, draw=draw)
        controls = (control for report in reports for row in report.post.rows for control in row)
        await save_long_payloads(self._services, controls)
        return reports

    async def _settle(self, session: Session, owed: OwedMessage, receipt: Receipt) -> None:
        record = session.record
        async with self._services.database.transaction() as transaction:
            if await outbox.is_blocked(transaction, record.id):
                # Nobody could see that it was their turn until now.
                await timers.restart_clocks(transaction, record.id, session.now)
            await outbox.settle(transaction, owed)
            if receipt.message_id:
                closed = Scope(guild_id=record.guild_id, channel_id=record.channel_id, refused=True)
                await (outages.begin if receipt.closed_by else outages.end)(transaction, closed, session.now)
            if owed.prompt and not owed.reminder and record.guild_id and not session.presenter.one_message:
                if session.referee.state.seats:
                    await pins.refresh_at(transaction, record.id, session.now)
                elif receipt.message_id and not (receipt.closed_by or owed.brief):
                    await pins.offer_message(transaction, record.id, receipt.message_id)

    async def _send_direct(self, messenger: Messenger, user_id: int, text: str, *, silent: bool) -> None:
        """Sends a direct message, which is a courtesy and is never tried twice. One that is refused turns them off."""
        try:
            await messenger.send_direct(user_id, text, silent=silent)
        except NotSent as error:
            if error.failure.is_closed_channel:
                async with changing_preferences(self._services.database, user_id) as preferences:
                    preferences.direct_messages = False
            else:
                log.warning("A direct message to %d failed: %s", user_id, error.detail)


async def _reports(session: Session, owed: OwedMessage, pings: list[Ping], *, draw: bool) -> list[Report]:
    # A message is silent or not for all, so a sleeper is left out of a loud one.
    called = [ping.user_id for ping in pings if not ping.silent] or [ping.user_id for ping in pings]
    *earlier, post = await posts.report(session, PUBLIC, owed, draw=draw, heading=heading_for(session, owed, pings))
    silent = bool(pings) and all(ping.silent for ping in pings)
    nonce = f"vp{session.record.id}-{owed.id}"
    report = Report(post, _fixed_line(session, owed, called), called, silent, nonce)
    spoke = await lone_speech(session, owed)
    if spoke and (portrait := (await load_uploads(session.database, [spoke.portrait])).get(spoke.portrait or "")):
        report = replace(
            report, post=replace(post, pictures=[Picture(_PORTRAIT, portrait, spoke.name)]), speaker=spoke.name
        )
    unsayable = Post(wording().say("fixed_report", [], [], False))
    return [*(Report(each, unsayable, [], True, f"{nonce}-{at}") for at, each in enumerate(earlier)), report]


def _fixed_line(session: Session, owed: OwedMessage, called: list[int]) -> Post:
    record = session.record
    waiting = list(record.waiting) if owed.prompt else []
    unnamed = [seat for seat in waiting if not any(person.id in called for person in record.people(seat))]
    text = wording().say("fixed_report", called, unnamed, bool(waiting))
    return Post(text, rows=[[Control(record.id, "mine", "My turn")]] if owed.prompt else [])
