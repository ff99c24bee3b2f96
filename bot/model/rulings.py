"""A GM's ruling, and where it applies."""

from typing import NamedTuple


class RulingScope(NamedTuple):
    """Where a ruling is made or looked for. `user_id` is whoever is asking."""

    guild_id: int | None
    user_id: int
    campaign_id: int | None = None


class Ruling(NamedTuple):
    id: int
    user_id: int
    campaign_id: int | None
    game: str
    title: str
    text: str
