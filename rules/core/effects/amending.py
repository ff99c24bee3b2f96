"""An entry as `amend` clauses leave it."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from rules.core.content.clauses import Amend
from rules.core.content.entries import Entry
from rules.core.content.script import Holds, Sort, listed
from rules.core.effects.nodes import Node, Step
from rules.core.effects.words import Words, keys_of


def amended(words: Words, entry: Entry, clause: Amend, working: str, later: str = "") -> Entry:
    """`working` is the moment at which an entry does its work, and `later` that of one with none in a game."""
    if f"on {working}" not in entry.clauses and f"on {later}" in entry.clauses:
        working = later
    fields, more = entry.model_dump(mode="json"), clause.model_dump(mode="json")
    react, orders = fields["react"], [each.order for each in entry.react] or [0]
    if clause.steps or clause.without:
        react = [each | {"do": _steps(words, each["do"], clause)} for each in react]
    if clause.instead:
        react = [each for each in react if each["on"] != working] + [{"on": working, "do": more["instead"]}]
    if clause.first:
        react.insert(0, {"on": working, "do": more["first"], "order": min(0, *orders)})
    if clause.also:
        react.append({"on": working, "do": more["also"], "order": max(0, *orders)})
    fields |= {"react": react, "profile": entry.profile | clause.profile}
    return Entry.model_validate(fields | {key: fields[key] + more[key] for key in ("modify", "permit", "react")})


def _steps(words: Words, written: object, clause: Amend) -> list[Any]:
    steps = []
    for each in listed(written):
        model, fields = words.recognise(Sort.STEP, each)
        if model.word not in clause.without:
            changed = _within(words, words.node(Sort.STEP, each), fields, clause) | clause.steps.get(model.word, {})
            steps.append(changed if model.word in changed and model.word in keys_of(model) else _shut(model, changed))
    return steps


def _shut(model: type[Node], fields: dict[str, Any]) -> object:
    """A word as it is written when it is not given its main value."""
    if model.word not in keys_of(model):
        return {model.word: fields}
    main = next(each for name, each in model.model_fields.items() if (each.alias or name) == model.word)
    default = main.get_default()
    if isinstance(default, Node) and vars(default):
        default = default.model_dump(by_alias=True)
    return {model.word: default.word if isinstance(default, Node) else default, **fields} if fields else model.word


def _within(words: Words, read: BaseModel, written: Mapping[str, Any], clause: Amend) -> dict[str, Any]:
    """A table with the steps inside it amended. What it was `read` as tells which of its values are steps."""
    fields = dict(written)
    for name, field in type(read).model_fields.items():
        key, values = field.alias or name, listed(getattr(read, name))
        if key not in fields:
            continue
        if Holds(Sort.STEP) in field.metadata or any(isinstance(each, Step) for each in values):
            fields[key] = _steps(words, fields[key], clause)
        elif values and isinstance(values[0], BaseModel) and not isinstance(values[0], Node):
            inner = [_within(words, *pair, clause) for pair in zip(values, listed(fields[key]), strict=True)]
            fields[key] = inner if isinstance(getattr(read, name), tuple) else inner[0]
    return fields
