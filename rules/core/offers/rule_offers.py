"""Actions that rules offer, such as drinking from a scenario's well."""

from typing import Annotated, Literal

from rules.core.content.script import NOTHING, ConditionScript, Holds, Script, Sort
from rules.core.model.base import Frozen


class OfferTerms(Frozen):
    verb: str
    by: ConditionScript = NOTHING
    of: Annotated[Script, Holds(Sort.SELECTION)] = NOTHING
    within: float = 0
    once: Literal["each", "player", "piece", "game"] | None = None
    per: Literal["game", "round"] = "game"
