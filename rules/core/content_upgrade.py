"""Bringing content that an earlier release stored up to what the rules now read."""

import hashlib
from collections.abc import Container

from rules.core.content import Content, Entry


def fingerprint(entry: Entry) -> str:
    return hashlib.sha256(entry.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:10]


def upgraded(stored: Content, built_in: Content, released: Container[str], added_fields: Container[str]) -> Content:
    """An entry that is just as some release had it gives way to today's. `released` holds their fingerprints.

    One that a pack has changed keeps all that it has, and takes only those of the `added_fields` that it lacks.
    """
    changes = []
    for entry in (each for each in stored.entries if each.id in built_in):
        new = built_in[entry.id]
        if new == entry or new.kind != entry.kind:
            continue
        if fingerprint(entry) in released:
            changes.append(new)
        elif lacking := {key: new.profile[key] for key in new.profile.keys() - entry.profile if key in added_fields}:
            changes.append(entry.changed(profile=entry.profile | dict(sorted(lacking.items()))))
    # Today's entries may name ones that came with them.
    newcomers = [entry for entry in built_in.entries if entry.id not in stored] if changes else []
    return stored.plus([*changes, *newcomers]) if changes else stored
