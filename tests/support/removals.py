"""Each way of taking one clause or one step out of some rules."""

from collections import Counter
from functools import cache
from typing import NamedTuple, get_args

from annotated_types import MinLen
from pydantic import BaseModel

from rules.core.content.clauses import Clause
from rules.core.content.script import Holds, Sort, listed
from rules.core.effects.nodes import Node, Reads
from rules.core.effects.words import keys_of
from rules.frostgrave.game import GAME as FROSTGRAVE


class Removal(NamedTuple):
    label: str
    """Such as `react wounded > do if > then heal`. It changes only if what it names, or a namesake beside it, does."""
    original: BaseModel
    fields: dict
    path: tuple
    """The clauses and steps that lead to what is taken out, which is last: each a model and its written fields."""

    @property
    def entry(self):
        """The rules without it."""
        return type(self.original).model_validate(self.fields)


def removals(entry, game=FROSTGRAVE):
    """Every removal from an entry, or from any other model that holds clauses or steps, outermost first."""
    written = entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    found = _from_table(game.vocabulary, type(entry), written)
    return [Removal(" > ".join(names), entry, fields, path) for names, fields, path in found]


def _from_table(words, model, table):
    for key, held, fewest in _holders(model):
        items, seen = listed(table.get(key) or []), Counter()
        for index, item in enumerate(items):
            inner, fields = words.recognise(Sort.STEP, item) if held is Sort.STEP else (held, item)
            if not isinstance(fields, dict):  # A table in shorthand, such as an item by its name, holds no rules.
                continue
            name = f"{key} {_name(inner, fields)}".strip()
            seen[name] += 1
            name += f" #{seen[name]}" if seen[name] > 1 else ""
            before, after, here = items[:index], items[index + 1 :], ((inner, fields),)
            if issubclass(inner, Clause | Node) and len(items) > fewest:
                yield (name,), {**table, key: before + after}, here
            for names, changed, path in _from_table(words, inner, fields):
                rewritten = {inner.word: changed} if held is Sort.STEP and inner.word not in keys_of(inner) else changed
                value = [*before, rewritten, *after] if isinstance(table[key], list) else rewritten
                yield (name, *names), {**table, key: value}, here + path


def _name(model, fields):
    if issubclass(model, Node):
        return model.word
    keys = ("value", "on", "grants", "forbids", "entries", "option")
    return " ".join(str(each) for key in keys for each in listed(fields.get(key, [])))


@cache
def _holders(model):
    """A model's fields that may lead to clauses or steps: the key, what it holds, and how many it must."""
    found = []
    for name, field in model.model_fields.items():
        if held := _held((field.annotation, *field.metadata)):
            fewest = max((each.min_length for each in field.metadata if isinstance(each, MinLen)), default=0)
            found.append((field.alias or name, held, fewest))
    return found


def _held(annotations):
    for each in annotations:
        if isinstance(each, Reads | Holds) and each.sort is Sort.STEP:
            return Sort.STEP
        if isinstance(each, type) and issubclass(each, BaseModel) and not issubclass(each, Node):
            return each
        if getattr(each, "__origin__", None) is not dict and (inner := _held(get_args(each))):
            return inner
    return None
