"""Users' JSON and TOML, within bounds: they can cost far more to parse and check than their size suggests."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

import rtoml
import tomli_w

from data.faults import BadContent
from data.text import tidy
from data.toml_lines import bracket_fault
from data.typed_toml import mended
from rules.core.model.refusals import OverLimit

MAX_VALUES = 250_000
MAX_KEY_PARTS = 20
MAX_NESTING = 32

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")


def check_values(document: bytes, most: int = MAX_VALUES) -> None:
    """Refuses JSON that holds too many values.

    Two bytes can make an object, and then a validation error, of some hundreds. Counting them needs no parsing.
    """
    if sum(map(document.count, b",[{")) > most:
        raise OverLimit("values in a file", most)


def parse_toml(text: str, most_values: int = MAX_VALUES) -> dict[str, Any]:
    """Raises `ValueError` or `RecursionError` if it is not TOML."""
    check_values(text.encode(), most_values)
    _check_keys(text)
    if text.lstrip().startswith("{"):
        raise ValueError("This looks like JSON, and TOML is needed")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        _check_keys(retyped := mended(text))
    try:
        return tomllib.loads(retyped)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(". ".join(filter(None, [str(error), bracket_fault(retyped)]))) from error


def parse_own_toml(text: str, source: str) -> dict[str, Any]:
    """A file that comes with the bot. It needs no bounds or mending, and rtoml reads it six times as fast."""
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        raise BadContent(source, "", "", str(error)) from error


def _check_keys(text: str) -> None:
    """Refuses very long keys, since tomllib takes time and memory by the square of a key's length."""
    if _LONG_KEY.search(text):
        raise OverLimit("words joined by full stops", MAX_KEY_PARTS)


def write_toml(fields: Mapping[str, Any], listed_as: str = "", *, dotted: str = "", tall: str = "") -> str:
    """TOML that reads back the same. With `listed_as` it is one `[[listed_as]]`, after which an author can add more.

    Each field takes a line, except that the table `dotted` takes one for each key, and the list `tall` one for each
    item. Left to itself, tomli-w gives nested tables headings, which capture any line added below them and repeat
    their whole path, so that a small file can grow without bound.
    """
    lines = [f"[[{_key(listed_as)}]]"] if listed_as else []
    for key, value in _without_none(fields).items():
        if key == dotted:
            for inner, each in value.items():
                lines += _field(f"{_key(key)}.{_key(inner)}", each, tall=inner == tall)
        else:
            lines += _field(_key(key), value, tall=key == tall)
    return "".join(f"{_safe_from_tidying(line)}\n" for line in lines)


def _field(key: str, value: object, *, tall: bool) -> list[str]:
    if tall and isinstance(value, list):
        return [f"{key} = [", *(f"  {_inline(each)}," for each in value), "]"]
    return [f"{key} = {_inline(value)}"]


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    """A value as TOML on one line.

    Within a mixed list tomli-w writes anything inline. Its only line breaks are those of lists.
    """
    written = tomli_w.dumps({"_": [value, 0]}, indent=0).removeprefix("_ = [\n").removesuffix(",\n0,\n]\n")
    return written.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")


def _without_none(value: Any, depth: int = 0) -> Any:  # noqa: ANN401
    # tomli-w keeps the text of a table at every level that it is nested.
    if depth > MAX_NESTING:
        raise OverLimit("levels of brackets", MAX_NESTING)
    if isinstance(value, Mapping):
        return {key: _without_none(each, depth + 1) for key, each in value.items() if each is not None}
    return [_without_none(each, depth + 1) for each in value] if isinstance(value, list) else value


def _safe_from_tidying(line: str) -> str:
    """A line of TOML that reading will not alter.

    Whatever reading would tidy away or refuse can only be within quotes, where it may be escaped.
    """
    if tidy(line) != line:
        line = _STRING.sub(lambda found: found[0] if tidy(found[0]) == found[0] else _escaped(found[0]), line)
    return _LONG_KEY.sub(lambda found: found[0].replace(".", "\\u002E"), line)


def _escaped(string: str) -> str:
    return re.sub(r"[^\t -~]", lambda found: f"\\U{ord(found[0]):08X}", string)
