"""JSON and TOML tables, in our own shape and the others that people and programs write."""

import json
import re
from collections import Counter
from typing import Any

from data.parsing import parse_toml
from data.tables.draft import MODIFIED, Draft, DraftRow, joined_range
from data.tables.faults import QUOTED, NoTableFound, UnreadableTableFile
from data.tables.foundry import foundry_draft, is_foundry
from data.tables.headings import is_roll_heading
from data.tables.naming import linkable
from data.tables.notes import SkippedPart
from data.tables.ranges import is_roll
from data.tables.source_lines import SourceLines
from data.text import tidy
from rules.core.model.refusals import OverLimit
from rules.core.tables.table import MAX_ROWS

_ROWS = ("rows", "results", "entries", "items", "row", "table", "tables", "data")
_NAME = ("name", "title")
_DICE = ("dice", "die", "formula", "roll")
_NOTE = ("note", "description")
_TEXT = ("text", "result", "outcome", "entry", "name", "item", "description", "value")
_DETAIL = ("detail", "details", "description")
_LOW, _HIGH = ("min", "low", "from", "floor"), ("max", "high", "to", "ceiling")
_BOOKKEEPING = ("weight", "id", "_id", "$id")
_MAX_NESTING = 4
_MOST_BROKEN = 10
_JSON_LINES = re.compile(r"\{.*+\n\{")
_NOT_SPACE = re.compile(r"\S")


def json_drafts(text: str) -> list[Draft]:
    """The drafts in a JSON file. Several documents may follow one another, as in a Foundry compendium."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)
    reader, drafts, position, broken = _Document(text), [], 0, 0
    while start := _NOT_SPACE.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            if not _JSON_LINES.match(text) or (broken := broken + 1) > _MOST_BROKEN:
                raise UnreadableTableFile("json", _problem(error)) from error
            drafts.append(Draft(skipped=[SkippedPart("line", "", text.count("\n", 0, start.start()) + 1)]))
            position = text.find("\n", start.start()) % (len(text) + 1)
        else:
            drafts += reader.drafts(document)
    return drafts


def toml_drafts(text: str) -> list[Draft]:
    try:
        document = parse_toml(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableTableFile("toml", _problem(error)) from error
    return _Document(text).drafts(document)


def _problem(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg} (at line {error.lineno}, column {error.colno})"
    return "It is nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"The key “{tidy(key)[:QUOTED]}” is used twice")
    return fields


class _Document:
    """Walks a parsed document, finding each row's line in the source as it goes."""

    def __init__(self, source: str) -> None:
        self._lines = SourceLines(source)
        self._parts = 0

    def drafts(self, value: object, name: str = "", depth: int = 0) -> list[Draft]:
        self._count(1)
        if not isinstance(value, list | dict):
            raise NoTableFound
        if depth > _MAX_NESTING:
            return [_skipped(name)]
        if isinstance(value, list):
            if value and all(isinstance(item, dict) and _rows_key(_lowered(item)) for item in value):
                return [draft for item in value for draft in self.drafts(item, "", depth + 1)]
            return [Draft(name=name, rows=[self._row(item) for item in value])]
        if is_foundry(value):
            self._count(len(value["results"]))
            return [foundry_draft(value, self._lines)]
        return self._drafts_of_fields(value, name, depth)

    def _drafts_of_fields(self, value: dict[str, Any], name: str, depth: int) -> list[Draft]:
        fields = _lowered(value)
        parts = {key: item for key, item in value.items() if isinstance(item, list | dict) and item}
        if key := _rows_key(fields):
            drafts = self.drafts(fields[key], "", depth + 1)
            unread = [each for each in parts if each.strip().casefold() != key]
        elif any(map(is_roll, value)):
            rows = [[key, item] for key, item in value.items() if key.casefold() not in (*_NAME, *_DICE, *_NOTE)]
            drafts, unread = [Draft(rows=list(map(self._row, rows)))], []
        else:
            drafts = [draft for key, item in parts.items() for draft in self.drafts(item, _named(key), depth + 1)]
            return drafts + [_skipped(key) for key in value if key not in parts] if drafts else [_skipped(name)]
        for draft in drafts:
            draft.name = draft.name or _pick(fields, *_NAME) or name
            draft.dice = draft.dice or _dice(_pick(fields, *_DICE))
            draft.note = draft.note or _pick(fields, *_NOTE)
            draft.repeats = draft.repeats and fields.get("replacement") is not False
        return drafts + list(map(_skipped, unread))

    def _count(self, parts: int) -> None:
        self._parts += parts
        if self._parts > 4 * MAX_ROWS:
            raise OverLimit("rows in a table", MAX_ROWS)

    def _row(self, item: object) -> DraftRow:
        self._count(1)
        match item:
            case dict():
                row = _row_of_fields(item)
            case [low, int(high), text, *detail]:
                row = DraftRow(0, _text(text), _joined(detail), joined_range(_text(low), str(high)))
            case [roll, dict(fields)]:
                row = _row_of_fields(fields)._replace(roll=_range(roll))
            case [roll, text, *detail]:
                row = DraftRow(0, _text(text), _joined(detail), _range(roll))
            case [text] | text:
                row = DraftRow(0, _text(text))
        return row._replace(line=self._lines.next_holding(row.text or '"'))


def _row_of_fields(written: dict[str, Any]) -> DraftRow:
    """A row from its fields. Those that we have no use for are kept as its detail."""
    fields = _lowered(written)
    roll_key = next((key for key in fields if is_roll_heading(key)), "")
    roll = _range(fields.get(roll_key)) or joined_range(_pick(fields, *_LOW), _pick(fields, *_HIGH))
    others = [key for key in fields if key not in (roll_key, *_LOW, *_HIGH, *_BOOKKEEPING) and _text(fields[key])]
    words = [] if fields.keys() & _TEXT else sorted(others, key=lambda key: not _has_words(fields[key]))
    text_key = next((key for key in (*_TEXT, *words) if key in others), "")
    details = [
        _text(fields[key]) if key in _DETAIL else f"{tidy(key)}: {_text(fields[key])}"
        for key in others
        if key != text_key and (key == "detail" or fields[key] != fields.get(text_key))
    ]
    return DraftRow(0, _text(fields.get(text_key)), " · ".join(details), roll or None, _pick(fields, "weight") or "1")


def _has_words(value: object) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def _rows_key(fields: dict[str, Any]) -> str:
    """The field that holds one table's rows. Beside other lists and with no title, `items` is just another of them."""
    parts = [key for key, item in fields.items() if isinstance(item, list | dict) and (item or key in _ROWS)]
    is_one_table = len(parts) == 1 or bool(_pick(fields, *_NAME, *_DICE))
    return next((key for key in _ROWS if key in parts and (is_one_table or key in ("rows", "table", "tables"))), "")


def _named(key: str) -> str:
    return linkable(tidy(key))


def _skipped(field: str) -> Draft:
    return Draft(skipped=[SkippedPart("field", tidy(field)[:QUOTED])] if field else [])


def _lowered(fields: dict[str, Any]) -> dict[str, Any]:
    return {key.strip().casefold(): value for key, value in fields.items()}


def _pick(fields: dict[str, Any], *keys: str) -> str:
    return next(filter(None, (_text(fields.get(key)) for key in keys)), "")


def _dice(text: str) -> str:
    dice = text.removesuffix(MODIFIED)
    return f"d{dice}" if dice.isdecimal() else text


def _range(value: object) -> str:
    match value:
        case [low, high]:
            return joined_range(_text(low), _text(high))
        case list():
            return ", ".join(map(_text, value))
    return _text(value)


def _joined(values: list[object]) -> str:
    return " · ".join(filter(None, map(_text, values)))


def _text(value: object, depth: int = 0) -> str:
    if isinstance(value, list | dict) and depth > _MAX_NESTING:
        return "…"
    if isinstance(value, dict):
        return ", ".join(f"{tidy(key)}: {text}" for key, each in value.items() if (text := _text(each, depth + 1)))
    if isinstance(value, list):
        return ", ".join(filter(None, (_text(each, depth + 1) for each in value)))
    return "" if value is None else tidy(str(value)).strip()
