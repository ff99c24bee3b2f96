"""The JSON Schema of a whole file. One that names a `game` is a scenario, and any other is a pack."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from data.loader import DEFAULTABLE, load_content
from data.packs import FORMAT
from data.schema.language import TEXT, LanguageSchema, Schema, one_or_more, table, with_refs
from data.words import worded
from rules.core.content.entries import Entry
from rules.core.content.parts import PART, Part
from rules.core.content.scenario_entries import SCENARIO
from rules.core.content.script import Named, Sort
from rules.core.game.definition import Game
from rules.core.scenarios.rule import Rule, RuleOffer
from rules.core.scenarios.scenario import Scenario
from rules.core.scenarios.shorthand import Shorthand
from rules.core.tables.in_content import TABLE

_ROWS: Schema = {"type": ["array", "object"]}


def files_schema(games: Sequence[Game[Any]]) -> Schema:
    defined: Schema = {}
    packs, scenarios = [], []
    for game in games:
        content = load_content(game.id)
        models: list[type[BaseModel]] = [Entry, Part, Scenario, Shorthand, Rule, RuleOffer, *game.profiles.values()]
        language = LanguageSchema(game, content, models)
        packs.append(_pack(language, game, sorted({entry.kind for entry in content.entries})))
        scenarios.append(_scenario(language, game))
        defined |= language.defined
    schema: Schema = with_refs(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "A Veilpost content pack or scenario",
            "if": {"required": ["game"]},
            "then": {"anyOf": scenarios} if scenarios[1:] else scenarios[0],
            "else": {"anyOf": packs} if packs[1:] else packs[0],
            "$defs": defined,
        }
    )
    return schema


def _pack(language: LanguageSchema, game: Game[Any], kinds: list[str]) -> Schema:
    """Nothing in an entry is required, since one that changes another gives only the changes."""
    own = language.of(Entry)["properties"] | {"roll": one_or_more({"type": "integer"})}
    fields = {
        key: language.define(f"entry.{key}", each)
        for key, each in own.items()
        if key not in ("kind", "pack", "enforced")
    }
    entries = {PART: table(fields | language.of(Part)["properties"])}
    for kind in (kind for kind in kinds if kind != PART):
        profile: Schema = language.of(game.profiles[kind]) if kind in game.profiles else {"type": "object"}
        if "rows" in profile.get("properties", ()):
            profile = profile | {"properties": profile["properties"] | {"rows": _ROWS}}
        beside = {"rows": _ROWS, "dice": TEXT, "note": TEXT, "aliases": {"items": TEXT}} if kind == TABLE else {}
        if kind == SCENARIO:
            beside = {key: each for key, each in _scenario(language, game)["properties"].items() if key != "picture"}
        entries[kind] = table(fields | beside | {"profile": profile | {"required": []}})
    heading = {"format": {"type": "integer", "minimum": 1, "maximum": FORMAT}, "numbered": {"type": "boolean"}}
    listed = {kind: one_or_more(language.define(f"kind.{kind}", each)) for kind, each in entries.items()}
    return table(heading | {key: fields[key] for key in DEFAULTABLE} | listed)


def _setup(language: LanguageSchema, game: Game[Any]) -> Schema:
    return {"setup": language.of(game.profiles[SCENARIO])["properties"]["setup"]} if SCENARIO in game.profiles else {}


def _scenario(language: LanguageSchema, game: Game[Any]) -> Schema:
    """A scenario keeps its rules as they are written, so their types are those of an entry's fields."""
    entry, moment = language.of(Entry)["properties"], language.named(Named("moment"))
    language.of(Rule)["properties"] |= {
        **{key: entry[key] for key in ("include", "modify", "permit", "react", "amend")},
        "on": one_or_more(moment),
        "renews": moment,
        "when": one_or_more(language.ref(Sort.CONDITION)),
        "do": one_or_more(language.ref(Sort.STEP)),
    }
    language.of(RuleOffer)["properties"] |= {
        "verb": TEXT,
        "by": one_or_more({"anyOf": [TEXT, language.ref(Sort.CONDITION)]}),
        "of": {"anyOf": [TEXT, language.ref(Sort.SELECTION)]},
    }
    fields = language.of(Scenario)["properties"] | language.of(Shorthand)["properties"]
    lists = {key: one_or_more(each["items"]) for key, each in fields.items() if each.get("type") == "array"}
    named = {"enum": [game.id, worded(game.title)]}
    special = {"picture": table({"base64": TEXT}), "size": {"type": ["string", "number"]}, "game": named}
    del fields["setup"]
    return table(fields | lists | special | _setup(language, game), ["name", "game"])
