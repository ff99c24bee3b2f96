"""`/me turns`, `pings`, `hours` and `away`. The settings follow a person to every game."""

from discord import app_commands

from bot.service.agenda import agenda
from bot.service.hours import DAY, ZoneNeeded, read_quiet_hours, read_zone, wall_clock, zones_like
from bot.store.people import changing_preferences, load_preferences
from bot.store.rosters import Owner
from bot.store.table import Lapse
from cogs.labels import choices
from cogs.me import me_group
from cogs.outgoing import MAX_MESSAGE
from cogs.replies import Interaction, reply, think
from cogs.seating import show_all
from renderers.actions import DETAIL
from renderers.text import wording

MOST_DAYS_AWAY = 60
MOST_HOURS_BETWEEN_REMINDERS = 14 * 24

_WELL_KNOWN_ZONES = (
    *("America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo", "UTC"),
    *("Europe/London", "Europe/Berlin", "Europe/Athens", "Asia/Kolkata", "Asia/Tokyo", "Australia/Sydney"),
)
_MEANWHILE = {"Wait for me": Lapse.REMIND, "Pass my turns": Lapse.PASS, "Play my turns for me": Lapse.AUTO}


@me_group.command(description="Which of your games are waiting for you")
async def turns(interaction: Interaction) -> None:
    await think(interaction, private=True)
    who = Owner(interaction.user.id, interaction.guild_id)
    now = interaction.client.clock().timestamp()
    await show_all(interaction, await agenda(interaction.client.database, who, MAX_MESSAGE, now))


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
    if (remind, silent, dm) != (None, None, None):
        async with changing_preferences(interaction.client.database, interaction.user.id) as own:
            own.remind_hours = own.remind_hours if remind is None else remind
            own.silent = own.silent if silent is None else silent
            own.direct_messages = own.direct_messages if dm is None else dm
    await _show_settings(interaction)


async def _complete_zone(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    now = interaction.client.clock().timestamp()
    zones = zones_like(typed) if typed.strip() else _WELL_KNOWN_ZONES
    return choices([(f"{zone}{DETAIL}{wall_clock(zone, now)}", zone) for zone in zones])


@me_group.command(description="Your time zone and quiet hours, when pings are silent and deadlines pause")
@app_commands.describe(zone="A city, such as London, or UTC+2", quiet="Such as 22-7 or 11pm to 6:30am, or off")
@app_commands.autocomplete(zone=_complete_zone)
async def hours(interaction: Interaction, zone: str = "", quiet: str = "") -> None:
    await think(interaction, private=True)
    if zone or quiet:
        async with changing_preferences(interaction.client.database, interaction.user.id) as own:
            own.zone = read_zone(zone) if zone else own.zone
            own.quiet = read_quiet_hours(quiet) if quiet else own.quiet
            if own.quiet and not own.zone:
                raise ZoneNeeded
    await _show_settings(interaction)


@me_group.command(description="Say that you will be away, or that you are back")
@app_commands.describe(days="For how long. 0 if you are back", meanwhile="Leave it out and your games wait")
@app_commands.choices(meanwhile=[app_commands.Choice(name=name, value=how.value) for name, how in _MEANWHILE.items()])
async def away(
    interaction: Interaction, days: app_commands.Range[int, 0, MOST_DAYS_AWAY], meanwhile: str = Lapse.REMIND.value
) -> None:
    await think(interaction, private=True)
    now = interaction.client.clock().timestamp()
    async with changing_preferences(interaction.client.database, interaction.user.id) as own:
        # Coming back from no absence must not restart anybody's deadline.
        own.away_until = now + days * DAY if days else min(own.away_until, now)
        own.away_since, own.while_away = now, Lapse(meanwhile)
    await reply(interaction, wording().say("away_set", own, bool(days)))


async def _show_settings(interaction: Interaction) -> None:
    own = await load_preferences(interaction.client.database, interaction.user.id)
    now = interaction.client.clock().timestamp()
    await reply(interaction, wording().say("own_settings", own, own.zone and wall_clock(own.zone, now), now))
