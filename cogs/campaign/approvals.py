"""`/campaign approvals`, and the buttons with which a GM decides what a member has entered."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.model.approvals import Request, RequestKind
from bot.model.campaigns import Campaign
from bot.model.rosters import StoredRoster
from bot.service.campaigns import approvals
from bot.service.campaigns.approvals import PendingRequest
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import Post, in_rows
from bot.service.games.game_service import GameService
from cogs.campaign.group import WHICH, announce, any_campaign, campaign_group, campaign_service
from cogs.controls import on_tap
from cogs.game_sessions import acknowledge, person_of, show_all
from cogs.listings import Listing, Pager
from cogs.outgoing import MAX_MESSAGE
from cogs.own_rosters import roster_service
from cogs.replies import Interaction
from renderers.markdown import Markdown, clip
from renderers.paging import pages
from renderers.text import wording

if TYPE_CHECKING:
    from bot.client import Veilpost

_MOST_ANNOUNCED = 8
_LONGEST_ANNOUNCED = 150
_MOST_PAGES = 3
_MOST_BUTTONS = 20


async def call_gms(interaction: Interaction, waiting: PendingRequest) -> None:
    request = waiting.request
    lines = [Markdown(clip(line, _LONGEST_ANNOUNCED)) for line in request.details.lines[:_MOST_ANNOUNCED]]
    controls = [*_verdicts(request), _review_button(request, "Details")]
    await announce(
        interaction, "approval_asked", waiting.campaign, request, lines, controls=controls, ping=waiting.campaign.gms
    )


async def enter_roster(interaction: Interaction, stored: StoredRoster, campaign: Campaign) -> None:
    await announce_entry(
        interaction, stored, campaign, await approvals.enter(campaign_service(interaction), stored, campaign)
    )


async def announce_entry(
    interaction: Interaction, stored: StoredRoster, campaign: Campaign, waiting: PendingRequest | None
) -> None:
    """Announces that the roster is in the campaign, or that it waits for a GM."""
    if waiting:
        await call_gms(interaction, waiting)
        return
    rosters = roster_service(interaction)
    opened = await rosters.open(await rosters.get(stored.id))
    await announce(interaction, "campaign_joined", campaign, interaction.user.id, stored, opened.has_history, False)


@on_tap("askgms")
async def _ask_gms(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    roster_id, campaign_id = map(int, control.payload.split())
    stored = await roster_service(interaction).get(roster_id)
    await enter_roster(interaction, stored, await campaign_service(interaction).get(campaign_id))


def _verdicts(request: Request) -> list[Control]:
    return [
        Control(0, "approve", "Approve", str(request.id), emphasis=Emphasis.SUCCESS),
        Control(0, "refuse", "Refuse", str(request.id), emphasis=Emphasis.DANGER),
    ]


def _review_button(request: Request, label: str) -> Control:
    return Control(0, "review", label, str(request.id))


@on_tap("approve")
async def _approve(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    waiting = await approvals.find(service, int(control.payload))
    request = waiting.request
    await approvals.approve(service, person_of(interaction.user), waiting)
    claimed = request.details.asked is RequestKind.CLAIM
    way = [Control(0, "recap", "Carry on", str(request.record_id), emphasis=Emphasis.PRIMARY)] if claimed else []
    await announce(
        interaction,
        "approval_given",
        waiting.campaign,
        request,
        interaction.user.id,
        controls=way,
        ping=[request.user_id],
    )


@on_tap("refuse")
async def _refuse(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    waiting = await approvals.find(service, int(control.payload))
    await approvals.refuse(service, waiting)
    request = waiting.request
    await announce(
        interaction, "approval_refused", waiting.campaign, request, interaction.user.id, ping=[request.user_id]
    )


@on_tap("review")
async def _review(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    service, words = campaign_service(interaction), wording()
    waiting = await approvals.find(service, int(control.payload))
    request, posts = waiting.request, []
    if request.details.asked is RequestKind.ENTRY:
        posts.append(await approvals.entry_post(service, request))
    texts = pages([words.say("approval_subject", waiting.campaign, request), *request.details.lines], MAX_MESSAGE)
    if len(texts) > _MOST_PAGES:
        texts[_MOST_PAGES - 1 :] = [words.say("approval_too_long")]
    own = [Control(0, "refuse", "Withdraw it", str(request.id))]
    last = Post(texts.pop(), rows=[_verdicts(request) if service.runs(waiting.campaign) else own])
    await show_all(interaction, [*posts, *map(Post, texts), last])


async def _waiting(interaction: Interaction, key: str) -> Listing:
    service, words = campaign_service(interaction), wording()
    campaign = await service.get(int(key))
    requests = await approvals.waiting_in(service, campaign)
    lines = [words.say("approval_line", campaign, request, number) for number, request in enumerate(requests, 1)]
    ways = [_review_button(each, f"{number}. {each.details.name}") for number, each in enumerate(requests, 1)]
    heading = words.say("approvals_heading", campaign, bool(lines), service.runs(campaign))
    return Listing(heading, lines, in_rows(ways[:_MOST_BUTTONS]))


_WAITING = Pager("approvals", _waiting)


@campaign_group.command(name="approvals", description="What players have entered that waits for a GM to approve it")
@app_commands.describe(campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def list_approvals(interaction: Interaction, campaign: str = "") -> None:
    await _WAITING.show(interaction, (await campaign_service(interaction).find(campaign)).id)


async def setup(bot: "Veilpost") -> None:
    bot.service(GameService).listeners.append(approvals.drop_outdated)
