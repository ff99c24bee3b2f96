"""Games that were stored with triggers armed.

A snapshot holds only its scenario's key, so the upgrader can only disarm them. The game's next step arms the rules.
"""

from contextlib import suppress
from typing import Any

from rules.core.context.context import Context
from rules.core.effects.moments import GameEnd
from rules.core.game.definition import Game
from rules.core.model.formats import Document
from rules.core.model.refusals import Refusal
from rules.core.scenarios.arming import arm
from rules.core.scenarios.name_checks import check_names
from rules.core.scenarios.progress import SCENARIO_KEY, changing_progress, scenario_in

_TRIGGER, _UNSPRUNG = "scenario-trigger", "unsprung"


def without_triggers(state: Document) -> Document:
    """The state with only the numbers of its armed triggers."""
    if (secret := state.get("secrets", {}).get(SCENARIO_KEY)) is None:
        return state | {"effects": [each for each in state.get("effects", ()) if not _is_trigger(each)]}
    numbers = [each["memory"]["number"] for each in state["effects"] if _is_trigger(each)]
    return state | {
        "effects": [each for each in state["effects"] if not _is_trigger(each)],
        "secrets": state["secrets"] | {SCENARIO_KEY: secret | {"value": secret["value"] | {_UNSPRUNG: numbers}}},
    }


def rearm(game: Game[Any], context: Context[Any]) -> None:
    value = context.state.secrets[SCENARIO_KEY].value
    if not (isinstance(value, dict) and _UNSPRUNG in value and (scenario := scenario_in(context.state))):
        return
    with changing_progress(context.state) as progress:
        unsprung, progress.unsprung = progress.unsprung or (), None
        if scenario.is_unchecked:
            with suppress(Refusal):
                scenario = check_names(game, context, scenario).scenario
                progress.begin(context.state, scenario)
    sprung = [n for n, rule in enumerate(scenario.rule, 1) if n not in unsprung and rule.on != [GameEnd.name]]
    arm(context, scenario, without=sprung)


def _is_trigger(effect: Document) -> bool:
    return (effect.get("inline") or {}).get("kind") == _TRIGGER
