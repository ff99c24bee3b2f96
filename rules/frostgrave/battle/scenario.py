"""Which scenario is being played, and the markers that scenarios use."""

from rules.core.model.base import Syntax
from rules.frostgrave.profiles import ScenarioProfile
from rules.frostgrave.state import View

SPAWN_POINT, SEAL, BEACON = "spawn-point", "seal", "beacon"
LURE: Syntax = "target point"
"""The status of a marker that creatures head for when they see nobody."""


def scenario_id(name: str) -> str:
    return f"scenario-{name}"


def scenario(view: View) -> ScenarioProfile:
    return view.content.profile(scenario_id(view.state.options.scenario), ScenarioProfile)
