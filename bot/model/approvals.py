"""A request that waits for a campaign's GM to approve it."""

from dataclasses import dataclass
from enum import StrEnum

from rules.core.model.base import Frozen
from rules.core.model.formats import Format
from rules.core.offers.intent import Intent

DETAILS_FORMAT = Format("request for approval")


class RequestKind(StrEnum):
    ENTRY = "entry"
    """To enter a roster that has more than a new one could."""
    CLAIM = "claim"
    """To take an action in a sitting that rests on its player's word."""


class RequestDetails(Frozen):
    format: int = DETAILS_FORMAT.current
    asked: RequestKind
    name: str
    """The roster's."""
    lines: tuple[str, ...] = ()
    """What the GMs are shown, as Markdown."""
    digest: str = ""
    """Of an entry's roster, so that what is approved is what was shown."""
    intent: Intent | None = None


@dataclass
class Request:
    """Something that a member has asked a campaign's GMs to approve.

    An entry has a `roster_id`, and a claim the `record_id` of its sitting.
    """

    campaign_id: int
    user_id: int
    roster_id: int | None
    record_id: int | None
    details: RequestDetails
    at: float
    id: int = 0
