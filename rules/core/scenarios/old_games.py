"""Games that were stored with triggers armed.

A snapshot holds only its scenario's key, so the upgrader can only disarm them. The game's next step arms the rules.
"""

from contextlib import suppress
from typing import Any, TypeVar

from rules.core.context.context import Context
from rules.core.effects.moments import GameEnd
from rules.core.game.definition import Game
from rules.core.model.formats import Document
from rules.core.model.refusals import Refusal
from rules.core.scenarios.arming import arm
from rules.core.scenarios.name_checks import check_names
from rules.core.scenarios.progress import SCENARIO_KEY, changing_progress, scenario_in
from rules.core.scenarios.rule_entries import SCENARIO_RULE
from rules.core.state.copies import working_copy
from rules.core.state.game_state import GameState

S = TypeVar("S", bound=GameState)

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
    if not (_is_disarmed(context.state) and (scenario := scenario_in(context.state))):
        return
    with changing_progress(context.state) as progress:
        unsprung, progress.unsprung = progress.unsprung or (), None
        if scenario.is_unchecked:
            with suppress(Refusal):
                scenario = check_names(game, context, scenario).scenario
                progress.begin(context.state, scenario)
    sprung = [n for n, rule in enumerate(scenario.rule, 1) if n not in unsprung and rule.on != [GameEnd.name]]
    arm(context, scenario, without=sprung)


def as_with_triggers(state: S, stored: S, before: S) -> S | None:
    """A replayed state as an older release would have left it, if it was one that `stored` the step."""
    if not (_is_disarmed(stored) or (stored.outcome and _is_disarmed(before))):
        return None
    state = working_copy(state)
    rules = [each for each in state.effects if each.inline and each.inline.kind == SCENARIO_RULE]
    state.effects = [each for each in state.effects if each not in rules]
    if SCENARIO_KEY in state.secrets and SCENARIO_KEY in stored.secrets:
        state.secrets[SCENARIO_KEY].attachment = stored.secrets[SCENARIO_KEY].attachment
        entries = (each.inline for each in rules if each.inline and not (each.spent and each.inline.uses))
        with changing_progress(state) as progress:
            progress.names = {key: name for key, name in progress.names.items() if key in state.pieces}
            progress.unsprung = [
                int(each.id.rpartition("-")[2]) for each in entries if each.react[0].on != GameEnd.name
            ]
    return state


def _is_disarmed(state: GameState) -> bool:
    secret = state.secrets.get(SCENARIO_KEY)
    return secret is not None and isinstance(secret.value, dict) and _UNSPRUNG in secret.value


def _is_trigger(effect: Document) -> bool:
    return (effect.get("inline") or {}).get("kind") == _TRIGGER
