"""`/roster create`: guided, random, ready or pasted."""

from typing import NamedTuple

from discord import app_commands

from bot.model.rosters import RosterDraft
from bot.registry import TITLES, find_game_id, game_for
from bot.service.campaigns import importing
from bot.service.common.controls import Control, Emphasis
from bot.service.common.messages import Post, in_rows
from bot.service.common.notices import StaleButton
from bot.service.rosters import files, sittings
from bot.service.rosters.roster_service import RANDOM, roster_name
from cogs.autocomplete import Choices, quietly
from cogs.campaign.group import any_campaign, campaign_service
from cogs.controls import on_tap
from cogs.forms import Field, on_submit, open_form
from cogs.game_sessions import acknowledge, person_of, show
from cogs.listings import named
from cogs.own_rosters import roster_service
from cogs.replies import Interaction
from cogs.roster.editing import FIELD, show_refused, show_sitting
from cogs.roster.files import show_imported
from cogs.roster.group import ROSTER_GAMES, roster_group, show_roster
from renderers.text import wording
from rules.core.model.names import MAX_NAME, find, matches
from rules.core.model.refusals import Refusal

_GUIDED, _PASTE = "guided", "paste"
_MOST_READY = 15


class RosterRequest(NamedTuple):
    """The roster that somebody has asked for, as a button or form carries it. `way` indexes `_ways`."""

    game: str
    campaign_id: int | None
    name: str
    way: int = 0

    def control(self, kind: str, label: str, emphasis: Emphasis = Emphasis.SECONDARY) -> Control:
        """A button that carries this request. A campaign implies its game, which leaves room for the longest name."""
        game = "" if self.campaign_id else self.game
        return Control(0, kind, label, f"{game}|{self.campaign_id or 0}|{self.way}|{self.name}", emphasis=emphasis)

    @classmethod
    async def of(cls, interaction: Interaction, control: Control) -> "RosterRequest":
        game, campaign_id, way, name = control.payload.split("|", 3)
        campaign = await campaign_service(interaction).get(int(campaign_id)) if int(campaign_id) else None
        return cls(campaign.game, campaign.id, name, int(way)) if campaign else cls(game, None, name, int(way))


async def _ways(interaction: Interaction, game_id: str, campaign_id: int | None) -> list[str]:
    """The ways to make a roster that need no form."""
    ready = await roster_service(interaction).ready_rosters(game_id, campaign_id)
    return [*([_GUIDED] if game_for(game_id).workshop else []), RANDOM, *(each.name for each in ready)]


@quietly
async def _any_way(interaction: Interaction, typed: str) -> Choices:
    return named(typed, [*await _ways(interaction, find_game_id(interaction.namespace.game or ""), None), _PASTE])


@roster_group.command(description="Make a roster: step by step, at random, ready-made or from text")
@app_commands.describe(
    game="The game that it is for",
    name="What to call it",
    start="guided, random, paste, or a ready roster's name",
    campaign="Build it for this campaign, with its content packs",
)
@app_commands.choices(game=ROSTER_GAMES)
@app_commands.autocomplete(start=_any_way, campaign=any_campaign)
async def create(interaction: Interaction, game: str, name: str = "", start: str = "", campaign: str = "") -> None:
    campaign_id = (await campaign_service(interaction).find(campaign, game)).id if campaign else None
    request = RosterRequest(game, campaign_id, name and roster_name(name))
    if matches(start, [_PASTE], lambda way: (way,)):
        await _ask(interaction, request)
        return
    await acknowledge(interaction)
    ways = await _ways(interaction, game, campaign_id)
    if start:
        await _make(interaction, request, find(start, ways, lambda way: (way,)))
    else:
        await show(interaction, _menu(request, ways))


def _menu(request: RosterRequest, ways: list[str]) -> Post:
    labels = {_GUIDED: "Build step by step", RANDOM: "Random"}
    controls = [
        request._replace(way=index).control(
            "create", labels.get(way, way), Emphasis.SECONDARY if index else Emphasis.PRIMARY
        )
        for index, way in enumerate(ways)
    ]
    first_ready = ways.index(RANDOM) + 1
    own_making = [*controls[:first_ready], request.control("paste", "Write or paste")]
    rows = [own_making, *in_rows(controls[first_ready:][:_MOST_READY])]
    return Post(wording().say("roster_ways", TITLES[request.game], len(ways) > first_ready), rows=rows)


@on_tap("create")
async def _chosen(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    request = await RosterRequest.of(interaction, control)
    ways = await _ways(interaction, request.game, request.campaign_id)
    if request.way >= len(ways):
        raise StaleButton
    await _make(interaction, request, ways[request.way])


async def _make(interaction: Interaction, request: RosterRequest, way: str) -> None:
    rosters = roster_service(interaction)
    if way == _GUIDED:
        session = await sittings.build(
            rosters, person_of(interaction.user), request.game, request.campaign_id, request.name
        )
        campaign = await campaign_service(interaction).get(request.campaign_id) if request.campaign_id else None
        resumed = not session.referee.steps
        await show_sitting(interaction, session, wording().say("build_begun", request.name, campaign, resumed))
        return
    roster = await rosters.ready_or_random(request.game, request.campaign_id, way)
    roster = roster.model_copy(update={"name": request.name or roster.name})
    await show_roster(interaction, await rosters.add(request.game, roster, request.campaign_id), "roster_saved")


@on_tap("paste")
async def _ask_again(interaction: Interaction, control: Control) -> None:
    await _ask(interaction, await RosterRequest.of(interaction, control))


async def _ask(interaction: Interaction, request: RosterRequest) -> None:
    """Opens the form for a new roster.

    It opens on a ready one, since changing lines is easier than guessing their shape.
    """
    text = await roster_service(interaction).text_to_paste(request.game, request.campaign_id)
    await open_form(
        interaction, request.control("paste", "Change this, or paste your own"), Field(FIELD, text, long=True)
    )


@on_submit("paste")
async def _pasted(interaction: Interaction, control: Control, text: str) -> None:
    await acknowledge(interaction)
    rosters, request = roster_service(interaction), await RosterRequest.of(interaction, control)
    service, unnamed = campaign_service(interaction), f"{interaction.user.display_name}'s roster"[:MAX_NAME]
    try:
        campaign = await service.get(request.campaign_id) if request.campaign_id else None
        imported = await importing.add(service, request.game, files.read_text(text), campaign, request.name, unnamed)
    except Refusal as refusal:
        await rosters.save_draft(request.game, None, RosterDraft(text))
        await show_refused(interaction, refusal, control)
    else:
        await rosters.save_draft(request.game, None, None)
        await show_imported(interaction, imported, text)
