"""Differences between JSON documents, which are how a game file holds its snapshots.

A difference is `[value]` to replace, `[]` to remove, or an object holding the differences of the keys that changed.
"""

from typing import Any

from pydantic_core import to_json

from rules.core.model.formats import Document
from rules.core.scenarios.progress import ScenarioUpgrader


def difference(old: object, new: object) -> object:
    if not (isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new)):
        return [new]
    changes: Document = {}
    for key, value in new.items():
        if key not in old:
            changes[key] = [value]
        elif (was := old[key]) is not value and (change := difference(was, value)) != {} and not _same(was, change):
            changes[key] = change
    return changes | {key: [] for key in old if key not in new}


def _same(old: object, change: object) -> bool:
    """Whether a change replaces a value with itself. They are compared as text, since `==` ignores order."""
    return isinstance(change, list) and to_json([old]) == to_json(change)


def patched(old: object, change: object) -> Any:  # noqa: ANN401
    """The value that a difference makes of an old one, with which it shares whatever did not change."""
    if isinstance(change, list) and len(change) == 1:
        return change[0]
    if not (isinstance(old, dict) and isinstance(change, dict)):
        raise ValueError("a snapshot does not follow from the one before")
    new = dict(old)
    for key, part in change.items():
        if part == []:
            new.pop(key, None)
        else:
            new[key] = patched(old.get(key), part)
    return new


def growth(old: object, change: object) -> int:
    """About how many bytes a sound difference adds, found without writing out what it leaves alone."""
    if isinstance(old, dict) and isinstance(change, dict):
        return sum(growth(old.get(key), part) for key, part in change.items())
    return len(to_json(change)) - len(to_json([old]))


def folded(snapshot: Document, upgrader: ScenarioUpgrader) -> Document:
    """A snapshot with the state before its open question written as a difference from its almost equal state."""
    document = upgrader.upgraded(snapshot)
    return document | {"before": document["before"] and difference(document["state"], document["before"])}


def unfolded(document: Document, upgrader: ScenarioUpgrader) -> Document:
    """The reverse of `folded`."""
    before = None if document["before"] is None else patched(document["state"], document["before"])
    return upgrader.upgraded(document | {"before": before})


def _keeps_order(old: Document, new: Document) -> bool:
    """Whether a patch would give the keys in the new order. Rules take pieces in the order that they are stored."""
    return list(new) == list(old) or list(new) == [
        *(key for key in old if key in new),
        *(key for key in new if key not in old),
    ]
