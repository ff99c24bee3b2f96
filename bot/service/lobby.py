"""From an empty channel to a game in play, and the seats round it."""

from collections.abc import Mapping
from random import Random
from typing import Any

from bot.registry import TITLES, family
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
    TableFull,
    TableOpened,
)
from bot.service.rosters.parting import is_kept
from bot.service.session import Session
from bot.store import games
from bot.store.campaigns import Campaign
from bot.store.table import Person, Seat, Status
from rules.core.content import Content
from rules.core.dice.source import commitment
from rules.core.engine.referee import Referee
from rules.core.model import SeatId
from rules.core.options import read_options, typed_option
from rules.core.refusals import OverLimit
from rules.core.rosters import Entrant
from rules.core.simulation import seat_ids
from rules.core.state import Options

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
    """Whoever opens a table is its GM, and may play too. A campaign adds its GMs, and options for any not given."""
    await check_room(session, person)
    session.table.gms = [person]
    if campaign:
        session.table.gms += [Person(id=user_id, name="GM") for user_id in campaign.gms if user_id != person.id]
        session.table.campaign_id, session.table.options = campaign.id, campaign.terms.options
        session.referee.note(PlayedForCampaign(name=campaign.name))
    chosen = read_options(session.game, options, current_options(session))
    session.table.options = chosen.model_dump(mode="json", exclude_unset=True)
    session.referee.note(TableOpened())
    session.prompt = True


def current_options(session: Session) -> Options:
    return session.game.options_type.model_validate(session.table.options)


def set_options(session: Session, changes: Mapping[str, object]) -> None:
    session.require_gm()
    _require_lobby(session)
    before = current_options(session)
    options = read_options(session.game, changes, before)
    if len(session.table.seats) > (most := session.game.seating(options).most):
        raise TableFull(most)
    session.table.options = options.model_dump(mode="json", exclude_unset=True)
    changed = {typed_option(name): shown_option(value) for name, value in options if value != getattr(before, name)}
    session.referee.note(OptionsChanged(options=changed))


def shown_option(value: object) -> str:
    return "none" if value is None else ("on" if value else "off") if isinstance(value, bool) else str(value)


def join(session: Session, person: Person) -> SeatId:
    """Take a new seat or, once the game is in play, one that the automatic player is keeping warm."""
    table = session.table
    if table.seats_of(person.id):
        raise AlreadySeated
    most = session.game.seating(current_options(session)).most
    if table.status is Status.LOBBY:
        free = [seat for seat in seat_ids(most) if seat not in table.seats]
    else:
        free = [seat for seat, held in table.seats.items() if held.person is None]
    if not free:
        raise TableFull(most) if table.status is Status.LOBBY else AlreadyStarted
    table.seats.setdefault(free[0], Seat()).person = person
    session.referee.note(Joined(seat=free[0]), by=free[0])
    session.prompt = True
    return free[0]


def leave(session: Session, seat: SeatId) -> None:
    in_play = session.table.status is Status.LIVE
    if in_play:
        session.table.seats[seat].person = None
    else:
        del session.table.seats[seat]
    session.table.desk.queues.pop(seat, None)
    session.referee.note(Left(seat=seat, in_play=in_play), by=seat)


def start(session: Session, content: Content | None = None) -> None:
    """Pin the content, fill the table with automatic players and ready rosters, and set the game up."""
    table, game = session.table, session.game
    _require_lobby(session)
    if not session.own_seats:
        session.require_gm()
    if not table.seats:
        raise NobodySeated
    content = content or session.referee.content
    options = current_options(session)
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
