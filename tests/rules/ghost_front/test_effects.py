"""Every enforced entry changes how its own scenario plays."""

import pytest

from rules.ghost_front.game import GAME
from tests.support.enforcement import assert_enforced, auto_entries, disabled
from tests.support.ghost_front import (  # noqa: F401
    behaviour_scenarios,
    entity_scenarios,
    hunter_scenarios,
    mission_scenarios,
    panic_scenarios,
    weapon_scenarios,
)
from tests.support.ghost_front.scenarios import SCENARIOS


def switched_off(entry):
    """Factions and classes of hunter have no numbers to nudge, so they are pointed elsewhere."""
    if entry.kind == "faction":
        return entry.changed(profile=entry.profile | {"foe": entry.id})
    if entry.kind == "hunter-class":
        return entry.changed(profile={"roll": "scan" if entry.profile["roll"] == "hit" else "hit"})
    return disabled(entry)


def test_every_enforced_entry_has_a_scenario():
    assert sorted(SCENARIOS) == sorted(auto_entries(GAME.id))


@pytest.mark.parametrize("entry", SCENARIOS)
def test_the_entry_is_enforced(entry):
    assert_enforced(GAME, entry, SCENARIOS[entry], switched_off)
