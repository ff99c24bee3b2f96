"""The `/roster` group, and what its commands share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from discord import app_commands

from bot.model.rosters import StoredRoster
from bot.registry import RULED_TITLES
from bot.service.games.game_service import GameService
from bot.service.rosters.game_results import apply_outcome
from bot.service.rosters.showing import roster_post, with_notes
from cogs.autocomplete import Choices, quietly
from cogs.game_sessions import show
from cogs.own_rosters import member_choices, roster_service
from cogs.replies import Interaction
from renderers.pictures.picture import Picture
from renderers.text import wording
from rules.core.rosters.roster import RosterNote

if TYPE_CHECKING:
    from bot.client import Veilpost

WHICH = "Which roster. Left out, the one that you last used"
ROSTER_GAMES = [app_commands.Choice(name=title, value=game_id) for game_id, title in RULED_TITLES.items()]

roster_group = app_commands.Group(name="roster", description="Your squads, warbands, crews and armies")


async def show_roster(
    interaction: Interaction, stored: StoredRoster, news: str = "", *returned: Picture, notes: Sequence[RosterNote] = ()
) -> None:
    """Shows a roster in private.

    `news` names the macro that says what has just happened to it, and `returned` holds what that replaced.
    """
    post = await roster_post(roster_service(interaction), stored, heading=news and wording().say(news))
    await show(interaction, with_notes(replace(post, pictures=[*post.pictures, *returned]), stored.game, notes))


@quietly
async def own_member(interaction: Interaction, typed: str) -> Choices:
    rosters = roster_service(interaction)
    return member_choices(await rosters.open(await rosters.find(interaction.namespace.roster or "")), typed)


async def setup(bot: "Veilpost") -> None:
    bot.tree.add_command(roster_group)
    bot.service(GameService).listeners.append(apply_outcome)
