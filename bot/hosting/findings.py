"""What `veilpost doctor` reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    """If it is not ok, this says how to mend it."""
