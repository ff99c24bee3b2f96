"""Each name in the profiles of the built-in content is refused if it is misspelt."""

import pytest

from bot.registry import game_for
from data.games import game_ids
from data.loader import load_content
from rules.core.game.content_check import BadEntry
from tests.support.conformance import settled_checker

PROSE = {"label", "codename", "name", "twin", "aliases", "says", "short", "lines", "text", "detail", "note", "book"}
CHECKED_AS_A_TABLE = {("dice",), ("game",)}
MADE_UP = {("offer", "verb")}


def slips(value, path=()):
    """Each copy with one name misspelt, with its place. Of a list of tables, only one is kept."""
    if isinstance(value, str) and PROSE.isdisjoint(path) and path not in CHECKED_AS_A_TABLE | MADE_UP:
        yield (*path, value), f"q{value}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ((place, [*value[:index], slip, *value[index + 1 :]]) for place, slip in slips(item, path))
    elif isinstance(value, dict):
        for key, item in value.items():
            if path:
                yield (*path, key, "key"), {f"q{key}" if each == key else each: value[each] for each in value}
            yield from ((place, value | {key: slip}) for place, slip in slips(item, (*path, key)))


@pytest.mark.parametrize("game_id", game_ids())
def test_every_misspelling_is_refused(game_id):
    content = load_content(game_id)
    checker = settled_checker(game_for(game_id), content)
    tried, accepted = set(), []
    for entry in (entry for entry in content.entries if entry.kind != "part"):
        bare = entry.changed(modify=(), permit=(), react=(), amend=()) if entry.profile else entry
        for place, profile in slips(entry.profile):
            # One name stands for the rest in the same place.
            if (key := (entry.kind, *(place if place[-1] == "key" else place[:-1]))) not in tried:
                tried.add(key)
                try:
                    checker.check_entry(bare.changed(profile=profile))
                    accepted.append((entry.id, place))
                except BadEntry:
                    pass
    assert not accepted, accepted
