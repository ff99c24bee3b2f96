"""A person's preferences, which hold across all their games."""

from pydantic import Field

from bot.model.game_record import Lapse
from rules.core.model.base import Frozen, Model
from rules.core.model.formats import Format

PREFERENCES_FORMAT = Format("person's settings")


class QuietHours(Frozen):
    """A person's quiet hours, in minutes after local midnight. They run overnight when `end` is the earlier."""

    start: int
    end: int


class Preferences(Model):
    format: int = PREFERENCES_FORMAT.current
    quick_game: str | None = None
    """The game of their last quick roll."""
    rosters: dict[str, int] = Field(default_factory=dict)
    """The roster that they last used, by game."""
    zone: str | None = None
    quiet: QuietHours | None = None
    remind_hours: int = 24
    """0 is never."""
    silent: bool = False
    """Pings make no sound at any hour."""
    direct_messages: bool = False
    away_since: float = 0
    away_until: float = 0
    while_away: Lapse = Lapse.REMIND
    """With `REMIND`, their games wait for them."""
