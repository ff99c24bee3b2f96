"""What a table is told about its campaign, and why something cannot be done in one."""

from rules.core.events import Event
from rules.core.refusals import Refusal


class PlayedForCampaign(Event):
    name: str


class CampaignNeedsServer(Refusal):
    pass


class NoCampaignYet(Refusal):
    pass


class WhichCampaign(Refusal):
    names: tuple[str, ...]


class CampaignGone(Refusal):
    pass


class CampaignNeedsName(Refusal):
    pass


class CampaignNameTaken(Refusal):
    name: str


class CampaignOfAnotherGame(Refusal):
    name: str
    title: str


class NotCampaignGm(Refusal):
    name: str


class NotInCampaign(Refusal):
    name: str
    user_id: int


class LastCampaignGm(Refusal):
    pass


class TooFewToPair(Refusal):
    pass


class RoundUnfinished(Refusal):
    round: int
    tables: int


class EmptyCorrection(Refusal):
    pass


class PurseOverdrawn(Refusal):
    name: str
    currency: str
    balance: int


class RepeatedPlayer(Refusal):
    pass


class NoJournalEntry(Refusal):
    pass


class PackInUse(Refusal):
    pack: str
    roster: str
    entry: str


class NoPackYet(Refusal):
    pass


class PackFailedTrial(Refusal):
    """`entry` is the one that was being tried, if it is known."""

    entry: str
    problem: str
