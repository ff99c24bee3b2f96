"""Autocomplete for `/scenario`, from its author's own scenarios."""

import asyncio
from collections.abc import Callable, Iterable

from bot.registry import TITLES
from bot.service.autocomplete.gm_suggestions import fitting
from bot.service.rosters.content_here import contents_to_write_for
from bot.service.scenarios.editor import ScenarioEditor
from bot.service.scenarios.parts import parts_of
from bot.service.scenarios.suggestions import placeable_names, trigger_conditions
from cogs.autocomplete import Choices, Completer, quietly
from cogs.labels import choices
from cogs.owners import library_owner
from cogs.replies import Interaction
from cogs.scenarios.group import opened
from renderers.actions import DETAIL
from renderers.markdown import plain
from rules.core.scenarios.scenario import Scenario


async def a_scenario(interaction: Interaction, typed: str) -> Choices:
    saved = await interaction.client.service(ScenarioEditor).all(library_owner(interaction))
    return choices(fitting(typed, ((f"{each.name} · {TITLES[each.game]}", each.name) for each in saved)))


def _from_draft(suggest: Callable[[Scenario], Iterable[tuple[str, str]]]) -> Completer:
    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        scenario = (await opened(interaction)).scenario
        return choices(await asyncio.to_thread(lambda: fitting(typed, suggest(scenario))))

    return complete


def _placeable(*, tokens: bool) -> Completer:
    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        scenario = (await opened(interaction)).scenario
        contents = await contents_to_write_for(interaction.client, library_owner(interaction), scenario.game)
        names = await asyncio.to_thread(placeable_names, scenario, contents, tokens=tokens)
        return choices(fitting(typed, _same(names)))

    return complete


def _same(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(names)]


def _parts(scenario: Scenario) -> list[tuple[str, str]]:
    numbered = [(plain(part.text).replace(": ", DETAIL, 1), part.key) for part in parts_of(scenario)]
    return numbered + _same(["picture"] * bool(scenario.picture) + ["walls"] * bool(scenario.wall))


a_creature = _placeable(tokens=False)
a_placeable = _placeable(tokens=True)
a_condition = _from_draft(lambda scenario: _same(trigger_conditions(scenario)))
a_hidden_piece = _from_draft(lambda scenario: _same(each.name or each.what for each in scenario.piece if each.hidden))
a_part = _from_draft(_parts)
