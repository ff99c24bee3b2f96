"""What is wrong with a file of content or tables."""

from rules.core.model.refusals import Refusal


class BadContent(Refusal):
    source: str
    entry: str
    field: str
    problem: str
