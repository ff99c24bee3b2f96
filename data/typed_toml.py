"""TOML as a GM types it: with a phone's curled quotes and capitals, and `True` for `true`."""

import re
from typing import Any

_TOKEN = re.compile(
    r"""
    "{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:"{3,5}|\Z) | '{3}[\s\S]*?(?:'{3,5}|\Z)
    | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' | \#.*
    | [“”„]{3}(?P<long>[\s\S]*?)(?:[“”]{3}|\Z)
    | ^(?P<key>[ \t]*+[\w.-]++[ \t]*+=[ \t]*+)[“”„](?![“”]{2})(?P<whole>.*)[“”](?=[ \t]*+(?:\#[^“”\n]*+)?$)
    | ["“”„](?P<short>.*?)["“”](?=[ \t]*+(?:[,\]}\#=.]|$))
    | [‘’](?P<single>.*?)[‘’](?=[ \t]*+(?:[,\]}\#]|$))
    | ["'“”„‘’].*
    | \b(?P<truth>True|TRUE|False|FALSE)\b
    """,
    re.VERBOSE | re.MULTILINE,
)
"""Strings and comments are matched so as to be left alone, and so is the rest of a line whose quote never closes."""
_UNSAFE = re.compile(r"""(\\[nt"\\])|[\\"]""")


def mended(text: str) -> str:
    """Typed TOML with its slips mended. Curled quotes are straightened only where they stand for TOML's own."""
    return _TOKEN.sub(_mend, text)


def _mend(found: re.Match[str]) -> str:
    if found.lastgroup is None:
        return found[0]
    if found.lastgroup == "truth":
        return found[0].lower()
    quote = '"""' if found.lastgroup == "long" else '"'
    inside = _UNSAFE.sub(lambda each: each[1] or f"\\{each[0]}", found[found.lastgroup])
    return f"{found['key'] or ''}{quote}{inside}{quote}"


def with_plain_keys(document: dict[str, Any]) -> dict[str, Any]:
    """A document with its headings and their fields in lower case, and a `[heading]` as one `[[heading]]`."""
    plain: dict[str, Any] = {}
    for key, value in document.items():
        rows = [value] if isinstance(value, dict) else value
        if isinstance(rows, list) and isinstance(plain.get(key.lower(), []), list):
            plain.setdefault(key.lower(), []).extend(_lowered(row) if isinstance(row, dict) else row for row in rows)
        else:
            plain[_free(key, plain)] = value
    return plain


def _lowered(fields: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in fields.items():
        plain[_free(key, plain)] = value
    return plain


def _free(key: str, taken: dict[str, Any]) -> str:
    """A key that is not taken.

    One that is given twice gets a name that no field has, so that it is refused and not dropped.
    """
    return f"{key} (a second time)" if key.lower() in taken else key.lower()
