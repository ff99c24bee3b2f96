"""A sitting in the workshop."""

from typing import TypeAlias

from pydantic import Field

from rules.core.content.entries import Entry
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.model.refusals import Reason
from rules.core.rosters.roster import UNNAMED
from rules.core.state.game_state import GameState, LedgerLine
from rules.frostgrave.home.household import Household
from rules.frostgrave.rosters.catalogue import playable
from rules.frostgrave.rosters.options import CampaignOptions
from rules.frostgrave.rosters.warband import MOST_SOLDIERS, Member, Warband

SCHOOL, SPELLS, HIRING, RECORDING = "school", "spells", "hiring", "recording"
AFTERCARE, SUCCESSION, LEVELS, TREASURE = "aftercare", "succession", "levels", "treasure"
"""The phases of a sitting, each of which has its own buttons."""


class WorkshopState(GameState):
    options: CampaignOptions
    warband: Warband = Field(
        default_factory=lambda: Warband(name=UNNAMED, school="witch", wizard=Member(name=UNNAMED, profile="wizard"))
    )
    """A new one has a school only so as to be whole: while the phase is `SCHOOL`, none has been chosen."""
    ledger: list[LedgerLine] = Field(default_factory=list)
    wanted: list[str] = Field(default_factory=list)
    """The schools from which the next starting spell may come."""
    faults: list[Reason] = Field(default_factory=list)
    places: int = MOST_SOLDIERS
    mutations_due: int = 0
    buried: list[str] = Field(default_factory=list)
    """Those who have left the warband's `fallen` for good in this sitting."""
    automatic: bool = False
    """The automatic player is finishing it."""

    def given_names(self) -> list[str]:
        return [each.name for each in self.warband.members]


SittingView: TypeAlias = World[WorkshopState]
SittingPlay: TypeAlias = Context[WorkshopState]


def on_offer(view: SittingView, *kinds: str) -> list[Entry]:
    """What can be hired, bought or learnt from the books in use."""
    return playable(view.content, *kinds, options=view.state.options)


def household(view: SittingView, guest: Member | None = None) -> Household:
    state, criticals = view.state, view.state.options.casting_criticals
    return Household(state.warband, view.content, state.campaign, state.seats[0], guest, criticals=criticals)
