"""Whose rosters, scenarios and roll tables are meant."""

from typing import NamedTuple


class Owner(NamedTuple):
    """A person in one server or, with no `guild_id`, in direct messages."""

    user_id: int
    guild_id: int | None
