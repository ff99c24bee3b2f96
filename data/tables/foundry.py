"""Roll tables exported by Foundry VTT, of any version, with the chances that they have there."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from data.tables import notes
from data.tables.draft import MAX_CHARACTERS, MAX_RESULT, MODIFIED, Draft, DraftRow, even_dice, joined_range
from data.tables.faults import QUOTED, NoTableFound
from data.tables.foundry_text import foundry_text
from data.tables.html_pages import html_text
from data.tables.naming import linkable, pending_link
from data.tables.source_lines import SourceLines
from data.text import tidy
from rules.core.model.refusals import OverLimit
from rules.core.tables.checks import UnusableTableDice, totals_of
from rules.core.tables.markup import AGAIN
from rules.core.tables.table import MAX_ROWS

_BLANK = "—"
_LARGEST = 10**6
_ONLY_FOUNDRY = {"_id", "drawn", "documentUuid", "documentCollection", "resultId", "img"}
_ACTORS_VALUE = re.compile(r"\s*[-+]?\s*@[\w.]+")
_ONE_DIE = re.compile(r"1?d(\d+|%)", re.IGNORECASE)
_TABLE_COLLECTION = re.compile(r"(?:^|[-_ ]|roll|rollable|random)tables?\b", re.IGNORECASE)


class _Result(NamedTuple):
    low: int
    high: int
    text: str
    line: int


def is_foundry(fields: dict[str, Any]) -> bool:
    results = fields.get("results")
    if not isinstance(results, list) or not results or not all(isinstance(each, dict) for each in results):
        return False
    has_ranges = all(isinstance(each.get("range"), list) for each in results)
    return (has_ranges and ("formula" in fields or "type" in results[0])) or bool(results[0].keys() & _ONLY_FOUNDRY)


def foundry_draft(fields: dict[str, Any], source: SourceLines) -> Draft:
    if len(fields["results"]) > MAX_ROWS:
        raise OverLimit("rows in a table", MAX_ROWS)
    draft = Draft(
        name=linkable(_string(fields.get("name"))),
        note=html_text(_string(fields.get("description"))),
        anchor=_string(fields.get("_id")) or _exported_id(fields),
        repeats=fields.get("replacement") is not False,
        in_columns=True,
    )
    results = _results(draft, fields["results"], source)
    if not results:
        raise NoTableFound
    if drawn := sum(each.get("drawn") is True for each in fields["results"]):
        draft.remarks.append(notes.DrawnRowsReturned(drawn))
    dice = _dice(draft, _string(fields.get("formula")), max(result.high for result in results))
    rows = list(_without_overlaps(draft, results))
    # Dice that we cannot roll are refused later, unless others are given.
    with suppress(UnusableTableDice):
        totals = totals_of(dice)
        if not (reached := sum(bool(_within(totals, each.low, each.high)) for each in results)):
            raise NoTableFound
        if reached < len(results):
            draft.remarks.append(notes.RowsNeedModifier(len(results) - reached, dice))
        dice, rows = _without_gaps(draft, dice, rows)
    draft.dice = dice + MODIFIED
    draft.rows = [DraftRow(row.line, row.text, roll=joined_range(str(row.low), str(row.high))) for row in rows]
    return draft


def _results(draft: Draft, listed: list[dict[str, Any]], source: SourceLines) -> list[_Result]:
    ranges = [_range(each.get("range")) for each in listed]
    if not any(ranges):
        # Foundry works the ranges out from the weights when none has been set.
        weights = [max(_whole(each.get("weight", 1)) or 0, 0) for each in listed]
        ranges = [(end - weight + 1, end) for weight, end in zip(weights, accumulate(weights), strict=True)]
    results, unreachable, blank, characters = [], [], 0, 0
    for each, span in zip(listed, ranges, strict=True):
        line = source.next_holding(_string(each.get("text")) or _string(each.get("name")))
        text = _text(each, draft.anchor)
        if (characters := characters + len(text)) > MAX_CHARACTERS:
            raise OverLimit("characters in a table", MAX_CHARACTERS)
        if span and span[0] <= span[1]:
            results.append(_Result(*span, text or _BLANK, line))
            blank += not text
        else:
            unreachable.append(text)
    if blank:
        draft.remarks.append(notes.BlankRows(blank))
    if unreachable:
        draft.remarks.append(notes.UnreachableRows(len(unreachable), tidy(unreachable[0])[:QUOTED]))
    return results


def _text(result: dict[str, Any], own_id: str) -> str:
    """A result's text.

    Until version 13 a result had `text`. Since then it has `name` and `description`, and either may be blank.
    """
    name, text, description = (
        foundry_text(_string(result.get(key)), own_id) for key in ("name", "text", "description")
    )
    name, description = (name, description or text) if name else (text, description)
    if (target := _linked_table(result)) is not None:
        link = pending_link(target, tidy(name) or target)
        return link if description in ("", name) else f"{link}: {description}"
    if not name or (description.startswith(name) and not description[len(name) : len(name) + 1].isalnum()):
        return description
    return f"{name}: {description}" if description else name


def _linked_table(result: dict[str, Any]) -> str | None:
    if result.get("type") in (0, "0", "text", None):
        return None
    if uuid := _string(result.get("documentUuid")):
        *_, kind, target = ["", *uuid.split(".")]
        return target if kind == "RollTable" else None
    # Older versions name only the compendium, such as "dnd5e.tables", and not what it holds.
    collection = _string(result.get("documentCollection")) or _string(result.get("collection"))
    is_table = _TABLE_COLLECTION.search(collection.rpartition(".")[2])
    return _string(result.get("documentId")) or _string(result.get("resultId")) if is_table else None


def _dice(draft: Draft, formula: str, highest: int) -> str:
    dice = _ACTORS_VALUE.sub("", formula).strip(" +") or even_dice(highest)
    if found := _ONE_DIE.fullmatch(dice):
        # There, a d66 has sixty-six sides.
        dice = even_dice(100 if found[1] == "%" else int(found[1][:8]))
    elif dice.isdecimal():
        dice = f"d1*{dice}"  # Anywhere else, a bare number means a die with that many sides.
    if "@" in formula:
        draft.remarks.append(notes.FormulaChanged(formula[:QUOTED], dice))
    return dice


def _without_overlaps(draft: Draft, results: list[_Result]) -> Iterator[_Result]:
    """The results with no total covered twice.

    Foundry gives every result that covers the total, so those totals get a row that holds them all.
    """
    starts = sorted(range(len(results)), key=lambda index: -results[index].low)
    edges = sorted({edge for each in results for edge in (each.low, each.high + 1)})
    current: list[int] = []
    characters, shared = 0, []
    for low, end in pairwise(edges):
        current = [index for index in current if results[index].high >= low]
        while starts and results[starts[-1]].low == low:
            current.append(starts.pop())
        text = "; ".join(results[index].text for index in sorted(current))
        if (characters := characters + len(text)) > MAX_CHARACTERS:
            raise OverLimit("characters in a table", MAX_CHARACTERS)
        if len(current) > 1:
            shared.append(low)
            if len(text) > MAX_RESULT:
                raise OverLimit("characters in the results that share one roll", MAX_RESULT)
        if current:
            yield _Result(low, end - 1, text, results[current[-1]].line)
    if shared:
        draft.remarks.append(notes.RowsShareTotals(shared[0]))


def _without_gaps(draft: Draft, dice: str, rows: list[_Result]) -> tuple[str, list[_Result]]:
    """The dice and the rows with no total left uncovered.

    Foundry rolls again on a total with no row. One die can simply be smaller; several need rows that say so.
    """
    totals = totals_of(dice)
    missing = len(totals) - sum(_within(totals, row.low, row.high) for row in rows)
    written = dice
    if missing and dice == even_dice(len(totals)):
        closed, shift, end = [], 0, 0
        for row in rows:
            shift += max(row.low - max(end, 0) - 1, 0)
            closed.append(row._replace(low=row.low - shift, high=row.high - shift))
            end = row.high
        dice, rows = even_dice(len(totals) - missing), closed
        totals = totals_of(dice)
    if missing:
        draft.remarks.append(notes.RepeatsTotals(missing, written, dice))
    lows, highs = [totals[0], *(row.high + 1 for row in rows)], [*(row.low - 1 for row in rows), totals[-1]]
    gaps = [
        _Result(low, high, AGAIN, rows[0].line)
        for low, high in zip(lows, highs, strict=True)
        if low <= high and (_within(totals, low, high) or low > totals[-1] or high < totals[0])
    ]
    return dice, sorted([*rows, *gaps])


def _within(totals: tuple[int, ...], low: int, high: int) -> int:
    return bisect_right(totals, high) - bisect_left(totals, low)


def _range(value: object) -> tuple[int, int] | None:
    ends = [_whole(each) for each in value] if isinstance(value, list) else []
    match ends:
        case [int(low), int(high)]:
            return low, high
        case [int(only)]:
            return only, only
    return None


def _whole(value: object) -> int | None:
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,7}", value.strip()):
        value = int(value)
    return int(max(-_LARGEST, min(value, _LARGEST))) if isinstance(value, int | float) else None


def _exported_id(fields: dict[str, Any]) -> str:
    match fields:
        case {"_stats": {"exportSource": {"uuid": str(uuid)}}} | {"flags": {"core": {"sourceId": str(uuid)}}}:
            return tidy(uuid).rpartition(".")[2]
    return ""


def _string(value: object) -> str:
    return tidy(str(value)).strip() if isinstance(value, str | int | float) else ""
