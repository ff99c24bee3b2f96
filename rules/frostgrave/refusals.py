"""Why something cannot be done in a battle."""

from rules.core.model.refusals import Refusal


class Unable(Refusal):
    """A figure cannot do something just now. The macro `unable_<why>` words it."""

    name: str
    why: str
    detail: str = ""


class UnfitTarget(Refusal):
    """A spell or item cannot work on this figure. `text` is the entry's own statement of what it affects."""

    name: str
    entry: str
    text: str


class BadSpot(Refusal):
    """A position will not do. The macro `spot_<why>` words it."""

    why: str
    distance: float = 0
