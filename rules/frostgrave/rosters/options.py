"""The options that last between games. A campaign sets them once, for its battles and its sittings alike."""

from pydantic import Field

from rules.frostgrave.rosters.books import SupplementOptions


class CampaignOptions(SupplementOptions):
    black_market: bool = False
    captains: bool = False
    special_hires: bool = False
    real_table: bool = False
    starting_level: int = Field(default=0, ge=0, le=40)
    mutations_at_start: int = Field(default=0, ge=0, le=10)
    mutation_every: int = Field(default=0, ge=0, le=10_000)
