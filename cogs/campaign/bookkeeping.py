"""`/campaign pair`, `record`, `strike`, `correct`, `settle` and `journal`. Each change is announced."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.model.campaigns import Campaign
from bot.registry import game_for, wording_for
from bot.service.campaigns import bookkeeping, overdue_sittings
from bot.service.common.controls import Control, Emphasis
from cogs.autocomplete import Choices, quietly
from cogs.campaign.group import WHICH, announce, any_campaign, campaign_group, campaign_service
from cogs.campaign.pages import JOURNAL, PAIRINGS
from cogs.controls import buttons, on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.game_sessions import acknowledge
from cogs.listings import named
from cogs.replies import Interaction, reply
from cogs.safety_copies import returning_typed_text
from data.text import tidy
from renderers.text import wording

_SETTLED_TO_A_MESSAGE = 4


@campaign_group.command(description="GM: pair the next round by the standings, avoiding rematches")
@app_commands.describe(size="Players to a table", anyway="Go on although some games are unplayed", campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def pair(
    interaction: Interaction,
    size: app_commands.Range[int, 2, 8] | None = None,
    anyway: bool = False,
    campaign: str = "",
) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found = await service.find(campaign)
    await service.pair(found, size, anyway=anyway)
    post = await PAIRINGS.post(interaction, found.id)
    await reply(interaction, post.text, private=False, view=buttons(post.rows), ping=found.players)


@campaign_group.command(description="GM: enter the result of a game played at a real table")
@app_commands.describe(
    winner="Who won",
    second="Another who played",
    third="Another who played",
    fourth="Another who played",
    drawn="Nobody won",
    campaign=WHICH,
)
@app_commands.autocomplete(campaign=any_campaign)
async def record(
    interaction: Interaction,
    winner: discord.User,
    second: discord.User | None = None,
    third: discord.User | None = None,
    fourth: discord.User | None = None,
    drawn: bool = False,
    campaign: str = "",
) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found, players = await service.find(campaign), [each.id for each in (winner, second, third, fourth) if each]
    result = await bookkeeping.record(service, found, players, drawn=drawn)
    game = game_for(found.game)
    advances = game.workshop is not None and game.rosters is not None and bool(game.rosters.purses)
    afterwards = wording_for(found.game).say("after_real_game", found.terms.options) if advances else ""
    way = [Control(0, "recorded", "After the game", str(found.id), emphasis=Emphasis.PRIMARY)] if advances else []
    await announce(interaction, "result_recorded", found, result, afterwards, controls=way)


@campaign_group.command(description="GM: take a result out of the standings. Rosters keep what it did to them")
@app_commands.describe(result="Its number in /campaign history", campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def strike(interaction: Interaction, result: int, campaign: str = "") -> None:
    await _strike(interaction, await campaign_service(interaction).find(campaign), result, None)


@on_tap("strike")
async def _strike_confirmed(interaction: Interaction, control: Control) -> None:
    campaign_id, number = map(int, control.payload.split())
    await _strike(interaction, await campaign_service(interaction).get(campaign_id), number, control)


async def _strike(interaction: Interaction, campaign: Campaign, number: int, tapped: Control | None) -> None:
    await acknowledge(interaction)
    struck = await bookkeeping.strike(campaign_service(interaction), campaign, number, tapped)
    await announce(interaction, "result_struck", campaign, struck)


@quietly
async def _their_rosters(interaction: Interaction, typed: str) -> Choices:
    given, service = interaction.namespace, campaign_service(interaction)
    campaign, user_id = await service.find(given.campaign or ""), given.player.id if given.player else 0
    return named(typed, await bookkeeping.roster_names(service, campaign, user_id))


@quietly
async def _their_currencies(interaction: Interaction, typed: str) -> Choices:
    given, service = interaction.namespace, campaign_service(interaction)
    campaign, user_id = await service.find(given.campaign or ""), given.player.id if given.player else 0
    return named(typed, await bookkeeping.currencies_of(service, campaign, user_id, given.roster or ""))


@campaign_group.command(description="GM: give or take points, or a roster's gold and the like, with a reason")
@app_commands.describe(
    player="Whose",
    amount="Such as 3 or -50",
    reason="Why, for the ledger",
    currency="Left out, campaign points",
    roster="If they have more than one",
    campaign=WHICH,
)
@app_commands.autocomplete(currency=_their_currencies, roster=_their_rosters, campaign=any_campaign)
async def correct(
    interaction: Interaction,
    player: discord.User,
    amount: app_commands.Range[int, -100_000, 100_000],
    reason: app_commands.Range[str, 1, 200],
    currency: str = "",
    roster: str = "",
    campaign: str = "",
) -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found = await service.find(campaign)
    line = await bookkeeping.correct(
        service, found, player.id, currency=currency, amount=amount, reason=reason, roster=roster
    )
    await announce(interaction, "ledger_corrected", found, line)


@campaign_group.command(description="GM: make the routine choices in the sittings that players have left")
@app_commands.describe(player="Whose. Left out, everybody's", campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def settle(interaction: Interaction, player: discord.User | None = None, campaign: str = "") -> None:
    service = campaign_service(interaction)
    found = await service.find(campaign)
    service.require_gm(found)
    await acknowledge(interaction)
    settled = await overdue_sittings.settle_for(service, found, player.id if player else None)
    for start in range(0, max(len(settled), 1), _SETTLED_TO_A_MESSAGE):
        some = settled[start : start + _SETTLED_TO_A_MESSAGE]
        played = [each for each in some if each.sitting]
        await announce(
            interaction,
            "sittings_settled",
            [each.line for each in some],
            bool(played),
            controls=[Control(0, "recap", each.stored.name, str(each.sitting)) for each in played],
            ping=[each.stored.owner.user_id for each in played],
        )


@campaign_group.command(description="Read a campaign's journal, or write in it")
@app_commands.describe(write="A new entry", erase="The number of an entry of yours to remove", campaign=WHICH)
@app_commands.autocomplete(campaign=any_campaign)
async def journal(interaction: Interaction, write: str = "", erase: int | None = None, campaign: str = "") -> None:
    await acknowledge(interaction)
    service = campaign_service(interaction)
    found = await service.find(campaign)
    if erase is not None:
        await reply(
            interaction, wording().say("journal_erased", await bookkeeping.erase_journal(service, found, erase))
        )
    if write or erase is None:
        await _write(interaction, found, write)


@on_tap("chronicle")
async def _ask(interaction: Interaction, control: Control) -> None:
    service = campaign_service(interaction)
    campaign = await service.get(int(control.payload))
    service.require_member(campaign)
    hint = f"Up to {bookkeeping.MAX_JOURNAL_TEXT:,} characters"
    await open_form(interaction, replace(control, label=campaign.name), Field("Entry", hint=hint, long=True))


@on_submit("chronicle")
async def _submitted(interaction: Interaction, control: Control, text: str) -> None:
    await acknowledge(interaction)
    await _write(interaction, await campaign_service(interaction).get(int(control.payload)), text)


async def _write(interaction: Interaction, campaign: Campaign, typed: str) -> None:
    """Writes in the journal or, with nothing to write, shows it."""
    if not (text := tidy(typed).strip()):
        await JOURNAL.show(interaction, campaign.id)
        return
    async with returning_typed_text(interaction, text):
        await bookkeeping.write_journal(campaign_service(interaction), campaign, text)
        await announce(interaction, "journal_written", campaign, interaction.user.id, text)
