"""The events and refusals about rosters."""

from renderers.markdown import Markdown
from rules.core.model.base import SeatId
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event


class RosterBrought(Event, tag="service.roster_brought"):
    """A seat has brought a roster. `kept` means that the result will change it."""

    seat: SeatId
    name: str
    kept: bool


class RosterTakenBack(Event, tag="service.roster_taken_back"):
    seat: SeatId
    name: str


class GameHasNoWorkshop(Refusal):
    title: str


class NoRosterYet(Refusal):
    pass


class NoRosterOnShow(Refusal):
    user_id: int


class NoSittingForYou(Refusal):
    pass


class NoRosterInCampaign(Refusal):
    campaign: str


class NotYourSitting(Refusal):
    pass


class TooManyBuilds(Refusal):
    most: int


class RosterNeedsGame(Refusal):
    pass


class RosterTooLongForForm(Refusal):
    name: str


class RosterGone(Refusal):
    pass


class RosterNameTaken(Refusal):
    name: str


class RosterNeedsName(Refusal):
    pass


class RosterInUse(Refusal):
    """A roster is held by a game or, with no channel, by a sitting."""

    name: str
    channel_id: int | None


class TeamRosterInPlay(Refusal):
    name: str


class TeamRosterStays(Refusal):
    name: str


class RosterNotInUse(Refusal):
    name: str


class RosterHasHistory(Refusal):
    name: str


class RosterChangedMeanwhile(Refusal):
    name: str


class RosterMovedOn(Refusal):
    name: str


class RosterUnplayable(Refusal):
    name: str
    problems: tuple[Markdown, ...]
    sitting_due: bool


class RosterElsewhere(Refusal):
    name: str
    campaign: str


class RosterLacksEntry(Refusal):
    """A roster names something that the content lacks, as when its pack has been left behind."""

    entry: str


class EditWouldLose(Refusal):
    notes: tuple[Markdown, ...]


class EditNeedsApproval(Refusal):
    name: str


class RosterOfAnotherGame(Refusal):
    title: str
    wanted: str


class NoFriendlyInCampaign(Refusal):
    pass


class MemberNameTaken(Refusal):
    name: str


class MemberNeedsName(Refusal):
    pass
