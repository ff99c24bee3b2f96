"""One game's models and words as JSON Schema, with the shorthands that authors may write."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from rules.core.content.entries import Content
from rules.core.content.parts import INCLUDE, USE
from rules.core.content.script import Named, Sort, listed
from rules.core.effects.nodes import Node
from rules.core.effects.words import keys_of
from rules.core.game.content_check import RuleChecker
from rules.core.game.definition import Game

Schema: TypeAlias = dict[str, Any]

TEXT: Schema = {"type": "string"}

_FIXED = ("moment", "step", "verb")
"""The names to which no file can add."""
_OWN_REF = "x-ref"
"""Stands for `$ref` until pydantic has finished, since it follows every one that it sees."""


def one_or_more(item: Schema) -> Schema:
    return {"if": {"type": "array"}, "then": {"items": item}, "else": item}


def table(properties: Schema, required: Iterable[str] = ()) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


class LanguageSchema(GenerateJsonSchema):
    """`defined` gains all that the schemas refer to. Each name in it starts with the game's id."""

    def __init__(self, game: Game[Any], content: Content, models: Iterable[type[BaseModel]]) -> None:
        super().__init__(ref_template=f"#/$defs/{game.id}.{{model}}")
        self._game, self._checker = game, RuleChecker(game, content)
        self._own: dict[str, Schema] = {}
        vocabulary = game.vocabulary
        words = {sort: {word: vocabulary.model(sort, word) for word in sorted(vocabulary.words(sort))} for sort in Sort}
        wanted = dict.fromkeys([*models, *(model for each in words.values() for model in each.values())])
        for model in wanted:
            model.model_rebuild()
        refs, self._models = self.generate_definitions(
            [(model, "validation", model.__pydantic_core_schema__) for model in wanted]
        )
        self._refs = {model: ref for (model, _), ref in refs.items()}
        for sort in Sort:
            self._own[sort] = self._sort(sort, words[sort])

    @property
    def defined(self) -> Schema:
        return {f"{self._game.id}.{name}": schema for name, schema in (*self._models.items(), *self._own.items())}

    def of(self, model: type[BaseModel]) -> Schema:
        """A model's own schema, and not a reference to it."""
        schema = self._refs[model]
        while "$ref" in schema:
            schema = self._models[schema["$ref"].removeprefix(f"#/$defs/{self._game.id}.")]
        return schema

    def ref(self, name: str) -> Schema:
        return {_OWN_REF: f"#/$defs/{self._game.id}.{name}"}

    def define(self, name: str, schema: Schema) -> Schema:
        self._own[name] = schema
        return self.ref(name)

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def default_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        inner, default = self.generate_inner(schema["schema"]), schema.get("default")
        return inner | {"default": default} if type(default) in (bool, int, float, str) else inner

    def nullable_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        """TOML has no null."""
        return self.generate_inner(schema["schema"])

    def function_plain_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        if (reads := schema.get("metadata", {}).get("reads")) is None:
            return {}
        return {"anyOf": [{"enum": list(reads.also)}, self.ref(reads.sort)]} if reads.also else self.ref(reads.sort)

    def function_wrap_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        sort = schema.get("metadata", {}).get("script")
        return one_or_more(self.ref(sort)) if sort else super().function_wrap_schema(schema)

    def function_after_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        named = schema.get("metadata", {}).get("named")
        return self.named(named) if named else super().function_after_schema(schema)

    def function_before_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        inner = super().function_before_schema(schema)
        if schema["function"]["function"] is listed:
            return one_or_more(inner.get("items", {}))
        # A pair of totals may be one.
        return {"anyOf": [inner, inner["prefixItems"][0]]} if "prefixItems" in inner else inner

    def model_schema(self, schema: Any) -> Schema:  # noqa: ANN401
        made = super().model_schema(schema)
        if "permit" in made.get("properties", ()):
            made["properties"][INCLUDE] = one_or_more({"type": ["string", "object"]})
        return made

    def named(self, named: Named) -> Schema:
        """A name. Where a file may add its own, the built-in ones are only suggested."""
        key = "-".join(("name", *named.what.replace("'", "").split(), *named.among, *named.also))
        if key not in self._own:
            known = {"enum": sorted({*self._checker.names(named), *named.also})}
            is_fixed = named.what in _FIXED or (named.what == "value" and not self._game.any_stats)
            self._own[key] = known if is_fixed else {"anyOf": [TEXT, known]} if known["enum"] else TEXT
        return self.ref(key)

    def _sort(self, sort: Sort, words: dict[str, type[Node]]) -> Schema:
        """A table is checked by the word that it holds. A key that is also another word's field may be either."""
        forms = {word: self.define(f"{sort}.{word}", self._word(word, model)) for word, model in words.items()}
        if sort is Sort.STEP:
            forms[USE] = {"properties": {USE: TEXT}, "required": [USE]}
        meanings = {
            word: [form, *(forms[other] for other, model in words.items() if other != word and word in keys_of(model))]
            for word, form in forms.items()
        }
        written = {
            "type": "object",
            "properties": {
                word: {"description": self.of(model).get("description", "")} for word, model in words.items()
            },
            "not": {"propertyNames": {"not": {"enum": list(forms)}}},
            "dependentSchemas": {word: {"anyOf": each} if each[1:] else each[0] for word, each in meanings.items()},
        }
        short: list[Schema] = [{"enum": [word for word, model in words.items() if not self.of(model).get("required")]}]
        if sort not in (Sort.STEP, Sort.AMOUNT):
            short.append(
                {"type": "array", "items": self.ref(Sort.CONDITION if sort is Sort.CONDITION else Sort.SELECTION)}
            )
        if sort is Sort.AMOUNT:
            short += [{"type": "number"}, {"type": "string", "pattern": r"^[-+*x\dd ]*\d[-+*x\dd ]*$"}]
        by_word = {"if": {"type": "object"}, "then": written, "else": {"anyOf": short}}
        return (
            {"if": {"type": "object", "required": [USE]}, "then": forms[USE], "else": by_word}
            if USE in forms
            else by_word
        )

    def _word(self, word: str, model: type[Node]) -> Schema:
        own = self.of(model)
        fields, required = own.get("properties", {}), own.get("required", [])
        if word in fields:
            form = table(fields, {word: None, **dict.fromkeys(required)})
        else:
            form = table(fields | {word: table(fields)}, [word])
            if required:
                within = (
                    {"anyOf": [{"required": [key]}, {"properties": {word: {"required": [key]}}}]} for key in required
                )
                form["allOf"] = list(within)
        return {"if": {"required": [word]}, "then": form, "else": False}


def with_refs(schema: Any) -> Any:  # noqa: ANN401
    if isinstance(schema, dict):
        return {"$ref" if key == _OWN_REF else key: with_refs(each) for key, each in schema.items()}
    return [with_refs(each) for each in schema] if isinstance(schema, list) else schema
