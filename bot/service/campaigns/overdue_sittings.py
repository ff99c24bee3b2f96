"""Making a sitting's routine choices for a player who has not, at a campaign's deadline or its GM's word."""

import asyncio
from dataclasses import dataclass
from typing import Any

from bot.model.campaigns import Campaign
from bot.model.game_record import Person
from bot.model.rosters import StoredRoster
from bot.registry import wording_for
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common.services import Services
from bot.service.games.game_service import GameService
from bot.service.rosters import sittings, storing
from bot.service.rosters.roster_service import RosterService
from bot.store import rosters
from renderers.markdown import Markdown
from rules.core.engine.flow import MOST_STEPS, advance
from rules.core.engine.referee import Referee
from rules.core.engine.stand_in import sensible_intent
from rules.core.game.likely_actions import likely_actions
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.offers.binding import Bound, bind
from rules.core.offers.offer import Irreversible
from rules.core.state.events import Event

_MOST_WEIGHED = 25


class SittingLapsed(Event, tag="service.sitting_lapsed"):
    """How far the automatic player got with a roster's sitting. `sitting` is the id of that sitting's record."""

    name: str
    seats: tuple[SeatId, ...] = ()
    """Its owner's or its team's, in the game that is told."""
    sitting: int = 0
    dead: tuple[str, ...] = ()
    finished: bool = True
    waits_for: Irreversible | None = None

    @property
    def button(self) -> tuple[str, str, str]:
        return "recap", "What happened", str(self.sitting)


@dataclass(frozen=True)
class Settled:
    """One roster's line in the answer to a GM. With no `sitting`, nothing was done to it."""

    stored: StoredRoster
    line: Markdown
    sitting: int = 0


async def settle_for(service: CampaignService, campaign: Campaign, user_id: int | None) -> list[Settled]:
    """Makes the routine choices in one player's sittings, or everybody's.

    Every roster that owes a sitting or is in one is accounted for, whether or not anything could be done.
    """
    service.require_gm(campaign)
    words, settled = wording_for(campaign.game), []
    for entered in await rosters.rosters_in(service.database, campaign.id):
        # Read again, since its owner may have played on while the others were being settled.
        stored = await rosters.load_roster(service.database, entered.id)
        if stored is None or user_id not in (None, stored.owner.user_id):
            continue
        if stored.sitting_due:
            try:
                played = await _stand_in(service.services, stored)
            except Refusal as refusal:
                settled.append(Settled(stored, words.say("sitting_not_settled", stored, refusal)))
            else:
                settled.append(Settled(stored, words.say("sitting_settled", stored, played), played.sitting))
        elif stored.held_by and not await rosters.channel_holding(service.database, stored):
            settled.append(Settled(stored, words.say("sitting_not_owed", stored)))
    return settled


async def lapse(services: Services, roster_id: int, record_id: int | None) -> None:
    """Makes the routine choices in a roster's overdue sitting.

    `record_id` is the game that it came out of, whose channel is told.
    """
    async with services.database.transaction() as transaction:
        # First, so that a sitting which cannot be finished is not tried every minute.
        await rosters.spend_deadline(transaction, roster_id, services.now())
        stored = await storing.reload(transaction, roster_id)
    if not stored.sitting_due:
        return
    played = await _stand_in(services, stored)
    if record_id:
        async with services.service(GameService).changing(record_id, None) as session:
            team = sorted({stored.owner.user_id, *await storing.teammates(services.database, stored)})
            session.summoned = [seat for user_id in team for seat in session.record.seats_of(user_id)]
            session.referee.note(played.model_copy(update={"seats": tuple(session.summoned)}))


async def _stand_in(services: Services, stored: StoredRoster) -> SittingLapsed:
    owner = Person(id=stored.owner.user_id, name=stored.name)
    sitting = await sittings.sit(RosterService(services, stored.owner), owner, stored, absent=True)
    async with services.service(GameService).changing(sitting.record.id, None) as session:
        (seat,) = session.record.seats
        shared = bool(await storing.teammates(services.database, stored))
        waits_for = await asyncio.to_thread(_play_routine, session.referee, seat, shared=shared)
    return SittingLapsed(
        name=stored.name,
        sitting=session.record.id,
        dead=tuple(session.game.casualties(session.referee.view(seat))),
        finished=session.referee.state.outcome is not None,
        waits_for=waits_for,
    )


def _play_routine(referee: Referee[Any], seat: SeatId, *, shared: bool) -> Irreversible | None:
    """Plays a sitting's routine choices.

    It stops short of whatever is the owner's to choose or to claim, and of a roster that no routine choice can mend.

    A `shared` roster is its campaign's and holds up a whole team, so it waits only if every way on loses something.
    """
    for _ in range(MOST_STEPS):
        referee.settle()
        advance(referee)
        if referee.state.outcome:
            break
        try:
            best = bind(referee.game, referee.view(seat), seat, sensible_intent(referee, seat))
        except Refusal:
            break
        choice = best.offer.irreversible(best.arguments)
        if choice and shared and (harmless := _harmless_choice(referee, seat)):
            best = harmless
        elif choice or best.offer.claim(best.arguments):
            return choice
        referee.act(seat, best.intent, live=False)
    return None


def _harmless_choice(referee: Referee[Any], seat: SeatId) -> Bound[Any] | None:
    for bound in likely_actions(referee.game, referee.view(seat), seat, _MOST_WEIGHED):
        if (choice := bound.offer.irreversible(bound.arguments)) and not choice.loses:
            return bound
    return None
