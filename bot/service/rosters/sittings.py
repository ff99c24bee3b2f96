"""Private sittings at a game's workshop, and taking a roster back from a sitting or game that is going nowhere."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.model.game_record import Person, Seat, Status
from bot.model.rosters import Build, StoredRoster
from bot.registry import TITLES, WORKSHOP, game_for
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control
from bot.service.common.notices import AlreadyApplied, DamagedGame, StaleButton
from bot.service.games.game_service import GameService
from bot.service.games.session import Session
from bot.service.play.stopping import end_game
from bot.service.rosters import bringing, game_results, storing
from bot.service.rosters.notices import (
    GameHasNoWorkshop,
    NoSittingForYou,
    NotYourSitting,
    RosterGone,
    RosterInUse,
    RosterNotInUse,
    TooManyBuilds,
)
from bot.service.rosters.roster_service import RosterService
from bot.store import campaigns, results, rosters
from bot.store.database import Transaction
from rules.core.model.names import fold
from rules.core.simulation.playing import seat_ids

(_SEAT,) = seat_ids(1)

MOST_BUILDS = 8
"""As many as `/roster list` has buttons for."""


async def sit(service: RosterService, person: Person, stored: StoredRoster, *, absent: bool = False) -> Session:
    """The roster's unfinished sitting, or a new one. If its owner is `absent`, they have yet to see what it rolls."""
    if stored.held_by is None:
        async with _opening(service, person, stored.game, stored.campaign_id, stored.id) as session:
            await bringing.start(service.services, session)
            session.person = None if absent else person
        return session
    session = await service.services.service(GameService).load(stored.held_by, person)
    if session.record.channel_id:
        raise RosterInUse(stored.name, session.record.channel_id)
    if absent or session.own_seats:
        return session
    # A teammate began it, and can take it back in the same way.
    async with service.services.service(GameService).changing(stored.held_by, person) as session:
        session.record.seats[_SEAT].person = person
    return session


async def build(service: RosterService, person: Person, game_id: str, campaign_id: int | None, name: str) -> Session:
    """As `sit`, for a new roster. An unfinished one is resumed only if it has the same game, campaign and name."""
    builds = await rosters.builds_of(service.database, service.owner)
    for each in builds:
        if (each.game, fold(each.name)) == (game_id, fold(name)):
            with suppress(DamagedGame):
                session = await service.services.service(GameService).load(each.record_id, person)
                if session.record.campaign_id == campaign_id:
                    return session
    if len(builds) >= MOST_BUILDS:
        raise TooManyBuilds(MOST_BUILDS)
    await storing.check_quota(service.database, service.owner)
    async with _opening(service, person, game_id, campaign_id, None) as session:
        if len(await rosters.builds_of(service.database, service.owner)) > len(builds):
            raise AlreadyApplied
        session.writes.append(
            lambda transaction: rosters.begin_build(transaction, service.owner, Build(session.record.id, game_id, name))
        )
        await bringing.start(service.services, session)
    return session


async def find_build(service: RosterService, key: str) -> Build:
    """A build by the id of its record. Older buttons give its game instead."""
    for each in await rosters.builds_of(service.database, service.owner):
        if key in (str(each.record_id), each.game):
            return each
    raise RosterGone


async def abandon_build(service: RosterService, person: Person, unfinished: Build) -> None:
    async with service.database.transaction() as transaction:
        await rosters.end_build(transaction, unfinished.record_id)
    with suppress(DamagedGame):
        async with service.services.service(GameService).changing(unfinished.record_id, person) as session:
            _call(session)


async def own_sitting(service: RosterService, person: Person, record_id: int) -> Session:
    """A sitting by its id, open or ended, if it is their own or their team's."""
    session = await service.services.service(GameService).load(record_id, person)
    if session.record.channel_id or session.record.guild_id != service.owner.guild_id:
        raise NotYourSitting
    if not session.own_seats:
        stored = next((each for each in await service.all() if each.id == session.record.seats[_SEAT].roster_id), None)
        if stored is None:
            raise NotYourSitting
        if stored.held_by == record_id:
            return await sit(service, person, stored)
        session.record.seats[_SEAT].person = person
    return session


async def roster_that_played(service: RosterService, record_id: int) -> StoredRoster:
    """The roster with which this person played a finished game, and whose sitting follows it."""
    result = await results.result_of(service.database, record_id)
    own = [each.roster_id for each in (result.placings if result else ()) if each.user_id == service.owner.user_id]
    if not any(own):
        raise NoSittingForYou
    return await service.get(own[0])


async def take_back(
    service: RosterService, person: Person, stored: StoredRoster, tapped: Control | None
) -> Session | None:
    """Takes a roster back from the sitting or game that holds it.

    A sitting ends as it stands. A game asks first, goes on with its copy, and is told. Returns the session of either,
    or None if it was unreadable.
    """
    if stored.held_by is None:
        raise RosterNotInUse(stored.name)
    try:
        async with service.services.service(GameService).changing(stored.held_by, person) as session:
            if session.record.channel_id is None:
                if tapped:
                    raise StaleButton
                _call(session)
            elif session.record.status is Status.LIVE:
                game_results.withdraw(session, stored)
                question = session.say("release_question", stored.name, session.record.channel_id)
                confirm(
                    tapped, question, Control(0, "release", "Yes: take it out", str(stored.id)), session.record.position
                )
            else:
                raise RosterNotInUse(stored.name)
    except DamagedGame:
        async with service.database.transaction() as transaction:
            await _let_go(stored, transaction)
        return None
    return session


@asynccontextmanager
async def _opening(
    service: RosterService, person: Person, game_id: str, campaign_id: int | None, roster_id: int | None
) -> AsyncIterator[Session]:
    if game_for(game_id).workshop is None:
        raise GameHasNoWorkshop(TITLES[game_id])
    async with service.services.service(GameService).creating(
        game_id + WORKSHOP, person, service.owner.guild_id, None
    ) as session:
        session.record.campaign_id = campaign_id
        if campaign := await campaigns.load_campaign(service.database, campaign_id, service.owner.guild_id):
            shared = session.game.options_type.model_fields
            session.record.options = {name: value for name, value in campaign.terms.options.items() if name in shared}
        session.record.seats[_SEAT] = Seat(person=person, roster_id=roster_id)
        yield session


def _call(session: Session) -> None:
    if session.record.status is Status.LIVE:
        end_game(session)


async def _let_go(stored: StoredRoster, transaction: Transaction) -> None:
    fresh = await storing.reload(transaction, stored.id)
    if fresh.held_by == stored.held_by:
        fresh.held_by = None
        await rosters.save_roster(transaction, fresh)
