"""An entry as `amend` clauses leave it."""

from contextlib import suppress
from typing import Any

from rules.core.content.clauses import Amend
from rules.core.content.entries import Entry
from rules.core.content.script import Sort
from rules.core.effects.words import Words, keys_of


def amended(words: Words, entry: Entry, clause: Amend, working: str) -> Entry:
    """`working` is the moment at which the entry does its work."""
    fields, more = entry.model_dump(mode="json"), clause.model_dump(mode="json")
    react = [each | {"do": _with_fields(words, each["do"], clause)} for each in fields["react"]]
    if clause.instead:
        react = [each for each in react if each["on"] != working] + [{"on": working, "do": more["instead"]}]
    if clause.also:
        react.append({"on": working, "do": more["also"], "order": max((each.order for each in entry.react), default=0)})
    fields |= {"react": react, "profile": entry.profile | clause.profile}
    return Entry.model_validate(fields | {key: fields[key] + more[key] for key in ("modify", "permit", "react")})


def _with_fields(words: Words, written: Any, clause: Amend) -> Any:  # noqa: ANN401
    if isinstance(written, list):
        return [_with_fields(words, each, clause) for each in written]
    if isinstance(written, dict):
        written = {
            key: _with_fields(words, each, clause) if _may_be_steps(each) else each for key, each in written.items()
        }
    if isinstance(written, dict | str) and any(word == written or word in _keys(written) for word in clause.steps):
        with suppress(ValueError):
            model, fields = words.recognise(Sort.STEP, written)
            changed = {**fields, **clause.steps.get(model.word, {})}
            return changed if model.word in changed and model.word in keys_of(model) else {model.word: changed}
    return written


def _may_be_steps(value: object) -> bool:
    return isinstance(value, list | dict)


def _keys(written: dict[str, Any] | str) -> tuple[str, ...]:
    return tuple(written) if isinstance(written, dict) else ()
