"""A scenario that has a `setup` opens its game. It is an entry of the game's content, which an option chooses.

The entry holds what everybody may know. The rest is loaded once the game is set up, as any scenario is.
"""

from typing import Any

from rules.core.content.entries import Content, Entry
from rules.core.content.scenario_documents import opening_fields
from rules.core.content.scenario_entries import OFFER, SCENARIO, ScenarioProfile, entry_id_of
from rules.core.game.content_check import BadEntry, RuleChecker
from rules.core.game.definition import Game
from rules.core.model.names import slug
from rules.core.model.refusals import Reason
from rules.core.model.text_keys import text_key
from rules.core.scenarios.notices import BadScenario, ScenarioValue
from rules.core.scenarios.scenario import Scenario

_LONGEST_CHOICE = 50


def opening(game: Game[Any], content: Content, scenario: Scenario) -> tuple[Entry, Scenario | None]:
    """A GM's own scenario as an entry, and whatever is left to load. Players can export content, but not that."""
    _check_setup(game, content, scenario)
    fields = opening_fields(content, scenario.model_dump(mode="json", exclude_defaults=True))
    profile = ScenarioProfile[Any].model_validate(fields["profile"])
    key = entry_id_of(slug(scenario.name)[:_LONGEST_CHOICE] or SCENARIO)
    public = profile.model_dump(include={"setup", OFFER}, exclude_defaults=True) | {"setup": scenario.setup}
    entry = Entry.model_validate(fields | {"id": key, "book": content.word("core.scenario"), "profile": public})
    return entry, extras_of(game, entry.name, profile)


def extras_of(game: Game[Any], name: str, profile: ScenarioProfile[Any]) -> Scenario | None:
    """What is loaded after the set-up."""
    if not profile.extras:
        return None
    extras = Scenario.model_validate(profile.extras | {"name": name, "game": game.id, "setup": {}})
    return extras.model_copy(update={"keep": extras.kept, "setup": None})


def _check_setup(game: Game[Any], content: Content, scenario: Scenario) -> None:
    try:
        if SCENARIO not in game.profiles:
            raise BadEntry(scenario.name, "setup", text_key("core.game-has-no-setup"))
        RuleChecker(game, content).check(game.profiles[SCENARIO], {"setup": scenario.setup}, scenario.name)
    except BadEntry as fault:
        raise BadScenario(fault.field[:100], Reason.of(ScenarioValue(fault.problem))) from fault
