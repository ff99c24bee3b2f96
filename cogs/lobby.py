"""`/game new`, `join`, `leave`, `start` and `options`."""

from discord import app_commands

from bot.channels import require_can_post
from bot.registry import find_game_id
from bot.service.common.controls import Control
from bot.service.common.messages import in_rows
from bot.service.games.game_service import GameService
from bot.service.play import lobby
from bot.service.rosters import absentees, bringing
from cogs.autocomplete import quietly
from cogs.campaign.group import any_campaign, campaign_service
from cogs.controls import on_tap
from cogs.game_choices import GAME_CHOICES, new_options
from cogs.game_sessions import acknowledge, looking, person_of, playing, publish, tell_author
from cogs.groups import game_group
from cogs.labels import choices
from cogs.listings import named
from cogs.own_rosters import roster_service
from cogs.replies import Interaction, reply
from rules.core.game.options import option_suggestions, split_options, typed_option


@quietly
async def _game_options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async with looking(interaction) as session:
        return choices([(text, text) for text in option_suggestions(session.game, typed, session.referee.content)])


@game_group.command(description="Open a table in this channel. You are its GM, and may play too")
@app_commands.describe(
    game="What to play",
    options="Such as: tutorial, or as-printed, round-limit=10",
    campaign="Play it for a campaign, with its options, packs and rosters",
)
@app_commands.choices(game=GAME_CHOICES)
@app_commands.autocomplete(options=new_options, campaign=any_campaign)
async def new(interaction: Interaction, game: str, options: str = "", campaign: str = "") -> None:
    require_can_post(interaction.channel, interaction.app_permissions)
    await acknowledge(interaction)
    service = campaign_service(interaction)
    played_for = await service.find(campaign, find_game_id(game)) if campaign else None
    if played_for:
        service.require_member(played_for)
    person, game_service = person_of(interaction.user), interaction.client.service(GameService)
    async with game_service.creating(
        find_game_id(game), person, interaction.guild_id, interaction.channel_id
    ) as session:
        await lobby.open_game(session, person, split_options([options]), played_for)
    await publish(interaction, session)


@quietly
async def _rosters_to_bring(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    async with looking(interaction) as session:
        return named(typed, await bringing.choices_for(roster_service(interaction), session))


@game_group.command(description="Take a seat, or change the roster that you bring")
@app_commands.describe(
    roster="One of yours, a ready one, or random. Left out, I lend you one",
    friendly="Play a copy, so that the result leaves your roster as it is",
)
@app_commands.autocomplete(roster=_rosters_to_bring)
async def join(interaction: Interaction, roster: str = "", friendly: bool = False) -> None:
    await _sit(interaction, None, roster, friendly=friendly)


@on_tap("join")
async def _join(interaction: Interaction, control: Control) -> None:
    await _sit(interaction, control, control.payload)


async def _sit(interaction: Interaction, control: Control | None, roster: str, *, friendly: bool = False) -> None:
    async with playing(interaction, control, answer=False) as session:
        person = person_of(interaction.user)
        refusal = await bringing.join(interaction.client, session, person, roster, friendly=friendly)
        own = [] if refusal else await bringing.left_behind(roster_service(interaction), session)
    if refusal:
        await tell_author(interaction, session, session.named(session.words.refusal(refusal)))
        return
    offers = [Control(session.record.id, "join", f"Bring {stored.name}", stored.name) for stored in own]
    await tell_author(interaction, session, session.say("roster_left_behind") if own else "", in_rows(offers)[:1])


@game_group.command(description="Give up your seat. In play, the automatic player takes it over")
async def leave(interaction: Interaction) -> None:
    async with playing(interaction) as session:
        lobby.leave(session, session.seat)


@game_group.command(description="Begin, with the players who have joined")
async def start(interaction: Interaction) -> None:
    await _start(interaction, None)


@on_tap("start")
async def _start(interaction: Interaction, control: Control | None) -> None:
    async with playing(interaction, control) as session:
        await absentees.confirm_start(session, control, Control(session.record.id, "start", "Start with a bot"))
        await bringing.start(interaction.client, session)


@on_tap("pace")
@on_tap("opponent")
async def _set_option(interaction: Interaction, control: Control) -> None:
    async with playing(interaction, control) as session:
        await bringing.set_options(session, {control.kind: control.payload})
        session.prompt = True


@game_group.command(description="See this game's options, or as its GM change them before the start")
@app_commands.describe(change="Such as: as-printed=on, round-limit=10")
@app_commands.autocomplete(change=_game_options)
async def options(interaction: Interaction, change: str = "") -> None:
    if change:
        async with playing(interaction) as session:
            await bringing.set_options(session, split_options([change]))
        return
    async with looking(interaction) as session:
        rows = [(name, typed_option(name), lobby.shown_option(value)) for name, value in session.options]
        await reply(interaction, session.say("option_list", session.game.title, rows, list(session.game.presets)))
