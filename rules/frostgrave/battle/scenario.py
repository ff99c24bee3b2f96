"""The scenario that is being played, and what its set-up says of the present position."""

from typing import Any

from rules.core.content.entries import Entry
from rules.core.content.scenario_entries import find_scenario
from rules.core.content.script import Script, Sort
from rules.core.effects.held_effect import HeldEffect
from rules.core.effects.moments import Moment
from rules.core.effects.nodes import all_hold, guarded
from rules.core.effects.scope import Scope
from rules.core.model.base import Syntax
from rules.core.state.effect import Effect
from rules.core.state.pieces import Piece
from rules.frostgrave.scenario_setup import BattleScenario, BattleSetup, Ending
from rules.frostgrave.state import View

LURE: Syntax = "target point"
"""The status of a marker that creatures head for when they see nobody."""


def scenario_entry(view: View) -> Entry:
    entry = find_scenario(view.content, view.state.options.scenario)
    if entry is None:
        raise LookupError(view.state.options.scenario)
    return entry


def scenario(view: View) -> BattleSetup:
    return view.content.profile(scenario_entry(view).id, BattleScenario).setup


def amount_of(view: View, amount: Script) -> int:
    nodes = view.vocabulary.read(amount, Sort.AMOUNT)
    return guarded(lambda terms, scope: sum(term.whole(scope) for term in terms), nodes, _scope(view), 0)


def ending_met(view: View) -> Ending | None:
    read = view.vocabulary.read
    return next(
        (each for each in scenario(view).ending if all_hold(read(each.when, Sort.CONDITION), _scope(view))), None
    )


def to_use(view: View) -> list[Piece]:
    """The pieces at which the players are to take an action of the scenario's."""
    return _selected(view, scenario(view).aim.use)


def to_defend(view: View) -> list[Piece]:
    return _selected(view, scenario(view).aim.defend)


def _selected(view: View, selections: Script) -> list[Piece]:
    return guarded(_on_board, view.vocabulary.read(selections, Sort.SELECTION), _scope(view), []) if selections else []


def _on_board(selections: Any, scope: Scope[View]) -> list[Piece]:  # noqa: ANN401
    return [piece for each in selections for piece in each.select(scope) if piece.position]


def _scope(view: View) -> Scope[View]:
    entry = scenario_entry(view)
    return Scope(view, HeldEffect(Effect(definition=entry.id), entry, None), Moment(), None)
