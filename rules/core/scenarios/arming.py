"""Putting a scenario's rules in play, each as an effect on the battlefield."""

from collections.abc import Container
from typing import Any

from rules.core.content.entries import Entry
from rules.core.content.scenario_documents import must_be_public
from rules.core.content.script import tables_in
from rules.core.context.context import Context
from rules.core.context.world import World
from rules.core.effects.held_effect import HeldEffect
from rules.core.model.base import GM
from rules.core.scenarios.rule_entries import SCENARIO_RULE, entry_fields
from rules.core.scenarios.scenario import Scenario
from rules.core.state.effect import Effect


def rules_in(world: World[Any]) -> list[HeldEffect]:
    effects = world.state.effects
    return [world.hold(each, None) for each in effects if each.inline and each.inline.kind == SCENARIO_RULE]


def arm(context: Context[Any], scenario: Scenario, without: Container[int] = ()) -> list[HeldEffect]:
    """Add the rules of a scenario that has been checked, but for those with some numbers."""
    numbers = [number for number in range(1, len(scenario.rule) + 1) if number not in without]
    return [context.add_effect(_effect(context, scenario, number), quiet=True) for number in numbers]


def _effect(context: Context[Any], scenario: Scenario, number: int) -> Effect:
    rule, fields = scenario.rule[number - 1], entry_fields(context.vocabulary, context.content, scenario, number)
    is_public = rule.public or must_be_public(fields)
    in_view = fields if is_public else [table["lasting"] for table in tables_in(fields) if "lasting" in table]
    for table in tables_in(in_view):
        if isinstance(name := table.get("counter") or table.get("count"), str):
            context.state.counts.setdefault(name, {})
    if not is_public:
        # Steps name their entry in public, as the cause of an attack or of an effect that they give.
        fields |= {"name": context.content.word("core.scenario-rule", number=number), "text": rule.text or rule.name}
    entry = Entry.model_validate(fields)
    return Effect(definition=entry.id, inline=entry, seen_by=None if is_public else (GM,))
