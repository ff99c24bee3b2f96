"""What a table is told about its campaign, and why something cannot be done in one."""

from renderers.markdown import Markdown
from rules.core.model.refusals import Refusal
from rules.core.state.events import Event


class PlayedForCampaign(Event, tag="service.played_for_campaign"):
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


class AlreadyInCampaign(Refusal):
    name: str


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


class NoSuchResult(Refusal):
    games: int


class NoJournalEntry(Refusal):
    pass


class PackInUse(Refusal):
    pack: str
    roster: str
    entry: str


class NoPackYet(Refusal):
    pass


class PackNeedsName(Refusal):
    pass


class PacksChangedMeanwhile(Refusal):
    pass


class PackFailedTrial(Refusal):
    suspects: tuple[str, ...]
    problem: Markdown
