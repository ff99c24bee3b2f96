"""`/campaign new`, `join`, `leave`, `options`, `gm` and `delete`."""

import discord
from discord import app_commands

from bot.model.campaigns import Campaign
from bot.registry import TITLES, game_for
from bot.service.campaigns.notices import AlreadyInCampaign
from bot.service.common.controls import Control, Emphasis
from bot.service.play.lobby import shown_option
from cogs.autocomplete import Choices, quietly
from cogs.campaign.approvals import enter_roster
from cogs.campaign.group import WHICH, announce, any_campaign, campaign_group, campaign_service
from cogs.controls import on_tap
from cogs.game_choices import GAME_CHOICES, new_options
from cogs.game_sessions import acknowledge
from cogs.labels import choices
from cogs.own_rosters import own_roster, roster_service
from cogs.replies import Interaction, reply
from renderers.text import wording
from rules.core.game.options import option_suggestions, split_options, typed_option

Points = app_commands.Range[int, -100, 100]


def _join_button(campaign: Campaign) -> Control:
    return Control(0, "enlist", "Join the campaign", str(campaign.id), emphasis=Emphasis.PRIMARY)


@campaign_group.command(description="Start a campaign in this server. You are its GM, and may play too")
@app_commands.describe(name="What to call it", game="What it plays", options="For all its games, such as: as-printed")
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(options=new_options)
async def new(interaction: Interaction, name: str, game: str, options: str = "") -> None:
    await acknowledge(interaction)
    campaign = await campaign_service(interaction).create(name, game, split_options([options]))
    await announce(interaction, "campaign_founded", campaign, TITLES[game], controls=[_join_button(campaign)])


@campaign_group.command(description="Join a campaign at any time, or enter a roster in it")
@app_commands.describe(campaign=WHICH, roster="One of yours. Only this campaign's games will change it")
@app_commands.autocomplete(campaign=any_campaign, roster=own_roster)
async def join(interaction: Interaction, campaign: str = "", roster: str = "") -> None:
    await _join(interaction, await campaign_service(interaction).find(campaign), roster)


@on_tap("enlist")
async def _join_tapped(interaction: Interaction, control: Control) -> None:
    await _join(interaction, await campaign_service(interaction).get(int(control.payload)), "")


async def _join(interaction: Interaction, campaign: Campaign, roster: str) -> None:
    await acknowledge(interaction)
    if roster:
        await enter_roster(interaction, await roster_service(interaction).find(roster, campaign.game), campaign)
        return
    if interaction.user.id in campaign.players:
        raise AlreadyInCampaign(campaign.name)
    await campaign_service(interaction).join(campaign)
    wants_roster = game_for(campaign.game).rosters is not None
    await announce(interaction, "campaign_joined", campaign, interaction.user.id, None, False, wants_roster)


@campaign_group.command(description="Drop out. Your results and rosters stay, and you can come back")
@app_commands.describe(campaign=WHICH, player="For the GM: somebody else who has gone")
@app_commands.autocomplete(campaign=any_campaign)
async def leave(interaction: Interaction, campaign: str = "", player: discord.User | None = None) -> None:
    await acknowledge(interaction)
    service, user_id = campaign_service(interaction), (player or interaction.user).id
    found = await service.find(campaign)
    await service.drop(found, user_id)
    await announce(interaction, "campaign_left", found, user_id)


@quietly
async def _its_options(interaction: Interaction, typed: str) -> Choices:
    service = campaign_service(interaction)
    campaign = await service.find(interaction.namespace.campaign or "")
    content = await service.content(campaign.game, campaign.id)
    return choices([(text, text) for text in option_suggestions(game_for(campaign.game), typed, content)])


@campaign_group.command(description="See a campaign's options and scoring, or as its GM change them")
@app_commands.describe(
    campaign=WHICH,
    change="For games opened from now on, such as: as-printed=on",
    name="A new name",
    win="Campaign points for a win",
    draw="Campaign points for a draw",
    loss="Campaign points for a loss",
    sitting_hours="Hours after a game until the bot makes its sittings' routine choices. 0 for never",
)
@app_commands.autocomplete(campaign=any_campaign, change=_its_options)
async def options(
    interaction: Interaction,
    campaign: str = "",
    change: str = "",
    name: str = "",
    win: Points | None = None,
    draw: Points | None = None,
    loss: Points | None = None,
    sitting_hours: app_commands.Range[int, 0, 2000] | None = None,
) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found = await service.find(campaign)
    terms = {"win": win, "draw": draw, "loss": loss, "sitting_hours": sitting_hours}
    points = {key: value for key, value in terms.items() if value is not None}
    if amended := bool(change or name or points):
        found = await service.amend(found, name, split_options([change]), points)
    chosen = {typed_option(field): shown_option(value) for field, value in found.terms.options.items()}
    await reply(interaction, wording().say("campaign_terms", found, chosen), private=not amended)


@campaign_group.command(description="Add a GM to a campaign, or remove one")
@app_commands.describe(person="Who", remove="Stop them being a GM", campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def gm(interaction: Interaction, person: discord.User, remove: bool = False, campaign: str = "") -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    await announce(
        interaction, "campaign_gms", await service.appoint(await service.find(campaign), person.id, gm=not remove)
    )


@campaign_group.command(description="Delete a campaign. Players keep their rosters")
@app_commands.describe(campaign="Which campaign")
@app_commands.autocomplete(campaign=any_campaign)
async def delete(interaction: Interaction, campaign: str) -> None:
    await _delete(interaction, await campaign_service(interaction).find(campaign), None)


@on_tap("dissolve")
async def _delete_confirmed(interaction: Interaction, control: Control) -> None:
    await _delete(interaction, await campaign_service(interaction).get(int(control.payload)), control)


async def _delete(interaction: Interaction, campaign: Campaign, tapped: Control | None) -> None:
    await acknowledge(interaction)
    await campaign_service(interaction).delete(campaign, tapped)
    await announce(interaction, "campaign_deleted", campaign)
