"""`/roster show`, `list` and `ledger`."""

import discord
from discord import app_commands

from bot.model.rosters import Build
from bot.registry import TITLES
from bot.service.common.confirming import confirm
from bot.service.common.controls import Control, Emphasis
from bot.service.rosters import sittings
from bot.service.rosters.showing import roster_lines, roster_post
from bot.service.rosters.statements import roster_statement
from cogs.autocomplete import Choices, quietly
from cogs.controls import buttons, on_tap
from cogs.game_sessions import acknowledge, person_of
from cogs.listings import Listing, Pager, named
from cogs.own_rosters import own_roster, roster_service, visible_rosters
from cogs.replies import Interaction, reply, think
from cogs.roster.editing import show_sitting
from cogs.roster.group import WHICH, own_member, roster_group
from renderers.text import wording


@quietly
async def _seen_roster(interaction: Interaction, typed: str) -> Choices:
    return named(
        typed, [stored.name for stored in await visible_rosters(interaction, interaction.namespace.player).all()]
    )


@roster_group.command(description="See a roster's cards, and whether it is legal")
@app_commands.describe(
    roster=WHICH,
    figure="One figure's full card",
    player="Somebody else's, if it is in a campaign",
    public="Show the channel",
)
@app_commands.autocomplete(roster=_seen_roster, figure=own_member)
async def show(
    interaction: Interaction,
    roster: str = "",
    figure: str = "",
    player: discord.User | None = None,
    public: bool = False,
) -> None:
    stored = await visible_rosters(interaction, player).find(roster)
    await think(interaction, private=not public)
    post = await roster_post(roster_service(interaction), stored, member=figure, buttons=not public)
    await reply(interaction, post.text, private=not public, pictures=post.pictures, view=buttons(post.rows))


async def _list(interaction: Interaction, _: str) -> Listing:
    rosters, words = roster_service(interaction), wording()
    lines, builds = await roster_lines(rosters), await rosters.builds()
    lines += [words.say("roster_being_built", build.name, TITLES[build.game]) for build in builds]
    rows = [
        [control for build in builds[at : at + 2] for control in _ways_on(build)] for at in range(0, len(builds), 2)
    ]
    return Listing(words.say("roster_list", bool(lines)), lines, rows)


def _ways_on(build: Build) -> list[Control]:
    name, key = build.name or TITLES[build.game], str(build.record_id)
    return [
        Control(0, "building", f"Carry on building: {name}", key, emphasis=Emphasis.PRIMARY),
        Control(0, "scrap", f"Scrap it: {name}", key, emphasis=Emphasis.DANGER),
    ]


_rosters = Pager("rosters", _list)


@roster_group.command(name="list", description="List your rosters in this server")
async def list_rosters(interaction: Interaction) -> None:
    await _rosters.show(interaction)


@on_tap("building")
async def _carry_on(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    build = await sittings.find_build(rosters, control.payload)
    await show_sitting(interaction, await sittings.own_sitting(rosters, person_of(interaction.user), build.record_id))


@on_tap("scrap")
async def _scrap(interaction: Interaction, control: Control) -> None:
    await acknowledge(interaction)
    rosters = roster_service(interaction)
    build = await sittings.find_build(rosters, control.payload)
    question = wording().say("scrap_question", build.name or TITLES[build.game])
    confirm(control, question, Control(0, "scrap", "Yes: scrap it", str(build.record_id)), build.record_id)
    await sittings.abandon_build(rosters, person_of(interaction.user), build)
    await _rosters.show(interaction)


async def _ledger(interaction: Interaction, roster_id: str) -> Listing:
    stored, words = await roster_service(interaction).get(int(roster_id)), wording()
    statement = await roster_statement(interaction.client, stored)
    lines = [words.say("ledger_line", posting) for posting in reversed(statement.postings)]
    return Listing(words.say("ledger_heading", stored.name, statement.totals, bool(lines), statement.unfinished), lines)


_accounts = Pager("accounts", _ledger)


@roster_group.command(name="ledger", description="Everything that a roster has gained and spent")
@app_commands.describe(roster=WHICH)
@app_commands.autocomplete(roster=own_roster)
async def show_ledger(interaction: Interaction, roster: str = "") -> None:
    await _accounts.show(interaction, (await roster_service(interaction).find(roster)).id)
