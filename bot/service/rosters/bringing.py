"""Bringing rosters to a game. A lobby only notes the choice: a roster is copied and held when its game starts."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.model.game_record import GameRecord, Person, RosterSource, Seat, Status
from bot.model.owner import Owner
from bot.model.rosters import StoredRoster
from bot.registry import family
from bot.service.common.authority import may_use_roster
from bot.service.common.notices import AlreadySeated, AlreadyStarted
from bot.service.common.services import Services
from bot.service.games.roster_rules import roster_rules
from bot.service.games.session import Session
from bot.service.games.team_rosters import carries_over, is_shared, supplier, team_notice
from bot.service.membership.members import enrol
from bot.service.play import lobby
from bot.service.rosters import storing
from bot.service.rosters.absentees import report_held_up
from bot.service.rosters.admission import require_admitted
from bot.service.rosters.content import CampaignContent
from bot.service.rosters.notices import (
    NoFriendlyInCampaign,
    RosterBrought,
    RosterChangedMeanwhile,
    RosterInUse,
    RosterUnplayable,
)
from bot.service.rosters.reading import OpenedRoster
from bot.service.rosters.roster_service import RANDOM, RosterService, check_campaign, enter_campaign
from bot.store import campaigns, rosters
from bot.store.database import Transaction
from bot.store.teams import team_rosters
from rules.core.content.entries import Content, Entry
from rules.core.model.base import SeatId
from rules.core.model.names import find_saved
from rules.core.model.refusals import Refusal


async def join(
    services: Services, session: Session, person: Person, roster: str = "", *, friendly: bool = False
) -> Refusal | None:
    """Takes a seat, or changes the roster of one already taken.

    In a campaign, a player's usual roster comes unasked. If a paired player's roster cannot play, the refusal is
    returned rather than raised, so that the channel hears of it.
    """
    record = session.record
    service = RosterService(services, Owner(person.id, record.guild_id))
    if record.status is not Status.LOBBY:
        if roster:
            raise AlreadyStarted
        lobby.join(session, person)
        if await campaigns.load_campaign(session.database, record.campaign_id, record.guild_id):
            session.writes.append(lambda transaction: enrol(transaction, record.campaign_id or 0, service.owner))
        return None
    if session.own_seats and not roster:
        raise AlreadySeated
    if friendly and record.campaign_id:
        raise NoFriendlyInCampaign
    brought = Seat(person=person)
    if roster:
        stored: StoredRoster | None = _bring(
            record, brought, await _named(service, session, roster), "named", friendly=friendly
        )
    else:
        stored = await _bring_usual(session, brought)
    # A team's roster can be seen to before the start, and one that will not play need not be ready at all.
    spare = is_shared(session) and not roster and (brought.roster_from == "campaign" or supplier(record))
    if stored and not spare:
        try:
            await _check(session, stored, await _content(services, session), lasting=carries_over(session, brought))
        except (RosterInUse, RosterUnplayable) as refusal:
            if session.own_seats or not await report_held_up(session, person.id, stored):
                raise
            return refusal
    seat = session.seat if session.own_seats else lobby.join(session, person)
    held = record.seats[seat]
    held.roster_id, held.roster, held.roster_from = brought.roster_id, brought.roster, brought.roster_from
    if stored:
        await _announce(session, [seat])
    return None


async def set_options(session: Session, changes: Mapping[str, object]) -> None:
    """Changes a lobby's options, which decide whether the players share a roster, and whether the result reaches it."""
    before, was_shared = _promises(session), is_shared(session)
    await lobby.set_options(session, changes)
    await _bring_usuals(session)
    now = _promises(session)
    changed = [seat for seat in now if now[seat] != before.get(seat) or is_shared(session) != was_shared]
    if changed:
        await _announce(session, changed)


async def start(services: Services, session: Session, own: Sequence[Entry] = ()) -> None:
    """Starts a game with the rosters as they are now, the content of its campaign, and any entries of its `own`."""
    record = session.record
    if record.status is not Status.LOBBY:
        raise AlreadyStarted
    if not (campaign := await campaigns.load_campaign(session.database, record.campaign_id, record.guild_id)):
        record.campaign_id = None
    content, before = await _content(services, session), _promises(session)
    await _bring_usuals(session)
    playing = [seat for seat in record.seats if not is_shared(session) or seat == supplier(record)]
    for seat in playing:
        await _refresh_roster(session, record.seats[seat], content)
    now = _promises(session)
    changed = [seat for seat in now if now[seat] != before.get(seat) or is_shared(session)]
    if changed and record.channel_id:
        await _announce(session, changed)
    for seat, held in record.seats.items():
        if seat not in playing:
            held.roster = None
        if not carries_over(session, held):
            held.roster_id = None
    if own:
        content = await asyncio.to_thread(content.plus, own)
    await asyncio.to_thread(lobby.start, session, content, campaign.terms.counters if campaign else None)
    session.writes.append(partial(_hold, session))


async def choices_for(service: RosterService, session: Session) -> list[str]:
    """What a player could bring: their own rosters first."""
    game_id, record = family(session.record.game), session.record
    ready = roster_rules(game_id).ready(await service.content(game_id, record.campaign_id))
    return list(dict.fromkeys([*(each.name for each in [*await service.all(game_id), *ready]), RANDOM]))


async def left_behind(service: RosterService, session: Session) -> list[StoredRoster]:
    """The free rosters of a player who has sat down with none, and so would be lent one."""
    record = session.record
    if record.status is not Status.LOBBY or record.seats[session.seat].roster or not session.game.rosters:
        return []
    if is_shared(session) and supplier(record):
        return []
    return [stored for stored in await service.all(family(record.game)) if stored.held_by is None]


async def _content(services: Services, session: Session) -> Content:
    return await services.service(CampaignContent).of(family(session.record.game), session.record.campaign_id)


async def _named(service: RosterService, session: Session, text: str) -> StoredRoster:
    """The roster that a player has named. One that is not their own has no id."""
    game_id = session.record.game
    name = find_saved(text, await choices_for(service, session), str)
    if own := next((stored for stored in await service.all(game_id) if stored.name == name), None):
        return own
    lent = await service.ready_or_random(game_id, session.record.campaign_id, name)
    return StoredRoster(service.owner, game_id, lent.model_dump(mode="json"))


def _bring(
    record: GameRecord, held: Seat, stored: StoredRoster, source: RosterSource, *, friendly: bool = False
) -> StoredRoster:
    lasting = stored.id and not friendly and _may_change(record, stored)
    held.roster_id, held.roster, held.roster_from = stored.id if lasting else None, stored.document, source
    return stored


async def _bring_usuals(session: Session) -> None:
    """Chooses the usual rosters afresh.

    The options, the seats and the campaign may all have changed since people sat down.
    """
    for held in session.record.seats.values() if session.record.channel_id else ():
        if held.roster is None or held.roster_from != "named":
            await _bring_usual(session, held)


async def _bring_usual(session: Session, held: Seat) -> StoredRoster | None:
    """Gives somebody in a campaign who names no roster their team's, or else their own."""
    record = session.record
    if not (record.campaign_id and held.person):
        return None
    held.roster_id, held.roster, owner = None, None, Owner(held.person.id, record.guild_id)
    teams = await team_rosters(session.database, record.campaign_id) if is_shared(session) else {}
    if teams:
        # A campaign with several teams gives each player the one that they have played in.
        team = next((key for key in teams if owner.user_id in teams[key]), next(iter(teams)))
        return _bring(record, held, await storing.reload(session.database, team), "campaign")
    entered = [
        stored for stored in await rosters.rosters_in(session.database, record.campaign_id) if stored.owner == owner
    ]
    own = await storing.last_used(session.database, owner, entered)
    return _bring(record, held, own, "usual") if own else None


def _promises(session: Session) -> dict[SeatId, tuple[str, bool]]:
    """The name of each roster that is brought, and whether the result will reach it."""
    seats = session.record.seats
    return {
        seat: (str(held.roster["name"]), carries_over(session, held)) for seat, held in seats.items() if held.roster
    }


async def _announce(session: Session, seats: Sequence[SeatId]) -> None:
    """Tells the channel what these seats bring or, if its players share a roster, whose plays."""
    record, chosen = session.record, supplier(session.record)
    if chosen is None or not is_shared(session):
        promised = _promises(session)
        for seat in seats:
            session.referee.note(RosterBrought(seat=seat, name=promised[seat][0], kept=promised[seat][1]), by=seat)
        return
    teams = await team_rosters(session.database, record.campaign_id or 0)
    passed_over = teams and record.seats[chosen].roster_id not in teams and carries_over(session, record.seats[chosen])
    other = await storing.reload(session.database, next(iter(teams))) if passed_over else None
    session.referee.note(team_notice(session, other.name if other else ""))


async def _check(session: Session, stored: StoredRoster, content: Content, *, lasting: bool) -> None:
    if lasting:
        await storing.require_free(session.database, stored)
        if session.record.campaign_id:
            await check_campaign(session.database, stored, session.record.campaign_id)
    if session.record.channel_id:
        OpenedRoster(stored, content).require_playable()
        await require_admitted(session, OpenedRoster(stored, content))
    else:
        OpenedRoster(stored, content).require_known()


async def _refresh_roster(session: Session, seat: Seat, content: Content) -> None:
    """Copies a seat's roster as it is now.

    A roster that has been deleted, or whose player has given up the seat, plays as the copy that was brought.
    """
    record = session.record
    owner = Owner(seat.person.id if seat.person else 0, record.guild_id)
    stored = await rosters.load_roster(session.database, seat.roster_id)
    teams = await team_rosters(session.database, record.campaign_id or 0)
    if stored and may_use_roster(stored, owner, teams) and _may_change(record, stored):
        seat.roster = stored.document
        await _check(session, stored, content, lasting=carries_over(session, seat))
        return
    seat.roster_id = None
    if seat.roster:
        await _check(session, StoredRoster(owner, family(record.game), seat.roster), content, lasting=False)


def _may_change(record: GameRecord, stored: StoredRoster) -> bool:
    """Whether a game's result may reach a roster. A campaign's roster is changed only within a campaign."""
    return stored.campaign_id is None or record.campaign_id is not None


async def _hold(session: Session, transaction: Transaction) -> None:
    """Marks the rosters as held by this game.

    They are checked again here, because two games may start at the same moment.
    """
    record = session.record
    for seat in record.seats.values():
        player = Owner(seat.person.id if seat.person else 0, record.guild_id)
        if seat.person and record.campaign_id and (record.channel_id or not seat.roster_id):
            await enrol(transaction, record.campaign_id, player)
        if seat.roster_id:
            stored = await storing.reload(transaction, seat.roster_id)
            await storing.require_free(transaction, stored)
            if stored.document != seat.roster:
                raise RosterChangedMeanwhile(stored.name)
            if record.campaign_id and record.channel_id and stored.owner == player:
                await enter_campaign(transaction, stored, record.campaign_id)
            stored.held_by = record.id
            await rosters.save_roster(transaction, stored)
            await storing.remember(transaction, replace(stored, owner=player))
