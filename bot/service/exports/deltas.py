"""Snapshots as differences. A long game's would not fit a file whole.

A difference is `[value]` to replace, `[]` to remove, or an object holding the differences of the keys that changed.
"""

import json
from typing import Any

from rules.core.model.formats import Document
from rules.core.scenarios.progress import ScenarioUpgrader


def difference(old: object, new: object) -> object:
    if not (isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new)):
        return [new]
    # Compared as text, since `==` would miss a change of order.
    differing = [key for key, value in new.items() if key not in old or json.dumps(old[key]) != json.dumps(value)]
    changed = {key: difference(old.get(key), new[key]) for key in differing}
    return changed | {key: [] for key in old if key not in new}


def patched(old: object, change: object) -> Any:  # noqa: ANN401
    """A new value that shares whatever did not change."""
    if isinstance(change, list) and len(change) == 1:
        return change[0]
    if not (isinstance(old, dict) and isinstance(change, dict)):
        raise ValueError("a snapshot does not follow from the one before")
    changed = {key: patched(old.get(key), part) for key, part in change.items() if part != []}
    return {key: value for key, value in (old | changed).items() if change.get(key) != []}


def growth(old: object, change: object) -> int:
    """About how many bytes a sound difference adds, found without writing out what it leaves alone."""
    if isinstance(old, dict) and isinstance(change, dict):
        return sum(growth(old.get(key), part) for key, part in change.items())
    return len(json.dumps(change, separators=(",", ":"))) - len(json.dumps([old], separators=(",", ":")))


def folded(snapshot: bytes, upgrader: ScenarioUpgrader) -> Document:
    """A suspended step keeps a second, almost equal, state. It is written as a difference from the first."""
    document = upgrader.upgraded(json.loads(snapshot))
    return document | {"before": document["before"] and difference(document["state"], document["before"])}


def unfolded(document: Document, upgrader: ScenarioUpgrader) -> bytes:
    before = None if document["before"] is None else patched(document["state"], document["before"])
    return json.dumps(upgrader.upgraded(document | {"before": before}), separators=(",", ":")).encode()


def _keeps_order(old: Document, new: Document) -> bool:
    """Rules take pieces in the order that they are stored, so a patch must give that order back."""
    return list(new) == [*(key for key in old if key in new), *(key for key in new if key not in old)]
