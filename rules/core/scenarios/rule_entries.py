"""A scenario's rules as entries, which is how they lie in play."""

from collections.abc import Iterator

from rules.core.content.entries import Content, Level, Provenance
from rules.core.content.parts import PART, Fields
from rules.core.content.scenario_documents import rule_fields
from rules.core.content.script import tables_in
from rules.core.effects.words import Words
from rules.core.scenarios.scenario import Scenario

SCENARIO_RULE = "scenario-rule"


def entry_fields(words: Words, content: Content, scenario: Scenario, number: int) -> Fields:
    """A rule's entry, with its parts spelt out and nothing yet checked."""
    rule = scenario.rule[number - 1].model_dump(exclude_defaults=True)
    parts = scenario.model_dump(include={PART}, exclude_defaults=True)
    fields = rule_fields(content, parts, rule, lambda sort, word: word in words.words(sort))
    fields |= {"id": f"{SCENARIO_RULE}-{number}", "kind": SCENARIO_RULE, "book": content.word("core.scenario")}
    return fields | {"level": Level.AUTO, "provenance": Provenance.HOUSE}


def written_under(scenario: Scenario, *keys: str) -> Iterator[str]:
    """The names that its rules and parts give to some words, such as the creatures of each `spawn`."""
    for table in tables_in([each.model_dump() for each in (*scenario.rule, *scenario.part)]):
        yield from (table[key] for key in keys if isinstance(table.get(key), str))


def names_used(scenario: Scenario) -> set[str]:
    """Every name by which its rules look for a piece."""
    offers = [rule.offer for rule in scenario.rule if rule.offer]
    short = [each for offer in offers for each in (offer.of, *offer.by) if isinstance(each, str)]
    return {*written_under(scenario, "called"), *short}
