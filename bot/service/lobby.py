"""From an empty channel to a game in play, and the seats round it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from bot.registry import TITLES, family
from bot.service import authority
from bot.service.campaigns.notices import PlayedForCampaign
from bot.service.notices import (
    AlreadySeated,
    AlreadyStarted,
    GameAlreadyHere,
    Joined,
    Left,
    NobodySeated,
    OptionsChanged,
    SeedCommitted,
    TableFilled,
    TableFull,
    TableOpened,
)
from bot.service.returned_orders import OrdersReturned, tell_owner
from bot.service.rosters.lineup import note_departure
from bot.service.rosters.parting import is_kept
from bot.service.session import Session
from bot.store import campaigns, games
from bot.store.campaigns import Campaign
from bot.store.table import Belongings, Person, Seat, Status, Table
from rules.core.content.entries import Content
from rules.core.dice.source import commitment
from rules.core.engine.referee import Referee
from rules.core.game.options import read_options, typed_option
from rules.core.model.base import SeatId
from rules.core.model.refusals import OverLimit
from rules.core.offers.refusals import GameOver
from rules.core.orders.queue import Queue
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import seat_ids
from rules.core.state.game_state import Options

MAX_GAMES_PER_SERVER = 500
MAX_GAMES_PER_PERSON = 50


async def check_room(session: Session, person: Person) -> None:
    """Whether this channel, server and person have room for one more open game."""
    table = session.table
    other = await games.table_in(session.database, table.channel_id) if table.channel_id else None
    if other and other != table.id:
        present = await games.load_table(session.database, other)
        raise GameAlreadyHere(TITLES[family(present.game if present else table.game)])
    in_server, started = await games.count_open(session.database, guild_id=table.guild_id, creator=person.id)
    if in_server >= MAX_GAMES_PER_SERVER:
        raise OverLimit("open games in a server", MAX_GAMES_PER_SERVER)
    if started >= MAX_GAMES_PER_PERSON:
        raise OverLimit("open games started by one person", MAX_GAMES_PER_PERSON)


async def open_table(
    session: Session, person: Person, options: Mapping[str, object], campaign: Campaign | None = None
) -> None:
    """Whoever opens a table is its GM, and may play too. A campaign's has that campaign's GMs and options instead."""
    await check_room(session, person)
    table = session.table
    table.host, table.gms = person.id, [person]
    if campaign:
        session.answer_to(campaign.gms)
        table.campaign_id, table.options = campaign.id, campaign.terms.options
        session.referee.note(PlayedForCampaign(name=campaign.name))
    table.options = (await _changed_options(session, options)).model_dump(mode="json", exclude_unset=True)
    session.referee.note(TableOpened())
    session.prompt = True


async def set_options(session: Session, changes: Mapping[str, object]) -> None:
    session.require_host()
    _require_lobby(session)
    before, options = session.options, await _changed_options(session, changes)
    if len(session.table.seats) > (most := session.game.seating(options).most):
        raise TableFull(most)
    session.table.options = options.model_dump(mode="json", exclude_unset=True)
    changed = {typed_option(name): shown_option(value) for name, value in options if value != getattr(before, name)}
    session.referee.note(OptionsChanged(options=changed))


async def _changed_options(session: Session, changes: Mapping[str, object]) -> Options:
    """In a campaign, a table may choose its battle and its pace, or a preset, where the campaign has not."""
    table, game, before = session.table, session.game, session.options
    options = read_options(game, changes, before)
    if campaign := await campaigns.load_campaign(session.database, table.campaign_id, table.guild_id):
        presets = [each for each in game.presets.values() if read_options(game, each, options) == options]
        free = {*game.table_options, *(name for preset in presets for name in preset)} - {*campaign.terms.options}
        reserved = [
            typed_option(name) for name, value in options if name not in free and value != getattr(before, name)
        ]
        authority.require_options_open(table, session.person, reserved)
    return options


def shown_option(value: object) -> str:
    return "none" if value is None else ("on" if value else "off") if isinstance(value, bool) else str(value)


def join(session: Session, person: Person) -> SeatId:
    """Take a new seat or, once the game is in play, one that the automatic player is keeping warm."""
    table = session.table
    if table.status is Status.ENDED:
        raise GameOver
    if table.seats_of(person.id):
        raise AlreadySeated
    most = session.game.seating(session.options).most
    if table.status is Status.LOBBY:
        free = [seat for seat in seat_ids(most) if seat not in table.seats]
    else:
        vacant = [seat for seat, held in table.seats.items() if held.person is None]
        free = _best_first(session, person, vacant)
    if not free:
        raise TableFull(most) if table.status is Status.LOBBY else AlreadyStarted
    table.seats.setdefault(free[0], Seat()).person = person
    session.referee.note(Joined(seat=free[0]), by=free[0])
    give_back_orders(session, free[0], person)
    session.prompt = True
    if table.status is Status.LOBBY and len(free) == 1 and not table.has_filled:
        _call_host(session)
    return free[0]


def _call_host(session: Session) -> None:
    """Once, however often people then come and go."""
    table = session.table
    table.has_filled = True
    if host := table.host or next((gm.id for gm in table.gms), None):
        session.referee.note(TableFilled(user_id=host))
        session.summoned_people.append(host)


def _best_first(session: Session, person: Person, vacant: list[SeatId]) -> list[SeatId]:
    """Their own old seat, else one that somebody has left. None that they once played against."""
    table, state = session.table, session.referee.state
    own = table.seats_ever_held(person.id)
    ranked = sorted(vacant, key=lambda seat: (seat not in own, table.answerable(seat) is None))
    if allowed := [seat for seat in ranked if authority.may_sit(table, state, person.id, seat)]:
        return allowed
    if ranked:
        authority.require_same_side(table, state, person.id, ranked[0])
    return []


def leave(session: Session, seat: SeatId) -> None:
    table, held = session.table, session.table.seats[seat]
    if in_play := table.status is Status.LIVE:
        vacate(table, seat)
        table.deserted = not table.players
        session.prompt |= table.deserted
    else:
        del table.seats[seat]
        table.desk.standing.pop(seat, None)
    session.referee.note(Left(seat=seat, in_play=in_play, deserted=table.deserted), by=seat)
    if not in_play:
        note_departure(session, held)


def vacate(table: Table, seat: SeatId) -> None:
    """Its player's orders are secrets, and go with them. Those that were queued become a draft."""
    table.seats[seat].person = None
    queue, standing = table.desk.queues.pop(seat, Queue()), table.desk.standing.pop(seat, {})
    kept = Queue(on_stale=queue.on_stale, last=queue.last, draft=queue.draft or queue.written())
    for tenure in table.tenures:
        if tenure.seat == seat and tenure.last is None:
            tenure.left_with = Belongings(queue=kept, standing=standing)


def give_back_orders(session: Session, seat: SeatId, person: Person) -> None:
    """To somebody who has come back to a seat."""
    desk = session.table.desk
    for tenure in session.table.tenures:
        if tenure.left_with and (tenure.seat, tenure.person.id) == (seat, person.id):
            desk.queues[seat], desk.standing[seat] = tenure.left_with.queue, tenure.left_with.standing
            tenure.left_with = None
            if desk.queues[seat].draft:
                tell_owner(session, OrdersReturned(seat=seat, now="waited"))


def start(session: Session, content: Content | None = None) -> None:
    """Pin the content, fill the table with automatic players and ready rosters, and set the game up."""
    table, game = session.table, session.game
    _require_lobby(session)
    if not session.own_seats:
        session.require_host()
    if not table.seats:
        raise NobodySeated
    content = content or session.referee.content
    options = session.options
    for seat in seat_ids(game.seating(options).most):
        if len(table.seats) < game.seating(options).fewest:
            table.seats.setdefault(seat, Seat())
    table.seats = dict(sorted(table.seats.items()))
    table.desk.automatic = [seat for seat, held in table.seats.items() if held.person is None]
    table.status, table.content = Status.LIVE, content.digest
    session.referee.note(SeedCommitted(commitment=commitment(bytes.fromhex(table.desk.seed))))
    notes = session.referee.steps
    session.referee = Referee.begin(game, content, table.desk, options, _entrants(session, content))
    session.referee.steps[:0] = notes


def _entrants(session: Session, content: Content) -> list[Entrant]:
    rules = session.game.rosters
    ready: list[Any] = list(rules.ready(content)) if rules and session.table.channel_id else []
    if len(ready) > len(session.table.seats) > 1:
        Random(session.table.id).shuffle(ready)
    table, entrants = session.table, []
    for index, (seat, held) in enumerate(table.seats.items()):
        lent = ready[index % len(ready)].model_dump(mode="json") if ready else None
        entrants.append(Entrant(seat=seat, roster=held.roster or lent, kept=is_kept(table, seat)))
    # Co-op players share the first entrant's roster, which should be somebody's own whoever sat down first.
    seats = table.seats
    return sorted(entrants, key=lambda each: (not seats[each.seat].roster_id, not seats[each.seat].roster))


def _require_lobby(session: Session) -> None:
    if session.table.status is not Status.LOBBY:
        raise AlreadyStarted
