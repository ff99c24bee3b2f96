"""Bringing content that an earlier release stored up to what the rules now read."""

from collections.abc import Container

from rules.core.content import Content, Entry
from rules.core.tables.pinned import TABLE
from rules.core.tables.table import Table


def upgraded(stored: Content, built_in: Content, added_fields: Container[str]) -> Content:
    """An entry takes each of the `added_fields` that it lacks from its built-in namesake, and keeps all else.

    A table whose rows have no profiles gives way to the built-in one that has, since no pack can have changed it.
    """
    changes = []
    for entry in (each for each in stored.entries if each.id in built_in and each.kind == built_in[each.id].kind):
        new = built_in[entry.id]
        if entry.kind == TABLE:
            changes += [new] * (_has_profiles(built_in, new) and not _has_profiles(stored, entry))
        elif lacking := {key: new.profile[key] for key in new.profile.keys() - entry.profile if key in added_fields}:
            changes.append(entry.changed(profile=entry.profile | dict(sorted(lacking.items()))))
    return stored.plus(changes) if changes else stored


def _has_profiles(content: Content, entry: Entry) -> bool:
    table = content.profile(entry.id, Table)
    return bool(table.profile) or any(row.profile for row in table.rows)
