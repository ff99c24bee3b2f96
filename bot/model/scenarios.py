"""A saved scenario, as it is listed."""

from typing import NamedTuple


class Shelved(NamedTuple):
    id: int
    name: str
    game: str
