"""A scenario's file, as plain tables, turned into entries. Loading content does this, so it imports no engine."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core.content.clauses import CLAUSES
from rules.core.content.entries import Content, Level, Provenance
from rules.core.content.parts import PART, Fields, as_entry, spelt_out
from rules.core.content.scenario_entries import OFFER, SCENARIO
from rules.core.content.script import Sort, listed, tables_in
from rules.core.model.formats import Document
from rules.core.model.names import slug

_IN_THE_ENTRY = ("format", "name", "game", "briefing", "options", "provenance", "setup")
_SHORTHAND = ("public", "on", "when", "do", OFFER)
_OFFER_TAKEN, _THIS, _CALLED = "offer-taken", "this", "called"
_ABOUT_ITS_OWN_EFFECT = {_THIS, "expire", "lasting", "once", "remember", "mark", "spend", "made"}


def rule_fields(content: Content, scenario: Document, rule: Document, is_word: Callable[[Sort, str], bool]) -> Fields:
    """A rule as the fields of an entry, with its parts spelt out and nothing yet checked."""

    def named(sort: Sort, written: object) -> object:
        return {_CALLED: written} if isinstance(written, str) and not is_word(sort, written) else written

    fields = {key: value for key, value in rule.items() if key not in _SHORTHAND}
    offer, (moments, when, steps) = rule.get(OFFER), (listed(rule.get(key, [])) for key in ("on", "when", "do"))
    if offer:
        by = [*(named(Sort.CONDITION, each) for each in listed(offer.get("by", []))), *when]
        of = [named(Sort.SELECTION, offer["of"])] if "of" in offer else []
        fields["profile"] = {OFFER: offer | {"verb": offer["verb"].lower(), "by": by, "of": of}}
        moments, when = [_OFFER_TAKEN], []
    if short := [{"on": each, "when": when, "do": steps, "spends": "uses" in rule} for each in moments]:
        fields["react"] = [*short, *listed(rule.get("react", []))]
    return spelt_out(fields, _parts(content, scenario))


def must_be_public(fields: Fields) -> bool:
    """Whether players' views need a rule, to work out what they may do and their chances."""
    gives_itself = any(table.get("give") == _THIS for table in tables_in(fields))
    return gives_itself or any(fields.get(key) for key in ("profile", "modify", "permit", "amend"))


def opening_fields(content: Content, scenario: Document) -> Fields:
    """The entry of a scenario that has a `setup`, but for its id and its book."""
    extras = {key: value for key, value in scenario.items() if key not in _IN_THE_ENTRY}
    rules = _open_rules(content, scenario) if extras.keys() <= {"rule", PART} else None
    profile: Document = {"setup": {}} | {key: scenario[key] for key in ("setup", "options") if scenario.get(key)}
    fields: Fields = {"kind": SCENARIO, "name": scenario["name"], "text": scenario.get("briefing", "")}
    fields |= {"level": Level.AUTO, "counted": False, "provenance": scenario.get("provenance", Provenance.HOUSE)}
    if rules is None:
        return fields | {"profile": profile | {"extras": extras}}
    clauses = {key: [clause for rule in rules for clause in listed(rule.get(key, []))] for key in CLAUSES}
    offer: Fields = next((rule["profile"] for rule in rules if "profile" in rule), {})
    return fields | clauses | {"profile": profile | offer}


def _open_rules(content: Content, scenario: Document) -> list[Fields] | None:
    """Its rules, if all are public and would do the same as one entry. A game then has nothing to keep track of."""
    rules = scenario.get("rule", [])
    written = [rule_fields(content, scenario, rule, lambda *_: False) for rule in rules]
    words = {
        word
        for table in tables_in(written)
        for key, value in table.items()
        for word in (key, *listed(value))
        if isinstance(word, str)
    }
    if _CALLED in words or (rules[1:] and words & _ABOUT_ITS_OWN_EFFECT) or sum(OFFER in rule for rule in rules) > 1:
        return None
    is_open = all(rule.get("public", must_be_public(fields)) for rule, fields in zip(rules, written, strict=True))
    return written if is_open and not any("uses" in rule or "text" in rule for rule in rules) else None


def _parts(content: Content, scenario: Document) -> Mapping[str, Callable[[], Fields]]:
    known: dict[str, Callable[[], Fields]] = {
        entry.id: partial(entry.model_dump, mode="json", exclude_defaults=True) for entry in content.entries
    }
    for part in scenario.get(PART, ()):
        fields = partial(as_entry, part | {"kind": PART})
        known |= {part["name"]: fields, slug(part["name"]): fields}
    return known
