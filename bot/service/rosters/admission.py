"""Keeping a roster that no GM has approved out of a campaign's games."""

from bot.service.common import authority
from bot.service.common.confirming import Unconfirmed
from bot.service.common.controls import Control, Emphasis
from bot.service.games.session import Session
from bot.service.rosters.reading import OpenedRoster
from bot.store import campaigns
from rules.core.model.refusals import Refusal


class OnlyACopy(Refusal):
    """What a lobby holds is an old copy of a roster that has been deleted, or whose player has left the seat."""

    name: str


async def require_admitted(session: Session, opened: OpenedRoster) -> None:
    """Refuses a roster unless it is in the game's campaign already, is a GM's, or has no more than a new one could."""
    record, stored = session.record, opened.stored
    campaign = await campaigns.load_campaign(session.database, record.campaign_id, record.guild_id)
    if campaign is None or stored.campaign_id == campaign.id:
        return
    if authority.runs_campaign(campaign, stored.owner.user_id, manages=False) or not opened.gains():
        return
    if not stored.id:
        raise OnlyACopy(stored.name)
    ask = Control(0, "askgms", "Ask the GMs", f"{stored.id} {campaign.id}", emphasis=Emphasis.PRIMARY)
    raise Unconfirmed(session.say("roster_needs_approval", stored.name, campaign.name), (ask,))
