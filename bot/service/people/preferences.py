"""Showing and changing a person's pings, hours and absences. They hold in all of that person's games."""

from bot.model.game_record import Lapse
from bot.model.people import Preferences
from bot.service.common.services import Services
from bot.service.pacing.quiet_hours import DAY, ZoneNeeded, read_quiet_hours
from bot.service.pacing.zones.clocks import is_fixed, wall_clock, zone_name
from bot.store.people import changing_preferences, load_preferences
from renderers.markdown import Markdown
from renderers.text import wording


class PreferenceService:
    def __init__(self, services: Services, user_id: int) -> None:
        self._services = services
        self._user_id = user_id

    async def summary(self) -> Markdown:
        own, now = await load_preferences(self._services.database, self._user_id), self._services.now()
        zone = own.zone and {
            "name": zone_name(own.zone),
            "time": wall_clock(own.zone, now),
            "fixed": is_fixed(own.zone),
        }
        return wording().say("own_settings", own, zone, now)

    async def set_pings(self, *, remind_hours: int | None, silent: bool | None, direct_messages: bool | None) -> None:
        """Changes the settings that are not None."""
        if (remind_hours, silent, direct_messages) != (None, None, None):
            async with changing_preferences(self._services.database, self._user_id) as own:
                own.remind_hours = own.remind_hours if remind_hours is None else remind_hours
                own.silent = own.silent if silent is None else silent
                own.direct_messages = own.direct_messages if direct_messages is None else direct_messages

    async def set_hours(self, zone: str | None, quiet: str) -> None:
        """Changes the time zone and the quiet hours, whichever is given. `quiet` is as it was typed."""
        if zone or quiet:
            async with changing_preferences(self._services.database, self._user_id) as own:
                own.zone = zone or own.zone
                own.quiet = read_quiet_hours(quiet) if quiet else own.quiet
                if own.quiet and not own.zone:
                    raise ZoneNeeded

    async def set_away(self, days: int, meanwhile: Lapse) -> Preferences:
        """Begins an absence or, with no days, ends one."""
        now = self._services.now()
        async with changing_preferences(self._services.database, self._user_id) as own:
            # Coming back from no absence must not restart anybody's deadline.
            own.away_until = now + days * DAY if days else min(own.away_until, now)
            own.away_since, own.while_away = now, meanwhile
        return own
