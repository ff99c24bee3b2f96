"""Numbers as people type them when they change one: `5`, `+2`, `-1`, `=-1` or `7/10`."""

import re
import unicodedata
from typing import NamedTuple

from rules.core.model.base import Number, whole
from rules.core.model.ranges import ValueRange
from rules.core.model.refusals import Refusal

_AMOUNT = re.compile(r"(?P<exact>=)?(?P<number>(?P<sign>[-+])?[0-9]{1,9}(?:\.[0-9]{1,2})?)(?:/(?P<most>[0-9]{1,9}))?")
_MINUSES = str.maketrans("−–—", "---", " ")


class UnreadableAmount(Refusal):
    text: str


class Amount(NamedTuple):
    """A signed number adjusts what is there. `most` is the full value of something that runs down."""

    number: Number
    relative: bool = False
    most: int | None = None

    def applied_to(self, name: str, current: Number, allowed: ValueRange) -> Number:
        result = whole(round(current + self.number, 2)) if self.relative else self.number
        allowed.check(name, result, current)
        return result


def read_amount(text: str) -> Amount:
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).translate(_MINUSES))
    if found is None:
        raise UnreadableAmount(text[:40])
    relative = bool(found["sign"]) and not found["exact"]
    return Amount(whole(float(found["number"])), relative, int(found["most"]) if found["most"] else None)
