"""Opening a game, joining and leaving it, setting its options and starting it."""

import asyncio
from collections.abc import Mapping
from random import Random
from typing import Any

from bot.model.campaigns import Campaign
from bot.model.game_record import GameRecord, Person, SavedOrders, Seat, Status
from bot.registry import TITLES, family
from bot.service.common import authority
from bot.service.common.notices import (
    AlreadySeated,
    AlreadyStarted,
    GameAlreadyHere,
    GameFilled,
    GameFull,
    GameOpened,
    Joined,
    Left,
    NobodySeated,
    OptionsChanged,
    SeedCommitted,
)
from bot.service.games.leaving_rosters import is_kept
from bot.service.games.session import Session
from bot.service.games.team_rosters import note_departure
from bot.service.play.returned_orders import OrdersReturned, tell_owner
from bot.store import campaigns, games
from bot.store.packs import load_packs
from bot.stored_content import with_entries
from rules.core.content.entries import Content
from rules.core.content.scenario_entries import SCENARIO
from rules.core.dice.source import commitment
from rules.core.engine.referee import Referee
from rules.core.game.options import read_options, read_options_in, typed_option
from rules.core.model.base import SeatId
from rules.core.model.refusals import OverLimit
from rules.core.offers.refusals import GameOver
from rules.core.orders.queue import Queue
from rules.core.rosters.roster import Entrant
from rules.core.simulation.playing import seat_ids
from rules.core.state.events import Event
from rules.core.state.game_state import Options

MAX_GAMES_PER_SERVER = 500
MAX_GAMES_PER_PERSON = 50


async def check_room(session: Session, person: Person) -> None:
    """Whether this channel, server and person have room for one more open game."""
    record = session.record
    other = await games.open_game_in(session.database, record.channel_id) if record.channel_id else None
    if other and other != record.id:
        present = await games.load_record(session.database, other)
        raise GameAlreadyHere(TITLES[family(present.game if present else record.game)])
    in_server, started = await games.count_open(session.database, guild_id=record.guild_id, creator=person.id)
    if in_server >= MAX_GAMES_PER_SERVER:
        raise OverLimit("open games in a server", MAX_GAMES_PER_SERVER)
    if started >= MAX_GAMES_PER_PERSON:
        raise OverLimit("open games started by one person", MAX_GAMES_PER_PERSON)


async def open_game(
    session: Session, person: Person, options: Mapping[str, object], campaign: Campaign | None = None
) -> None:
    """Opens a lobby.

    Whoever opens a game is its GM, and may play too. A campaign's has that campaign's GMs and options instead.
    """
    await check_room(session, person)
    record = session.record
    record.host, record.gms = person.id, [person]
    if campaign:
        session.answer_to(campaign.gms)
        record.campaign_id, record.options = campaign.id, campaign.terms.options
        session.referee.note(PlayedForCampaign(name=campaign.name, next_scenario=campaign.terms.next_scenario))
    record.options = (await _changed_options(session, options)).model_dump(mode="json", exclude_unset=True)
    session.referee.note(GameOpened())
    session.prompt = True


async def set_options(session: Session, changes: Mapping[str, object]) -> None:
    session.require_host()
    _require_lobby(session)
    before, options = session.options, await _changed_options(session, changes)
    if len(session.record.seats) > (most := session.game.seating_in(session.referee.content, options).most):
        raise GameFull(most)
    session.record.options = options.model_dump(mode="json", exclude_unset=True)
    changed = {typed_option(name): shown_option(value) for name, value in options if value != getattr(before, name)}
    session.referee.note(OptionsChanged(options=changed))


async def _changed_options(session: Session, changes: Mapping[str, object]) -> Options:
    """A game's options with these changes.

    In a campaign, a game may choose its battle and its pace, or a preset, where the campaign has not.
    """
    record, game, before = session.record, session.game, session.options
    campaign = await campaigns.load_campaign(session.database, record.campaign_id, record.guild_id)
    if campaign and SCENARIO in game.profiles:
        await _take_scenarios(session, campaign)
    options = read_options_in(game, session.referee.content, changes, before)
    if campaign:
        presets = [each for each in game.presets.values() if read_options(game, each, options) == options]
        free = {*game.player_options, *(name for preset in presets for name in preset)} - {*campaign.terms.options}
        reserved = [
            typed_option(name) for name, value in options if name not in free and value != getattr(before, name)
        ]
        authority.require_options_open(record, session.person, reserved)
    return options


async def _take_scenarios(session: Session, campaign: Campaign) -> None:
    """Adds the scenarios of a campaign's packs to a lobby's content, since they decide its seats."""
    packs = await load_packs(session.database, campaign.id)
    entries = [entry for pack in packs for entry in pack.entries if entry.kind == SCENARIO]
    if entries or session.record.content:
        content = session.referee.content = await asyncio.to_thread(with_entries, campaign.game, entries)
        session.record.content = await asyncio.to_thread(lambda: content.digest)


def shown_option(value: object) -> str:
    return "none" if value is None else ("on" if value else "off") if isinstance(value, bool) else str(value)


def join(session: Session, person: Person) -> SeatId:
    """Takes a new seat or, once the game is in play, one that the automatic player has."""
    record = session.record
    if record.status is Status.ENDED:
        raise GameOver
    if record.seats_of(person.id):
        raise AlreadySeated
    most = session.seating.most
    if record.status is Status.LOBBY:
        free = [seat for seat in seat_ids(most) if seat not in record.seats]
    else:
        vacant = [seat for seat, held in record.seats.items() if held.person is None]
        free = _best_first(session, person, vacant)
    if not free:
        raise GameFull(most) if record.status is Status.LOBBY else AlreadyStarted
    record.seats.setdefault(free[0], Seat()).person = person
    session.referee.note(Joined(seat=free[0]), by=free[0])
    give_back_orders(session, free[0], person)
    session.prompt = True
    if record.status is Status.LOBBY and len(free) == 1 and not record.has_filled:
        _call_host(session)
    return free[0]


def _call_host(session: Session) -> None:
    """Tells the host that the lobby is full: once, however often people then come and go."""
    record = session.record
    record.has_filled = True
    if host := record.host or next((gm.id for gm in record.gms), None):
        session.referee.note(GameFilled(user_id=host))
        session.summoned_people.append(host)


def _best_first(session: Session, person: Person, vacant: list[SeatId]) -> list[SeatId]:
    """The vacant seats that a person could take: their own old seat, else one that somebody has left.

    None that they once played against.
    """
    record, state = session.record, session.referee.state
    own = record.seats_ever_held(person.id)
    ranked = sorted(vacant, key=lambda seat: (seat not in own, record.answerable(seat) is None))
    if allowed := [seat for seat in ranked if authority.may_sit(record, state, person.id, seat)]:
        return allowed
    if ranked:
        authority.require_same_side(record, state, person.id, ranked[0])
    return []


def leave(session: Session, seat: SeatId) -> None:
    record, held = session.record, session.record.seats[seat]
    if in_play := record.status is Status.LIVE:
        vacate(record, seat)
        record.deserted = not record.players
        session.prompt |= record.deserted
    else:
        del record.seats[seat]
        record.referee_state.standing.pop(seat, None)
    session.referee.note(Left(seat=seat, in_play=in_play, deserted=record.deserted), by=seat)
    if not in_play:
        note_departure(session, held)


def vacate(record: GameRecord, seat: SeatId) -> None:
    """Empties a seat. Its player's orders are secrets, and go with them. Those that were queued become a draft."""
    record.seats[seat].person = None
    queue, standing = record.referee_state.queues.pop(seat, Queue()), record.referee_state.standing.pop(seat, {})
    kept = Queue(on_stale=queue.on_stale, last=queue.last, draft=queue.draft or queue.written())
    for tenure in record.tenures:
        if tenure.seat == seat and tenure.last is None:
            tenure.left_with = SavedOrders(queue=kept, standing=standing)


def give_back_orders(session: Session, seat: SeatId, person: Person) -> None:
    """Gives their saved orders back to somebody who has come back to a seat."""
    referee_state = session.record.referee_state
    for tenure in session.record.tenures:
        if tenure.left_with and (tenure.seat, tenure.person.id) == (seat, person.id):
            referee_state.queues[seat], referee_state.standing[seat] = tenure.left_with.queue, tenure.left_with.standing
            tenure.left_with = None
            if referee_state.queues[seat].draft:
                tell_owner(session, OrdersReturned(seat=seat, now="waited"))


def start(session: Session, content: Content | None = None, counters: dict[str, int] | None = None) -> None:
    """Fills the seats with automatic players and ready rosters, and sets the game up with this content."""
    record, game = session.record, session.game
    _require_lobby(session)
    if not session.own_seats:
        session.require_host()
    if not record.seats:
        raise NobodySeated
    content = session.referee.content = content or session.referee.content
    # A campaign's packs may have changed since its scenario was chosen.
    options = read_options_in(game, content, {}, session.options).paced_for(len(record.players))
    fewest, most = session.seating
    if len(record.seats) > most:
        raise GameFull(most)
    record.options = options.model_dump(mode="json", exclude_unset=True)
    for seat in seat_ids(most):
        if len(record.seats) < fewest:
            record.seats.setdefault(seat, Seat())
    record.seats = dict(sorted(record.seats.items()))
    record.referee_state.automatic = [seat for seat, held in record.seats.items() if held.person is None]
    record.status, record.content = Status.LIVE, content.digest
    session.referee.note(SeedCommitted(commitment=commitment(bytes.fromhex(record.referee_state.seed))))
    notes = session.referee.steps
    entrants = [each.model_copy(update={"campaign": counters or {}}) for each in _entrants(session, content)]
    session.referee = Referee.begin(game, content, record.referee_state, options, entrants)
    session.referee.steps[:0] = notes


def _entrants(session: Session, content: Content) -> list[Entrant]:
    rules = session.game.rosters
    ready: list[Any] = list(rules.ready(content)) if rules and session.record.channel_id else []
    # What a seat is lent must not depend on who else sat down. A game that one can play lends them in their order.
    seating = session.seating
    if seating.fewest > 1 and len(ready) > seating.most:
        Random(session.record.id).shuffle(ready)
    record, entrants, places = session.record, [], seat_ids(seating.most)
    for seat, held in record.seats.items():
        index = places.index(seat) if seating.fewest > 1 or len(record.seats) > 1 else 0
        lent = ready[index % len(ready)].model_dump(mode="json") if ready else None
        entrants.append(Entrant(seat=seat, roster=held.roster or lent, kept=is_kept(record, seat)))
    # Co-op players share the first entrant's roster, which should be somebody's own whoever sat down first.
    seats = record.seats
    return sorted(entrants, key=lambda each: (not seats[each.seat].roster_id, not seats[each.seat].roster))


def _require_lobby(session: Session) -> None:
    if session.record.status is not Status.LOBBY:
        raise AlreadyStarted


class PlayedForCampaign(Event, tag="service.played_for_campaign"):
    name: str
    next_scenario: str | None = None
