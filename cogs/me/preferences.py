"""`/me turns`, `pings`, `hours` and `away`. The settings follow a person to every game."""

import asyncio
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.model.game_record import Lapse
from bot.service.common.controls import Control
from bot.service.pacing.quiet_hours import read_quiet_hours, write_quiet_hours
from bot.service.pacing.zones.clocks import wall_clock
from bot.service.pacing.zones.gazetteer import Place
from bot.service.pacing.zones.reading import read_zone, suggest_zones
from bot.service.people.agenda import agenda
from bot.service.people.preferences import PreferenceService
from cogs.controls import buttons, on_tap
from cogs.game_sessions import show_all
from cogs.labels import choices
from cogs.me import me_group
from cogs.outgoing import MAX_MESSAGE, Outgoing
from cogs.owners import owner_here
from cogs.replies import Interaction, replace_tapped, reply, think
from renderers.actions import DETAIL
from renderers.text import wording

MOST_DAYS_AWAY = 60
MOST_HOURS_BETWEEN_REMINDERS = 14 * 24

_ZONES_IN_A_ROW = 2
_OTHER_ZONES = 4
_MEANWHILE = {"Wait for me": Lapse.REMIND, "Pass my turns": Lapse.PASS, "Play my turns for me": Lapse.AUTO}


def _preferences(interaction: Interaction) -> PreferenceService:
    return PreferenceService(interaction.client, interaction.user.id)


@me_group.command(description="Which of your games are waiting for you")
async def turns(interaction: Interaction) -> None:
    await think(interaction, private=True)
    await show_all(interaction, await agenda(interaction.client, owner_here(interaction), MAX_MESSAGE))


@me_group.command(description="See or change how you are told that it is your turn")
@app_commands.describe(
    remind="Hours between reminders. 0 for none",
    silent="Mention you without a notification, at any hour",
    dm="Also send you a direct message",
)
async def pings(
    interaction: Interaction,
    remind: app_commands.Range[int, 0, MOST_HOURS_BETWEEN_REMINDERS] | None = None,
    silent: bool | None = None,
    dm: bool | None = None,
) -> None:
    await think(interaction, private=True)
    await _preferences(interaction).set_pings(remind_hours=remind, silent=silent, direct_messages=dm)
    await _show_settings(interaction)


async def _complete_zone(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    now = interaction.client.now()
    listed = await asyncio.to_thread(lambda: [(_label(each, now), each.zone) for each in suggest_zones(typed, now)])
    return choices(listed)


@me_group.command(description="Your time zone and quiet hours, when pings are silent and deadlines pause")
@app_commands.describe(
    zone="A city or country, a zone such as EST, or UTC+2", quiet="Such as 22-7 or 11pm to 6:30am, or off"
)
@app_commands.autocomplete(zone=_complete_zone)
async def hours(interaction: Interaction, zone: str = "", quiet: str = "") -> None:
    await think(interaction, private=True)
    if not zone:
        await _preferences(interaction).set_hours(None, quiet)
        await _show_settings(interaction)
        return
    now = interaction.client.now()
    places, sure = await asyncio.to_thread(read_zone, zone, now)
    if not sure:
        # Read now, so that a mistake is refused before the question, and written short enough for a button's id.
        written = quiet and write_quiet_hours(read_quiet_hours(quiet))
        question = wording().say("which_zone", zone, [each.name for each in places], bool(quiet))
        await reply(interaction, question, view=_zone_buttons(places, written, now))
        return
    taken, others = places[0], places[1 : 1 + _OTHER_ZONES]
    await _preferences(interaction).set_hours(taken.zone, quiet)
    said = wording().say("zone_taken", zone, taken.name, bool(others), await _preferences(interaction).summary())
    await reply(interaction, said, view=_zone_buttons(others, "", now))


@on_tap("zone")
async def _choose_zone(interaction: Interaction, control: Control) -> None:
    await interaction.response.defer()
    zone, _, quiet = control.payload.partition(" ")
    await _preferences(interaction).set_hours(zone, quiet)
    await replace_tapped(interaction, Outgoing(await _preferences(interaction).summary(), view=buttons([])))


def _zone_buttons(places: Sequence[Place], quiet: str, now: float) -> discord.ui.View:
    controls = [Control(0, "zone", _label(each, now), f"{each.zone} {quiet}") for each in places]
    return buttons([controls[at : at + _ZONES_IN_A_ROW] for at in range(0, len(controls), _ZONES_IN_A_ROW)])


def _label(place: Place, now: float) -> str:
    return f"{place.name}{DETAIL}{wall_clock(place.zone, now)}"


@me_group.command(description="Say that you will be away, or that you are back")
@app_commands.describe(days="For how long. 0 if you are back", meanwhile="Leave it out and your games wait")
@app_commands.choices(meanwhile=[app_commands.Choice(name=name, value=how.value) for name, how in _MEANWHILE.items()])
async def away(
    interaction: Interaction, days: app_commands.Range[int, 0, MOST_DAYS_AWAY], meanwhile: str = Lapse.REMIND.value
) -> None:
    await think(interaction, private=True)
    own = await _preferences(interaction).set_away(days, Lapse(meanwhile))
    await reply(interaction, wording().say("away_set", own, bool(days)))


async def _show_settings(interaction: Interaction) -> None:
    await reply(interaction, await _preferences(interaction).summary())
