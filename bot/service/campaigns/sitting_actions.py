"""A player's own action in a sitting. What loses something asks first, and what rests on their word waits for a GM."""

import asyncio

from bot.service.campaigns import approvals
from bot.service.campaigns.approvals import PendingRequest
from bot.service.campaigns.campaign_service import CampaignService
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control, pack_intent
from bot.service.games.session import Session
from renderers.actions import action_label
from rules.core.offers.binding import bind
from rules.core.offers.intent import Intent


async def act_in_sitting(
    service: CampaignService, session: Session, intent: Intent, tapped: Control
) -> PendingRequest | None:
    """Takes an action in a sitting or, if it needs approval, returns the request that has been made in its place."""
    record, view = session.record, session.view()
    action = await asyncio.to_thread(bind, session.game, view, session.seat, intent)
    choice = action.offer.irreversible(action.arguments)
    if choice and choice.loses:
        question = session.say("irreversible_question", choice, view)
        button = Control(record.id, "act", f"Yes: {action_label(session.words, action)}", pack_intent(action.intent))
        confirm(tapped, question, button, record.position)
    waiting = await approvals.hold_claim(service, session, action)
    if waiting is None:
        await asyncio.to_thread(session.referee.act, session.seat, intent)
    return waiting
