"""The register of scenarios: for each enforced entry, a position in which it decides what happens."""

from tests.support.ghost_front.field import Field

SCENARIOS = {}
LOCKED = [("Ann", "Wisp")]


def scenario(*entries, **options):
    """The function gets a fresh field and the entry's id. With no entry named, its own name is the id."""

    def register(function):
        for entry in entries or [function.__name__.replace("_", "-")]:
            assert entry not in SCENARIOS
            SCENARIOS[entry] = lambda play, entry=entry: function(Field(play, **options), entry)
        return function

    return register


def retaliates(field, *faces):
    """Wisp attacks Ann, who has it locked, at +2 in all: it needs a 3."""
    return field.lock("Ann", "short-range").haunt(6, *faces)
