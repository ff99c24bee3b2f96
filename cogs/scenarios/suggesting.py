"""Autocomplete for `/scenario`, from its author's own shelf."""

import asyncio
from collections.abc import Callable, Iterable

from bot.registry import TITLES, game_for
from bot.service.autocomplete.gm_suggestions import fitting
from bot.service.scenarios.parts import parts_of
from bot.store import scenarios
from cogs.labels import choices
from cogs.replies import Interaction
from cogs.scenarios.group import opened
from cogs.suggesting import Choices, Completer, quietly
from cogs.tables.scope import owner_of
from data.loader import load_content
from renderers.actions import DETAIL
from renderers.markdown import plain
from rules.core.edits.placeable import placeables
from rules.core.edits.placing import MARKER
from rules.core.scenarios.scenario import Scenario


async def a_scenario(interaction: Interaction, typed: str) -> Choices:
    shelf = await scenarios.shelf(interaction.client.database, owner_of(interaction))
    return choices(fitting(typed, ((f"{each.name} · {TITLES[each.game]}", each.name) for each in shelf)))


def _from_draft(suggest: Callable[[Scenario], Iterable[tuple[str, str]]]) -> Completer:
    @quietly
    async def complete(interaction: Interaction, typed: str) -> Choices:
        scenario = (await opened(interaction)).scenario
        return choices(await asyncio.to_thread(lambda: fitting(typed, suggest(scenario))))

    return complete


def _same(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in dict.fromkeys(names)]


def _placeable(scenario: Scenario, *, tokens: bool) -> list[str]:
    known = placeables(game_for(scenario.game), load_content(scenario.game))
    return [*(creature.name for creature in scenario.creature), *(each.name for each in known if tokens or each.entry)]


def _cues(scenario: Scenario) -> list[str]:
    cues = ["round 2", "every round", "end of round 6"]
    for piece in scenario.piece:
        taken = piece.what.lower() in (MARKER, *game_for(scenario.game).takeable)
        verbs = ("contact", "pick-up") if taken else ("defeat", "contact")
        cues += [f"{verb} {piece.name or piece.what}" for verb in verbs]
    return cues


def _parts(scenario: Scenario) -> list[tuple[str, str]]:
    numbered = [(plain(part.text).replace(": ", DETAIL, 1), part.key) for part in parts_of(scenario)]
    return numbered + _same(["picture"] * bool(scenario.picture) + ["walls"] * bool(scenario.wall))


a_creature = _from_draft(lambda scenario: _same(_placeable(scenario, tokens=False)))
a_placeable = _from_draft(lambda scenario: _same(_placeable(scenario, tokens=True)))
a_cue = _from_draft(lambda scenario: _same(_cues(scenario)))
a_hidden_piece = _from_draft(lambda scenario: _same(each.name or each.what for each in scenario.piece if each.hidden))
a_part = _from_draft(_parts)
