"""Bringing rosters to a table. A lobby only notes the choice: a roster is copied and held when its game starts."""

from functools import partial
from typing import TYPE_CHECKING

from bot.registry import family
from bot.service import lobby
from bot.service.campaigns.content import CampaignContent
from bot.service.campaigns.members import enrol
from bot.service.notices import AlreadySeated, AlreadyStarted
from bot.service.rosters import keeping
from bot.service.rosters.notices import NoFriendlyInCampaign, RosterBrought, RosterChangedMeanwhile
from bot.service.rosters.reading import Opened, roster_rules
from bot.service.rosters.shelf import RANDOM, Shelf, check_campaign, enter_campaign
from bot.service.session import Session
from bot.store import campaigns, rosters
from bot.store.database import Transaction
from bot.store.rosters import Kept, Owner
from bot.store.table import Person, Seat, Status, Table
from rules.core.content import Content
from rules.core.names import find

if TYPE_CHECKING:
    from bot.client import Veilpost


async def join(bot: "Veilpost", session: Session, person: Person, roster: str = "", *, friendly: bool = False) -> None:
    """Take a seat, or change the roster of one already taken. In a campaign, a player's own roster comes unasked."""
    table = session.table
    shelf = Shelf(bot, Owner(person.id, table.guild_id))
    if table.status is not Status.LOBBY:
        if roster:
            raise AlreadyStarted
        lobby.join(session, person)
        if await campaigns.load_campaign(session.database, table.campaign_id, table.guild_id):
            session.writes.append(lambda transaction: enrol(transaction, table.campaign_id or 0, shelf.owner))
        return
    if session.own_seats and not roster:
        raise AlreadySeated
    if friendly and table.campaign_id:
        raise NoFriendlyInCampaign
    seat = session.seat if session.own_seats else lobby.join(session, person)
    kept = await (_named(shelf, session, roster) if roster else _usual(shelf, session))
    if kept is None:
        return
    lasting = bool(kept.id) and not friendly and _may_change(table, kept)
    await _check(session, kept, await _content(bot, session), lasting=lasting)
    table.seats[seat].roster_id, table.seats[seat].roster = kept.id if lasting else None, kept.document
    session.referee.note(RosterBrought(seat=seat, name=kept.name, kept=lasting or bool(table.campaign_id)), by=seat)


async def start(bot: "Veilpost", session: Session) -> None:
    """Start with the rosters as they are now, and the content of the table's campaign."""
    table = session.table
    if table.status is not Status.LOBBY:
        raise AlreadyStarted
    if not await campaigns.load_campaign(session.database, table.campaign_id, table.guild_id):
        table.campaign_id = None
    content = await _content(bot, session)
    for seat in table.seats.values():
        await _muster(session, seat, content)
    lobby.start(session, content)
    session.writes.append(partial(_hold, session))


async def choices_for(shelf: Shelf, session: Session) -> list[str]:
    """What a player could bring: their own rosters first."""
    game_id, table = family(session.table.game), session.table
    ready = roster_rules(game_id).ready(await shelf.content(game_id, table.campaign_id))
    return list(dict.fromkeys([*(each.name for each in [*await shelf.all(game_id), *ready]), RANDOM]))


async def left_behind(shelf: Shelf, session: Session) -> list[Kept]:
    """The free rosters of a player who has sat down with none, and so would be lent one."""
    table = session.table
    if table.status is not Status.LOBBY or table.seats[session.seat].roster or not session.game.rosters:
        return []
    return [kept for kept in await shelf.all(family(table.game)) if kept.held_by is None]


async def _content(bot: "Veilpost", session: Session) -> Content:
    return await bot.service(CampaignContent).of(family(session.table.game), session.table.campaign_id)


async def _named(shelf: Shelf, session: Session, text: str) -> Kept:
    """One that is not the player's own has no id."""
    game_id = session.table.game
    name = find(text, await choices_for(shelf, session), lambda name: (name,))
    if own := next((kept for kept in await shelf.all(game_id) if kept.name == name), None):
        return own
    lent = await shelf.off_the_peg(game_id, session.table.campaign_id, name)
    return Kept(shelf.owner, game_id, lent.model_dump(mode="json"))


async def _usual(shelf: Shelf, session: Session) -> Kept | None:
    campaign_id = session.table.campaign_id
    entered = [kept for kept in await shelf.all() if campaign_id and kept.campaign_id == campaign_id]
    return await keeping.last_used(shelf.database, shelf.owner, entered)


async def _check(session: Session, kept: Kept, content: Content, *, lasting: bool) -> None:
    if lasting:
        await keeping.require_free(session.database, kept)
        if session.table.campaign_id:
            await check_campaign(session.database, kept, session.table.campaign_id)
    if session.table.channel_id:
        Opened(kept, content).require_playable()
    else:
        Opened(kept, content).require_known()


async def _muster(session: Session, seat: Seat, content: Content) -> None:
    """A roster that has been deleted, or whose player has given up the seat, plays as the copy that was brought."""
    table = session.table
    owner = Owner(seat.person.id if seat.person else 0, table.guild_id)
    kept = await rosters.load_roster(session.database, seat.roster_id)
    if kept and kept.owner == owner and _may_change(table, kept):
        await _check(session, kept, content, lasting=True)
        seat.roster = kept.document
        return
    seat.roster_id = None
    if seat.roster:
        await _check(session, Kept(owner, family(table.game), seat.roster), content, lasting=False)


def _may_change(table: Table, kept: Kept) -> bool:
    """A campaign's roster is changed only within a campaign."""
    return kept.campaign_id is None or table.campaign_id is not None


async def _hold(session: Session, transaction: Transaction) -> None:
    """Checked again here, because two tables may start at the same moment."""
    table = session.table
    for seat in table.seats.values():
        if seat.roster_id:
            kept = await keeping.reload(transaction, seat.roster_id)
            await keeping.require_free(transaction, kept)
            if kept.document != seat.roster:
                raise RosterChangedMeanwhile(kept.name)
            if table.campaign_id and table.channel_id:
                await enter_campaign(transaction, kept, table.campaign_id)
            kept.held_by = table.id
            await rosters.save_roster(transaction, kept)
            await keeping.remember(transaction, kept)
        elif seat.person and table.campaign_id:
            await enrol(transaction, table.campaign_id, Owner(seat.person.id, table.guild_id))
