"""What pydantic finds wrong with an author's fields, as one fault: where it lies, and what would have been right."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any, TypeAlias, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from rules.core.content.parts import unknown
from rules.core.model.text_keys import InvalidValue, Text, text_key

M = TypeVar("M", bound=BaseModel)

Path: TypeAlias = tuple[str | int, ...]
"""Keys, and places in lists from 0."""

_MOST_LISTED = 6
_MISSING, _EXTRA = "missing", "extra_forbidden"
_CHOICES = ("literal_error", "enum")
_FEW = 6
_QUOTED = re.compile(r"'([^']*)'")
_WANTED = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), text_key("core.needs-whole-number")),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), text_key("core.needs-number")),
    **dict.fromkeys(("bool_type", "bool_parsing"), text_key("core.needs-truth")),
    **dict.fromkeys(("tuple_type", "list_type", "frozen_set_type"), text_key("core.needs-list")),
    **dict.fromkeys(("dict_type", "model_type"), text_key("core.needs-table")),
    "string_type": text_key("core.needs-text"),
    _MISSING: text_key("core.field-missing"),
}


class Fault(ValueError):
    """A validator may raise it, and its path then goes on from the validator's own."""

    def __init__(self, path: Path, problem: Text) -> None:
        super().__init__(repr(problem))
        self.path, self.problem = path, problem


def validate(model: type[M], fields: object, context: object = None) -> M:
    """Raises `Fault`."""
    try:
        return model.model_validate(fields, context=context)
    except ValidationError as error:
        raise fault_in(error.errors(), model, fields) from error


def within_fields(errors: Sequence[ErrorDetails]) -> list[ErrorDetails]:
    """The errors that are not one of the model's own fields too many or too few."""
    return [error for error in errors if error["loc"][1:] or error["type"] not in (_MISSING, _EXTRA)]


def fault_in(errors: Sequence[ErrorDetails], model: type[BaseModel] | None, fields: object) -> Fault:
    # A misspelt field is also a missing one.
    first = next((error for error in errors if error["type"] == _EXTRA), errors[0])
    path = _written_path(first, fields)
    if first["type"] == _EXTRA:
        known = tuple(key for each in _models_at(model, first["loc"][:-1]) for key in _keys(each))
        few = 0 < len(known) <= _MOST_LISTED
        what = text_key("core.a-field-among", known=", ".join(known)) if few else text_key("core.a-field")
        return Fault(path, unknown(what, str(first["loc"][-1]), known))
    # Each member of a union has its own error. The one that says most counts.
    found = [(_written_path(error, fields), error) for error in errors[:20]]
    rivals = [(at, error) for at, error in found if at[: len(path)] == path]
    path, first = max(rivals, key=lambda each: (len(each[0]), each[1]["type"] in ("value_error", *_CHOICES)))
    cause = first.get("ctx", {}).get("error")
    if isinstance(cause, Fault):
        return Fault((*path, *cause.path), cause.problem)
    return Fault(path, cause.problem if isinstance(cause, InvalidValue) else _problem(first))


def readable(path: Sequence[str | int]) -> str:
    """A path as people count, such as `react 1, do 2, tags`."""
    return "".join(f" {step + 1}" if isinstance(step, int) else f", {step[:64]}" for step in path).removeprefix(", ")


def path_of(field: str) -> Path:
    """The path that `readable` wrote."""
    return tuple(int(word) - 1 if word.isdecimal() else word for word in field.replace(",", " ").split())


def _problem(error: ErrorDetails) -> Text:
    if error["type"] in _CHOICES:
        expected, given = error["ctx"]["expected"], error["input"]
        name, known = str(given.value if isinstance(given, Enum) else given), tuple(_QUOTED.findall(expected))
        if len(known) > _FEW:
            return unknown(text_key("core.a-choice"), name, known)
        return unknown(text_key("core.one-of", choices=expected.replace("'", "")), name, known)
    return _WANTED.get(error["type"], str(error.get("ctx", {}).get("error", error["msg"])))


def _written_path(error: ErrorDetails, fields: Any) -> Path:  # noqa: ANN401
    """An error's place, without the members of unions and the lists that pydantic has put in."""
    path: list[str | int] = []
    for step in error["loc"]:
        in_list = isinstance(fields, list | tuple) and isinstance(step, int) and step < len(fields)
        if in_list or (isinstance(fields, dict) and step in fields):
            path.append(step)
            fields = fields[step]
    return (*path, error["loc"][-1]) if error["type"] == _MISSING else tuple(path)


def _models_at(model: type[BaseModel] | None, place: Path) -> list[type[BaseModel]]:
    models = [model] if model else []
    for step in place:
        inner = [field for each in models for name, field in each.model_fields.items() if step in (name, field.alias)]
        models = [each for field in inner for each in _models_in(field.annotation)] or models
    return models


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for each in arguments:
            yield from _models_in(each)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation


def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]
