"""How a roster differs from a new one with the same choices: all that it has earned, suffered or been given."""

from collections.abc import Container, Iterator
from functools import partial
from typing import Any, NamedTuple

from pydantic import JsonValue

from rules.core.content.entries import Content
from rules.core.rosters.roster import LOOKS, Roster, RosterRules


class Gain(NamedTuple):
    """One way in which a roster differs from a new one.

    `path` leads to one of its fields, through members by their names. `new` is what a new roster would hold.
    """

    path: tuple[str, ...]
    held: str
    new: str


def gains(rules: RosterRules[Any], roster: Roster, content: Content) -> list[Gain]:
    """How a roster differs from a new one with the same choices. The roster's own fields come before its members'."""
    held, new = (each.model_dump(mode="json", exclude=set(LOOKS)) for each in (roster, rules.as_new(roster, content)))
    words = partial(_words, content, rules.naming_fields)
    found = [Gain(path, words(had), words(would)) for path, had, would in _compare(held, new, ())]
    return sorted(found, key=lambda gain: len(gain.path))


def _compare(
    held: JsonValue, new: JsonValue, path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], JsonValue, JsonValue]]:
    if held == new:
        return
    if isinstance(held, dict) and isinstance(new, dict) and held.keys() >= new.keys():
        within = (*path[:-1], name) if path and isinstance(name := held.get("name"), str) else path
        for key, value in held.items():
            yield from _compare(value, new.get(key, ""), (*within, key))
    elif isinstance(held, list) and isinstance(new, list) and len(held) == len(new):
        for pair in zip(held, new, strict=True):
            yield from _compare(*pair, path)
    elif (members := _by_name(held)) and (recruits := _by_name(new)) is not None and recruits.keys() < members.keys():
        for name, member in members.items():
            if name in recruits:
                yield from _compare(member, recruits[name], path)
            else:
                yield (*path, name), {key: value for key, value in member.items() if key != "name"}, None
    else:
        yield path, held, new


def _by_name(value: JsonValue) -> dict[str, dict[str, JsonValue]] | None:
    """A list of members by their names, or None unless each has a name of its own."""
    if not isinstance(value, list):
        return None
    members = {str(each["name"]): each for each in value if isinstance(each, dict) and "name" in each}
    return members if len(members) == len(value) else None


def _words(content: Content, naming: Container[str], value: JsonValue) -> str:
    if isinstance(value, list):
        return ", ".join(_words(content, naming, each) for each in value)
    if isinstance(value, dict):
        # An item or a member goes by what it is, with its other fields in brackets.
        parts = {key: _words(content, naming, each) for key, each in value.items() if each}
        what = " ".join(parts.pop(key) for key in ("name", "id", "profile") if key in parts)
        rest = "; ".join(
            words if key in naming else f"{key.replace('_', ' ')}: {words}" for key, words in parts.items()
        )
        return f"{what} ({rest})" if what and rest else what or rest
    if isinstance(value, bool):
        return "yes" if value else "no"
    return content[value].name if isinstance(value, str) and value in content else "" if value is None else str(value)
