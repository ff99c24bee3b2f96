"""A scenario's rules as entries, which is how they lie in play."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from pydantic import JsonValue

from rules.core.content.entries import Content, Level, Provenance
from rules.core.content.parts import PART, Fields, as_entry, spelt_out
from rules.core.content.scenario_entries import OFFER
from rules.core.content.script import Sort, tables_in
from rules.core.effects.moments import OfferTaken
from rules.core.effects.words import Words
from rules.core.language.lasting import THIS
from rules.core.model.names import slug
from rules.core.scenarios.rule import Rule, RuleOffer
from rules.core.scenarios.scenario import Scenario

SCENARIO_RULE = "scenario-rule"


def entry_fields(words: Words, content: Content, scenario: Scenario, number: int) -> Fields:
    """A rule's entry, with its parts spelt out and nothing yet checked."""
    rule = scenario.rule[number - 1]
    fields = rule.model_dump(exclude={"public", "on", "when", "do", "offer"}, exclude_defaults=True)
    moments = [OfferTaken.name] if rule.offer else rule.on
    when = [] if rule.offer else rule.when
    if short := [{"on": each, "when": when, "do": rule.do, "spends": bool(rule.uses)} for each in moments]:
        fields["react"] = [*short, *rule.react]
    if rule.offer:
        fields["profile"] = {OFFER: _offer(words, rule, rule.offer)}
    fields |= {"id": f"{SCENARIO_RULE}-{number}", "kind": SCENARIO_RULE, "book": content.word("core.scenario")}
    fields |= {"level": Level.AUTO, "provenance": Provenance.HOUSE}
    return spelt_out(fields, _parts(content, scenario))


def must_be_public(fields: Fields) -> bool:
    """Whether players' views need it, to work out what they may do and their chances."""
    gives_itself = any(table.get("give") == THIS for table in tables_in(fields))
    return gives_itself or any(fields.get(key) for key in ("profile", "modify", "permit", "amend"))


def written_under(scenario: Scenario, *keys: str) -> Iterator[str]:
    """The names that its rules and parts give to some words, such as the creatures of each `spawn`."""
    for table in tables_in([each.model_dump() for each in (*scenario.rule, *scenario.part)]):
        yield from (table[key] for key in keys if isinstance(table.get(key), str))


def _offer(words: Words, rule: Rule, offer: RuleOffer) -> JsonValue:
    def named(sort: Sort, written: JsonValue) -> JsonValue:
        return {"called": written} if isinstance(written, str) and written not in words.words(sort) else written

    by = [*(named(Sort.CONDITION, each) for each in offer.by), *rule.when]
    of = [] if offer.of is None else [named(Sort.SELECTION, offer.of)]
    return offer.model_dump() | {"verb": offer.verb.lower(), "by": by, "of": of}


def _parts(content: Content, scenario: Scenario) -> Mapping[str, Callable[[], Fields]]:
    known: dict[str, Callable[[], Fields]] = {
        entry.id: partial(entry.model_dump, mode="json", exclude_defaults=True) for entry in content.entries
    }
    for part in scenario.part:
        fields = partial(as_entry, part.model_dump(exclude_defaults=True) | {"kind": PART})
        known |= {part.name: fields, slug(part.name): fields}
    return known


def names_used(scenario: Scenario) -> set[str]:
    """Every name by which its rules look for a piece."""
    offers = [rule.offer for rule in scenario.rule if rule.offer]
    short = [each for offer in offers for each in (offer.of, *offer.by) if isinstance(each, str)]
    return {*written_under(scenario, "called"), *short}
