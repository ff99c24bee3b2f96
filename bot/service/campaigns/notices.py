"""The events and refusals about campaigns."""

from renderers.markdown import Markdown
from rules.core.model.refusals import Refusal


class CampaignNeedsServer(Refusal):
    pass


class NoCampaignYet(Refusal):
    pass


class WhichCampaign(Refusal):
    names: tuple[str, ...]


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
