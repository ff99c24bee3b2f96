"""A reward as it is typed, such as `50 gold`."""

import re
from typing import NamedTuple

from rules.core.scenarios.notices import UnreadableReward

NOTE = "(note)"
"""Ends a reward that is only to be announced."""

_PRIZE = re.compile(r"\+?([0-9]{1,5}) ?([^\W\d_][\w ]{0,31}?) ?(\(note\))?", re.IGNORECASE)


class Prize(NamedTuple):
    amount: int
    currency: str
    note: bool


def read_prize(text: str) -> Prize:
    found = _PRIZE.fullmatch(" ".join(text.replace(",", "").split()))
    if found is None:
        raise UnreadableReward(text[:60])
    return Prize(int(found[1]), found[2].lower(), bool(found[3]))
