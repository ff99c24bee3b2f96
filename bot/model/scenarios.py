"""A saved scenario, as it is listed."""

from typing import NamedTuple


class ScenarioListing(NamedTuple):
    id: int
    name: str
    game: str
