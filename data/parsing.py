"""Bounds on users' JSON and TOML, which can cost far more to parse and check than their size suggests."""

import json
import re
import tomllib
from typing import Any

from data.tables.decoding import tidy
from rules.core.refusals import OverLimit

MAX_VALUES = 250_000
MAX_KEY_PARTS = 20

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MAX_KEY_PARTS}}}")


def check_values(document: bytes, most: int = MAX_VALUES) -> None:
    """Two bytes can make an object, and then a validation error, of some hundreds. Counting them needs no parsing."""
    if sum(map(document.count, b",[{")) > most:
        raise OverLimit("values in a file", most)


def parse_toml(text: str, most_values: int = MAX_VALUES) -> dict[str, Any]:
    """Raises `ValueError` or `RecursionError` if it is not TOML."""
    check_values(text.encode(), most_values)
    # tomllib takes time and memory by the square of a key's length.
    if _LONG_KEY.search(text):
        raise OverLimit("words joined by full stops", MAX_KEY_PARTS)
    return tomllib.loads(text)


def toml_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else toml_scalar(key)


def toml_scalar(value: object) -> str:
    """TOML spells strings, numbers and truth as JSON does. Whatever reading would tidy away or refuse is escaped."""
    written = json.dumps(value, ensure_ascii=False)
    if tidy(written) != written:
        written = re.sub(r"[^ -~]", lambda found: f"\\U{ord(found[0]):08X}", written)
    return _LONG_KEY.sub(lambda found: found[0].replace(".", "\\u002E"), written)
