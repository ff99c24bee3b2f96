"""A campaign's pages: standings, pairings, history, ledger and journal. Anybody in its server may read them."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.model.campaigns import Campaign
from bot.registry import TITLES
from bot.service.campaigns.overview import CampaignOverview
from bot.service.common.controls import Control, Emphasis
from cogs.campaign.group import WHICH, any_campaign, campaign_group, campaign_service
from cogs.controls import buttons
from cogs.listings import Listing, Pager
from cogs.replies import Interaction, reply
from renderers.text import wording


async def _overview(interaction: Interaction, key: str) -> CampaignOverview:
    return CampaignOverview(interaction.client, await campaign_service(interaction).get(int(key.partition(" ")[0])))


def _tabs(campaign: Campaign, here: Pager, *more: Control) -> Sequence[Sequence[Control]]:
    pagers = {"Standings": STANDINGS, "Pairings": PAIRINGS, "History": HISTORY, "Ledger": LEDGER, "Journal": JOURNAL}
    return [[*more, *(pager.button(label, campaign.id) for label, pager in pagers.items() if pager is not here)]]


async def _standings(interaction: Interaction, key: str) -> Listing:
    overview, words = await _overview(interaction, key), wording()
    campaign, lines = overview.campaign, [words.say("standing_line", *line) for line in await overview.players()]
    heading = words.say("campaign_heading", campaign, TITLES[campaign.game], await overview.channels(), bool(lines))
    return Listing(heading, lines, _tabs(campaign, STANDINGS))


async def _pairings(interaction: Interaction, key: str) -> Listing:
    overview = await _overview(interaction, key)
    campaign, lines = overview.campaign, [wording().say("meeting_line", each) for each in await overview.pairings()]
    return Listing(wording().say("pairings_heading", campaign), lines, _tabs(campaign, PAIRINGS))


async def _history(interaction: Interaction, key: str) -> Listing:
    overview = await _overview(interaction, key)
    campaign, played = overview.campaign, await overview.history()
    lines = [wording().say("result_line", result, number) for number, result in enumerate(played, 1)]
    return Listing(wording().say("history_heading", campaign, len(lines)), lines[::-1], _tabs(campaign, HISTORY))


async def _ledger(interaction: Interaction, key: str) -> Listing:
    """The ledger's page. The key may name a player after the campaign."""
    overview, words = await _overview(interaction, key), wording()
    campaign, player = overview.campaign, int(key.partition(" ")[2] or 0)
    statement, names = await overview.statement(player or None)
    lines = [words.say("campaign_ledger_line", each, names.get(each.roster_id or 0)) for each in statement.postings]
    totals = statement.totals if player else {}
    heading = words.say("ledger_heading", campaign.name, totals, bool(lines), statement.unfinished)
    return Listing(heading, lines[::-1], _tabs(campaign, LEDGER))


async def _journal(interaction: Interaction, key: str) -> Listing:
    overview = await _overview(interaction, key)
    campaign, entries = overview.campaign, await overview.journal()
    lines = [wording().say("journal_line", entry, len(entries) - index) for index, entry in enumerate(entries)]
    write = Control(0, "chronicle", "Write", str(campaign.id), emphasis=Emphasis.PRIMARY)
    return Listing(wording().say("journal_heading", campaign, bool(lines)), lines, _tabs(campaign, JOURNAL, write))


async def _campaigns(interaction: Interaction, _: str) -> Listing:
    known = await campaign_service(interaction).all()
    lines = [wording().say("campaign_line", campaign, TITLES[campaign.game]) for campaign in known]
    return Listing(wording().say("campaign_list", bool(lines)), lines)


STANDINGS = Pager("standings", _standings)
PAIRINGS = Pager("pairings", _pairings)
HISTORY = Pager("history", _history)
LEDGER = Pager("ledger", _ledger)
JOURNAL = Pager("journal", _journal)
_CAMPAIGNS = Pager("campaigns", _campaigns)


async def post_page(interaction: Interaction, pager: Pager, campaign: Campaign) -> None:
    """Posts a campaign's page for the whole channel. Its buttons open private pages."""
    post = await pager.post(interaction, campaign.id)
    await reply(interaction, post.text, private=False, view=buttons(post.rows))


@campaign_group.command(name="list", description="List this server's campaigns")
async def list_campaigns(interaction: Interaction) -> None:
    await _CAMPAIGNS.show(interaction)


@campaign_group.command(description="A campaign's players, rosters and standings")
@app_commands.describe(campaign=WHICH, public="Show the channel")
@app_commands.autocomplete(campaign=any_campaign)
async def show(interaction: Interaction, campaign: str = "", public: bool = False) -> None:
    found = await campaign_service(interaction).find(campaign)
    await (post_page(interaction, STANDINGS, found) if public else STANDINGS.show(interaction, found.id))


@campaign_group.command(description="Who meets whom this round")
@app_commands.describe(campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def pairings(interaction: Interaction, campaign: str = "") -> None:
    await PAIRINGS.show(interaction, (await campaign_service(interaction).find(campaign)).id)


@campaign_group.command(description="Every game that a campaign has finished")
@app_commands.describe(campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def history(interaction: Interaction, campaign: str = "") -> None:
    await HISTORY.show(interaction, (await campaign_service(interaction).find(campaign)).id)


@campaign_group.command(name="ledger", description="Where every point and coin came from")
@app_commands.describe(campaign=WHICH, player="Only this player's lines, with their totals")
@app_commands.autocomplete(campaign=any_campaign)
async def show_ledger(interaction: Interaction, campaign: str = "", player: discord.User | None = None) -> None:
    found = await campaign_service(interaction).find(campaign)
    await LEDGER.show(interaction, f"{found.id} {player.id}" if player else found.id)
