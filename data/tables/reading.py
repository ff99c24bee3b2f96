"""Reads the tables in whatever somebody pasted or uploaded."""

import re
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from data.tables.choosing import choose
from data.tables.documents import json_drafts, toml_drafts
from data.tables.draft import MODIFIED, NO_REPEATS, Draft, to_roll_table
from data.tables.exported import text_as_exported
from data.tables.faults import NoTableFound, UnreadableTableFile
from data.tables.headings import dice_in, name_in
from data.tables.naming import linkable, name_tables, resolve_links
from data.tables.notes import KeepsHighest, SkippedFaultyTable, TableNote
from data.tables.pages import text_drafts
from data.text import NotText, decode, tidy
from rules.core.dice.notation import as_typed
from rules.core.model.refusals import OverLimit, Reason, Refusal
from rules.core.tables.checks import check_table
from rules.core.tables.markup import with_dice_respelt
from rules.core.tables.table import RollTable

MAX_MEGABYTES = 9
"""The largest table's largest export is a little smaller."""
MAX_GUESSED_MEGABYTES = 1
"""Of text whose layout has to be worked out, which is slow."""
MAX_TABLES_IN_FILE = 50

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FENCED = re.compile(r"\A(\s*)```\w*(\n.*\n)```\s*\Z", re.DOTALL)
_HEAD = 8000
_LOOKS_EXPORTED = re.compile(rb'\nMin.Max.Result.Detail|"rows":\s*\[\s*\{\s*"min"|"results":\s*\[\s*\{')
_LOOKS_LIKE_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*(?:["{]|\[\s*["\d]+\s*[-",]))')
_LOOKS_LIKE_YAML = re.compile(r"^(?:rows|results|entries):\n *- \w+:.*\n +[\w-]", re.MULTILINE)
_LOOKS_LIKE_TOML = re.compile(r"^(?:rows|results|entries) *= *\[|^\[\[(?:table|rows?)\]\]$", re.MULTILINE)


class Reading(NamedTuple):
    tables: list[RollTable]
    """Each is sound in itself."""
    notes: list[TableNote]


def check_size(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise OverLimit("MB in a table file", MAX_MEGABYTES)


def _check_guessable(content: bytes) -> None:
    if len(content) > MAX_GUESSED_MEGABYTES * 2**20:
        raise OverLimit("MB in a table file that is neither xlsx nor laid out as an export", MAX_GUESSED_MEGABYTES)


def read_tables(content: bytes, filename: str = "", *, name: str = "", dice: str = "") -> Reading:
    """Reads a file's tables. `name` and `dice` override what the file says of its first table."""
    check_size(len(content))
    path = PurePath(tidy(filename))
    stem = linkable(path.stem.replace("_", " "))
    drafts, notes = choose(_drafts(content, path.suffix.lower(), stem))
    if not drafts:
        raise NoTableFound
    if len(drafts) > MAX_TABLES_IN_FILE:
        raise OverLimit("tables in a file", MAX_TABLES_IN_FILE)
    first, (dice, drawn_once) = drafts[0], NO_REPEATS.subn("", tidy(dice))
    first.dice, first.repeats = dice.strip() or first.dice, first.repeats and not drawn_once
    first.name = tidy(name).strip() or first.name
    name_tables(drafts, stem)
    resolve_links(drafts)
    tables, faults = [], []
    for draft in drafts:
        try:
            tables.append(_table(draft))
            notes += [replace(remark, name=draft.name) for remark in draft.remarks]
        except OverLimit:
            raise
        except Refusal as fault:
            faults.append((draft.name, fault))
    # One slip does not cost a page its other tables.
    if not tables:
        raise faults[0][1]
    return Reading(tables, [*(SkippedFaultyTable(name, Reason.of(fault)) for name, fault in faults), *notes])


def _table(draft: Draft) -> RollTable:
    if not name_in(draft.dice):
        draft.dice = _plainly(draft.dice)
    _keep_highest(draft)
    table = to_roll_table(draft)
    check_table(table)
    return table


def _keep_highest(draft: Draft) -> None:
    """Respells `k3` as `kh3`.

    Foundry, Obsidian and most people mean that by it, but a stored table takes it for the dice that show 3.
    """

    def respelt(dice: str) -> str:
        if (meant := as_typed(dice)) != dice and not any(isinstance(each, KeepsHighest) for each in draft.remarks):
            draft.remarks.append(KeepsHighest(dice, meant))
        return meant

    dice = draft.dice.removesuffix(MODIFIED)
    draft.dice = draft.dice.replace(dice, respelt(dice), 1)
    draft.rows = [
        row._replace(text=with_dice_respelt(row.text, respelt), detail=with_dice_respelt(row.detail, respelt))
        for row in draft.rows
    ]


def _plainly(dice: str) -> str:
    """Dice in their usual spelling: `1D6` as `d6`."""
    return dice_in(dice) or dice


def _drafts(content: bytes, suffix: str, stem: str) -> list[Draft]:
    if content.startswith(_ZIP):
        from data.tables.workbook import workbook_drafts  # openpyxl takes a tenth of a second to import.

        return workbook_drafts(content)
    if content.startswith(_OLD_OFFICE):
        raise UnreadableTableFile("xls")
    if not _LOOKS_EXPORTED.search(content[:_HEAD].replace(b"\0", b"")):
        _check_guessable(content)
    try:
        text = _FENCED.sub(r"\1\2", decode(content))
    except NotText as error:
        raise UnreadableTableFile("binary") from error
    if exported := text_as_exported(text):
        return [exported]
    if suffix == ".json" or _LOOKS_LIKE_JSON.match(text):
        return json_drafts(text)
    _check_guessable(content)
    if suffix == ".toml" or _LOOKS_LIKE_TOML.search(text):
        return toml_drafts(text)
    if _LOOKS_LIKE_YAML.search(text):
        raise UnreadableTableFile("yaml")
    return text_drafts(text, stem)
