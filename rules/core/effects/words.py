"""One game's words of the rule language, and reading what is written in them."""

from collections import ChainMap
from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from types import ModuleType
from typing import Any, TypeVar

from rules.core.content.entries import Entry
from rules.core.content.parts import unknown
from rules.core.content.script import Reader, Script, Sort
from rules.core.content.shorthand import longhand
from rules.core.effects.function_nodes import condition_from, step_from, word_for
from rules.core.effects.nodes import Node, Step
from rules.core.model.text_keys import InvalidValue, TextKey, text_key

F = TypeVar("F", bound=Callable[..., object])

SORTS: Mapping[Sort, TextKey] = {
    Sort.STEP: text_key("core.a-step"),
    Sort.CONDITION: text_key("core.a-condition"),
    Sort.SELECTION: text_key("core.a-selection"),
    Sort.PLACE: text_key("core.a-place"),
    Sort.AMOUNT: text_key("core.an-amount"),
}


class Words(Reader):
    """The words of each sort, on top of a parent's. A word that is a function becomes a model when it is first read."""

    def __init__(self, parent: "Words | None" = None) -> None:
        self._words: dict[Sort, ChainMap[str, Callable[[], type[Node]]]] = {
            sort: parent._words[sort].new_child() if parent else ChainMap() for sort in Sort
        }

    def learn(self, *modules: ModuleType) -> None:
        """Take in every word that these modules define. One may take the place of a parent's that it extends."""
        for module in modules:
            for node in vars(module).values():
                if (
                    isinstance(node, type)
                    and issubclass(node, Node)
                    and node.word
                    and node.__module__ == module.__name__
                ):
                    known = self._words[node.sort].get(node.word)
                    self._add(node.sort, node.word, partial(_itself, node), bool(known and issubclass(node, known())))

    def step(self, function: F) -> F:
        """Take in a function as a step. Its name, with hyphens, is its word."""
        self._add(Sort.STEP, word_for(function), cache(partial(step_from, function)))
        return function

    def condition(self, function: F) -> F:
        self._add(Sort.CONDITION, word_for(function), cache(partial(condition_from, function)))
        return function

    def _add(self, sort: Sort, word: str, node: Callable[[], type[Node]], replacing: bool = False) -> None:
        if word in self._words[sort] and not replacing:
            raise TypeError(f"{word} is already a {sort}")
        self._words[sort][word] = node
        if sort is Sort.SELECTION:
            self._add(Sort.PLACE, word, node, replacing)

    def words(self, sort: Sort) -> Collection[str]:
        return self._words[sort].keys()

    def model(self, sort: Sort, word: str) -> type[Node]:
        return self._words[sort][word]()

    def read(self, script: Script, sort: Sort) -> tuple[Any, ...]:
        """A script's nodes."""
        if script.read_by is not self:
            script.nodes = tuple(self.node(sort, each) for each in script.written)
            script.read_by = self
        return script.nodes

    def steps_on(self, entry: Entry, moment: str | None = None) -> list[Step]:
        """The outermost steps that an entry takes at a moment, or at any."""
        return [step for each in entry.react if moment in (None, each.on) for step in self.read(each.do, Sort.STEP)]

    def node(self, sort: Sort, written: object) -> Node:
        model, fields = self.recognise(sort, written)
        return model.model_validate(fields, context=self)

    def recognise(self, sort: Sort, written: object) -> tuple[type[Node], Mapping[str, Any]]:
        """The word that is written, and the fields that it is given."""
        known = self._words[sort]
        if isinstance(written, str) and written in known:
            return known[written](), {}
        table = longhand(sort, written)
        found = [known[key]() for key in table if key in known]
        if not found:
            raise InvalidValue(unknown(SORTS[sort], next(iter(table), ""), tuple(known)))
        # A field may share its name with a word, and stored tables need not keep their order.
        model = max(found, key=lambda each: len(table.keys() & keys_of(each))) if len(found) > 1 else found[0]
        fields = table
        if model.word not in keys_of(model):
            fields = table[model.word] if isinstance(table[model.word], dict) else {model.word: None}
            fields = fields | {key: value for key, value in table.items() if key != model.word}
            if model.word in fields:
                raise InvalidValue(text_key("core.word-takes-no-value", word=model.word))
        for key in fields.keys() - keys_of(model):
            raise InvalidValue(unknown(text_key("core.a-field-of", word=model.word), key, keys_of(model)))
        return model, fields


@cache
def keys_of(model: type[Node]) -> frozenset[str]:
    """A word's fields, as they are written."""
    return frozenset(field.alias or name for name, field in model.model_fields.items())


def _itself(node: type[Node]) -> type[Node]:
    return node
