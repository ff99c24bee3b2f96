"""What the reference says of a model's fields: what each takes, its default and its docstring."""

import ast
import inspect
from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import pairwise
from types import NoneType
from typing import Annotated, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from data.parsing import write_toml
from rules.core.content.script import Holds, Named, Script
from rules.core.effects.nodes import Node, Reads

_PLAIN: dict[object, str] = {bool: "true or false", int: "whole number", float: "number", str: "text", dict: "table"}


def prose(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


def as_toml(value: object) -> str:
    return write_toml({"_": value}).removeprefix("_ = ").rstrip("\n")


def note(model: type[BaseModel], name: str) -> str:
    """One field, as in "`to` (selection, usually `"it"`). Whom it is done to."."""
    field = model.model_fields[name]
    usual = "needed" if field.is_required() else _usual(field.default)
    takes = ", ".join(filter(None, (_takes(field.annotation, *field.metadata), _bounds(field), usual)))
    return f"`{field.alias or name}` ({takes}) {_docstrings(declarer(model, name)).get(name, '')}".rstrip()


def declarer(model: type[BaseModel], name: str) -> type[BaseModel]:
    """The class from which a model has a field."""
    return next((each for each in model.__mro__ if name in vars(each).get("__annotations__", ())), model)


def tables_within(model: type[BaseModel]) -> Iterator[type[BaseModel]]:
    """The models, other than words, that its fields hold."""
    pending = [field.annotation for field in model.model_fields.values()]
    while pending:
        each = pending.pop(0)
        if isinstance(each, type) and issubclass(each, BaseModel) and not issubclass(each, Node):
            yield each
        pending += get_args(each)


def _takes(annotation: object, *marks: object) -> str:
    for mark in marks:
        if isinstance(mark, Reads):
            return " or ".join((mark.sort, *(f"`{word}`" for word in mark.also)))
        if isinstance(mark, Holds):
            return f"list of {mark.sort}"
        if isinstance(mark, Named):
            return " or ".join((*(mark.among or (mark.what,)), *(f"`{word}`" for word in mark.also)))
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _takes(*inner)
    if origin is Literal:
        return " or ".join(f"`{each}`" for each in inner)
    if origin is tuple and ... not in inner:
        return "number, or lowest and highest" if inner == (int, int) else "pair"
    if origin in (tuple, list):
        return f"list of {_takes(inner[0])}"
    if inner and origin is not dict:
        return " or ".join(dict.fromkeys(_takes(each) for each in inner if each is not NoneType))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return " or ".join(f"`{each.value}`" for each in annotation)
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return f"table “{annotation.__name__}”"
    return _PLAIN.get(origin or annotation, "any value")


def _bounds(field: FieldInfo) -> str:
    least, most = (next((getattr(m, key) for m in field.metadata if hasattr(m, key)), None) for key in ("ge", "le"))
    if most is None:
        return "" if least is None else f"from {least:g}"
    return f"up to {most:g}" if least is None else f"{least:g} to {most:g}"


def _usual(default: object) -> str:
    if isinstance(default, Node):
        default = getattr(default, "exactly", default.word)
    if isinstance(default, Script) or not isinstance(default, str | int | float | tuple) or not default:
        return ""
    shown = ", ".join(map(str, default)) if isinstance(default, tuple) else default
    return f"usually `{f'{shown:g}' if isinstance(shown, float) else str(shown).lower()}`"


@cache
def _docstrings(model: type[BaseModel]) -> dict[str, str]:
    """The docstrings under a class's fields. A word that is made from a function has none."""
    if hasattr(model, "function"):
        return {}
    (tree,) = ast.parse(inspect.getsource(model)).body
    return {
        ast.unparse(field.target): prose(under.value.value)
        for field, under in pairwise(tree.body if isinstance(tree, ast.ClassDef) else ())
        if isinstance(field, ast.AnnAssign)
        and isinstance(under, ast.Expr)
        and isinstance(under.value, ast.Constant)
        and isinstance(under.value.value, str)
    }
