import pytest

import tests.support.nightmares.kit_scenarios
import tests.support.nightmares.spawn_scenarios  # noqa: F401
from data.loader import load_content
from rules.nightmares.game import GAME
from tests.support.enforcement import assert_enforced, auto_entries, disabled
from tests.support.nightmares.hunter_scenarios import IN_A_SITTING
from tests.support.nightmares.street import SCENARIOS

# Profiles whose numbers cannot simply be nudged, because they are bounded or are only names.
BLANKED = {
    "weapon": {"damage": 0, "rate": 1, "keywords": []},
    "caste": {"actions": 5},
    "creature": {"traits": []},
}


def switched_off(entry):
    if entry.kind in BLANKED and not entry.clauses:
        return entry.changed(profile=entry.profile | BLANKED[entry.kind])
    return disabled(entry)


def test_every_counted_entry_is_enforced_and_has_a_scenario():
    counted = [entry.id for entry in load_content("nightmares").entries if entry.counted]
    assert sorted(SCENARIOS) == sorted(auto_entries("nightmares")) == sorted(counted)


@pytest.mark.parametrize("entry_id", sorted(SCENARIOS))
def test_switching_an_entry_off_changes_play(entry_id):
    assert_enforced(GAME.workshop if entry_id in IN_A_SITTING else GAME, entry_id, SCENARIOS[entry_id], switched_off)
