"""What autocomplete offers while a scenario is being built."""

from collections.abc import Iterable

from bot.registry import game_for
from rules.core.content.entries import Content
from rules.core.edits.placeable import placeables
from rules.core.edits.placing import MARKER
from rules.core.scenarios.scenario import Scenario


def placeable_names(scenario: Scenario, contents: Iterable[Content], *, tokens: bool) -> list[str]:
    known = {each.name: each for content in contents for each in placeables(game_for(scenario.game), content)}.values()
    return [*(creature.name for creature in scenario.creature), *(each.name for each in known if tokens or each.entry)]


def trigger_conditions(scenario: Scenario) -> list[str]:
    conditions = ["round 2", "every round", "end of round 6"]
    for piece in scenario.piece:
        taken = piece.what.lower() in (MARKER, *game_for(scenario.game).takeable)
        verbs = ("contact", "pick-up") if taken else ("defeat", "contact")
        conditions += [f"{verb} {piece.name or piece.what}" for verb in verbs]
    return conditions
