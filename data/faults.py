"""What is wrong with a file of content or tables."""

from rules.core.model.refusals import Refusal
from rules.core.model.text_keys import Text


class BadContent(Refusal):
    source: str
    entry: str
    field: str
    problem: Text
    kind: str = ""
    id: str = ""
    line: int = 0


class PackChangesNothing(Refusal):
    pass
