"""Private sittings at a game's workshop, and taking a roster back from a sitting or game that is going nowhere."""

from contextlib import suppress
from functools import partial

from bot.registry import TITLES, WORKSHOP, game_for
from bot.service.history import end_game
from bot.service.notices import AlreadyApplied, DamagedGame
from bot.service.rosters import keeping, mustering
from bot.service.rosters.notices import GameHasNoWorkshop, RosterInUse, RosterNotInUse, RosterTakenBack
from bot.service.rosters.parting import TAKEN_BACK
from bot.service.rosters.shelf import Shelf
from bot.service.session import Session
from bot.service.tables import Tables
from bot.store import campaigns, rosters
from bot.store.database import Transaction
from bot.store.rosters import Build, Kept
from bot.store.table import Person, Seat, Status
from rules.core.simulation import seat_ids

(_SEAT,) = seat_ids(1)


async def sit(shelf: Shelf, person: Person, kept: Kept) -> Session:
    """The roster's unfinished sitting, or a new one. Only a new one has steps to report."""
    if kept.held_by is None:
        return await _open(shelf, person, kept.game, kept.campaign_id, kept)
    session = await shelf.bot.service(Tables).load(kept.held_by, person)
    if session.table.channel_id:
        raise RosterInUse(kept.name, session.table.channel_id)
    return session


async def build(shelf: Shelf, person: Person, game_id: str, campaign_id: int | None, name: str) -> Session:
    """As `sit`, for a new roster. A person builds one at a time for each game."""
    if unfinished := await build_of(shelf, game_id):
        return await shelf.bot.service(Tables).load(unfinished.table_id, person)
    await keeping.check_quota(shelf.database, shelf.owner)
    return await _open(shelf, person, game_id, campaign_id, None, name)


async def build_of(shelf: Shelf, game_id: str) -> Build | None:
    return next((each for each in await rosters.builds_of(shelf.database, shelf.owner) if each.game == game_id), None)


async def abandon_build(shelf: Shelf, person: Person, game_id: str) -> None:
    if unfinished := await build_of(shelf, game_id):
        async with shelf.database.transaction() as transaction:
            await rosters.end_build(transaction, unfinished.table_id)
        with suppress(DamagedGame):
            async with shelf.bot.service(Tables).changing(unfinished.table_id, person) as session:
                _call(session)


async def take_back(shelf: Shelf, person: Person, kept: Kept) -> Session | None:
    """A sitting ends as it stands. A game goes on with its copy, and is told. None means that it was unreadable."""
    if kept.held_by is None:
        raise RosterNotInUse(kept.name)
    let_go = partial(_let_go, kept)
    try:
        async with shelf.bot.service(Tables).changing(kept.held_by, person) as session:
            if session.table.channel_id is None:
                _call(session)
            else:
                _withdraw(session, kept)
                session.writes.append(let_go)
    except DamagedGame:
        async with shelf.database.transaction() as transaction:
            await let_go(transaction)
        return None
    return session


async def _open(
    shelf: Shelf, person: Person, game_id: str, campaign_id: int | None, kept: Kept | None, name: str = ""
) -> Session:
    if game_for(game_id).workshop is None:
        raise GameHasNoWorkshop(TITLES[game_id])
    async with shelf.bot.service(Tables).creating(game_id + WORKSHOP, person, shelf.owner.guild_id, None) as session:
        session.table.campaign_id = campaign_id
        if campaign := await campaigns.load_campaign(shelf.database, campaign_id, shelf.owner.guild_id):
            shared = session.game.options_type.model_fields
            session.table.options = {name: value for name, value in campaign.terms.options.items() if name in shared}
        session.table.seats[_SEAT] = Seat(person=person, roster_id=kept.id if kept else None)
        if kept is None:
            if await build_of(shelf, game_id):
                raise AlreadyApplied
            session.writes.append(
                lambda transaction: rosters.begin_build(
                    transaction, shelf.owner, Build(session.table.id, game_id, name)
                )
            )
        await mustering.start(shelf.bot, session)
    return session


def _call(session: Session) -> None:
    if session.table.status is Status.LIVE:
        end_game(session)


def _withdraw(session: Session, kept: Kept) -> None:
    if session.table.status is not Status.LIVE:
        raise RosterNotInUse(kept.name)
    for seat, held in session.table.seats.items():
        if held.roster_id == kept.id:
            held.roster_id = TAKEN_BACK
            session.referee.note(RosterTakenBack(seat=seat, name=kept.name))


async def _let_go(kept: Kept, transaction: Transaction) -> None:
    fresh = await keeping.reload(transaction, kept.id)
    if fresh.held_by == kept.held_by:
        fresh.held_by = None
        await rosters.save_roster(transaction, fresh)
