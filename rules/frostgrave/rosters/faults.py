"""The refusal for anything that is wrong with a warband, or with a choice about one."""

from rules.core.model.refusals import Refusal


class WarbandFault(Refusal):
    """Something is wrong with a warband, or with a choice about one. The macro `fault_<why>` words it."""

    why: str
    name: str = ""
    detail: str = ""
    found: int = 0
    limit: int = 0
