"""A scenario that has a `setup` opens its game. It is an entry of the game's content, which an option chooses.

The entry holds what everybody may know. The rest is loaded once the game is set up, as any scenario is.
"""

from typing import Any

from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Content, Entry, Level
from rules.core.content.parts import Fields
from rules.core.content.scenario_entries import OFFER, SCENARIO, ScenarioProfile, entry_id_of
from rules.core.content.script import listed
from rules.core.game.content_check import BadEntry, RuleChecker
from rules.core.game.definition import Game
from rules.core.language.common import COMMON
from rules.core.model.names import slug
from rules.core.model.refusals import Reason
from rules.core.model.text_keys import text_key
from rules.core.scenarios.notices import BadScenario, ScenarioValue
from rules.core.scenarios.rule_entries import entry_fields, must_be_public, names_used
from rules.core.scenarios.scenario import Scenario

_IN_THE_ENTRY = {"format", "name", "game", "briefing", "options", "provenance", "setup"}
_LONGEST_CHOICE = 50


def opening_fields(content: Content, scenario: Scenario) -> Fields:
    """The fields of a scenario's entry, but for its id and its book."""
    extras = scenario.model_dump(mode="json", exclude_defaults=True, exclude=_IN_THE_ENTRY)
    rules = _open_rules(content, scenario) if extras.keys() <= {"rule", "part"} else None
    profile: Fields = {"setup": scenario.setup or {}} | ({"options": scenario.options} if scenario.options else {})
    fields: Fields = {"kind": SCENARIO, "name": scenario.name, "text": scenario.briefing}
    fields |= {"level": Level.AUTO, "counted": False, "provenance": scenario.provenance}
    if rules is None:
        return fields | {"profile": profile | {"extras": extras}}
    clauses = {key: [clause for rule in rules for clause in listed(rule.get(key, []))] for key in CLAUSES}
    offer: Fields = next((rule["profile"] for rule in rules if "profile" in rule), {})
    return fields | clauses | {"profile": profile | offer}


def _open_rules(content: Content, scenario: Scenario) -> list[dict[str, Any]] | None:
    """Its rules, if they are all public and can share one entry, which costs a game nothing to keep track of."""
    rules = scenario.rule
    if names_used(scenario) or any(rule.uses or rule.text for rule in rules) or sum(bool(r.offer) for r in rules) > 1:
        return None
    written = [entry_fields(COMMON, content, scenario, number) for number in range(1, len(rules) + 1)]
    is_open = all(rule.public or must_be_public(fields) for rule, fields in zip(rules, written, strict=True))
    return written if is_open else None


def opening(game: Game[Any], content: Content, scenario: Scenario) -> tuple[Entry, Scenario | None]:
    """A GM's own scenario as an entry, and whatever is left to load. Players can export content, but not that."""
    _check_setup(game, content, scenario)
    fields = opening_fields(content, scenario)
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
