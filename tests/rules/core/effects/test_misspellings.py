"""Each name in each position of the built-in rules is refused if it is misspelt."""

import pytest

from bot.registry import game_for
from data.games import game_ids
from data.loader import load_content
from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Entry
from rules.core.game.content_check import BadEntry
from tests.support.conformance import settled_checker

PROSE = {"once", "inscribe", "name", "option", "narrate", "text", "label", "key"}
"""Fields in which an author may write anything."""


def misspelt(name):
    middle = len(name) // 2
    return f"{name[:middle]}q{name[middle:]}"


def slips(value, where):
    """Each copy of a value with one name misspelt, with the place of that name: the keys that lead to it."""
    if isinstance(value, str) and where[-1] not in PROSE:
        yield (*where[-2:], value), misspelt(value)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from ((place, [*value[:index], slip, *value[index + 1 :]]) for place, slip in slips(item, where))
    elif isinstance(value, dict):
        head = next(iter(value), "")
        for key, item in value.items():
            yield (where[-1], head, "key", key), {misspelt(key) if each == key else each: value[each] for each in value}
            yield from ((place, value | {key: slip}) for place, slip in slips(item, (head, key)))


def is_refused(checker, fields):
    try:
        checker.check_entry(Entry.model_validate(fields))
    except (BadEntry, ValueError):
        return True
    return False


@pytest.mark.parametrize("game_id", game_ids())
def test_every_misspelling_is_refused(game_id):
    content = load_content(game_id)
    checker = settled_checker(game_for(game_id), content)
    tried, accepted = set(), []
    for entry in content.entries:
        fields = entry.model_dump(mode="json", exclude_defaults=True)
        bare = {key: value for key, value in fields.items() if key not in CLAUSES}
        variants = [
            (place, bare | {key: [slip]})
            for key in CLAUSES
            for each in fields.get(key, ())
            for place, slip in slips(each, (key,))
        ]
        named = {key: fields[key] for key in ("renews", "ruling") if key in fields}
        variants += [((key, value), bare | {key: misspelt(value)}) for key, value in named.items()]
        new = {place: variant for place, variant in variants if place not in tried}
        assert not (new and is_refused(checker, fields)), entry.id
        accepted += [(entry.id, place) for place, variant in new.items() if not is_refused(checker, variant)]
        tried |= new.keys()
    assert accepted == []
