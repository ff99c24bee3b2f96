"""The tables in a text file or a page of notes, whether it is Markdown, HTML, CSV or typed lines."""

import re
from itertools import pairwise

from data.tables.blocks import Block, Grid, Numbered, Prose
from data.tables.delimited import line_drafts
from data.tables.documents import json_drafts
from data.tables.draft import Draft, Evidence
from data.tables.grid import drafts_in
from data.tables.headings import dice_in, name_in
from data.tables.html_pages import html_blocks
from data.tables.labels import BULLET, label_of
from data.tables.markdown_pages import is_markdown, markdown_blocks
from data.text import without_file_marks
from rules.core.model.refusals import OverLimit
from rules.core.tables.table import MAX_ROWS

MAX_LINES = 4 * MAX_ROWS

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -] .*\n)*)+---\n")
_FENCED_EXPORT = re.compile(r'^```\w*\n(\{(?=[^`]*"results")[^`]*+)```', re.MULTILINE)
_IS_BBCODE = re.compile(r"\[/(?:td|b)\]", re.IGNORECASE)
_BBCODE = re.compile(r"\[(/?(?:table|tr|td|th|b|i|u))\]", re.IGNORECASE)
_DEEPEST = 7
_IS_HTML = re.compile(r"\s*<(?:!doctype|\?xml|html|head|body|meta|h\d|table|ol|ul)[\s>]", re.IGNORECASE)
_HAS_MARKDOWN = re.compile(r"^#+ |^ *\|", re.MULTILINE)


def text_drafts(text: str, stem: str) -> list[Draft]:
    """The drafts in a text file. `stem` is the file's name."""
    if _IS_HTML.match(text) and not _HAS_MARKDOWN.search(text):
        return _page_drafts(html_blocks(text))
    # A spreadsheet may save thousands of empty rows after the last real one.
    text = text.rstrip(",;\t\n ")
    if text.count("\n") > MAX_LINES:
        raise OverLimit("rows in a table", MAX_ROWS)
    exports = [draft for export in _FENCED_EXPORT.findall(text) for draft in json_drafts(export)]
    # Whatever is dropped leaves a blank line, so that refusals count lines as the author's editor does.
    text = without_file_marks(_FRONT_MATTER.sub(_blanked, _FENCED_EXPORT.sub(_blanked, text)))
    if _IS_BBCODE.search(text):
        text = _BBCODE.sub(r"<\1>", text).replace("[*]", "- ")
    if is_markdown(text):
        return exports + _page_drafts(markdown_blocks(text, stem))
    return exports + line_drafts(list(enumerate(text.split("\n"), 1)))


def _blanked(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _page_drafts(blocks: list[Block]) -> list[Draft]:
    drafts: list[Draft] = []
    headings: list[Numbered] = []
    intro: list[Numbered] = []
    is_first = True
    for block, after in pairwise([*_merged(blocks), None]):
        if isinstance(block, Prose):
            for line in (line for line in block.lines if line[1].startswith("#")):
                headings, is_first = [*(each for each in headings if _level(each) < _level(line)), line], True
            lines, intro = _without_intro(block.lines) if after else (block.lines, [])
            drafts += line_drafts(lines)
        elif block:
            drafts += _grid_drafts(block, headings, intro, is_first)
            intro, is_first = [], False
    return drafts


def _level(heading: Numbered) -> int:
    return heading[1][:_DEEPEST].count("#")


def _grid_drafts(grid: Grid, headings: list[Numbered], intro: list[Numbered], is_first: bool) -> list[Draft]:
    """The drafts in a page's grid.

    `headings` are those that it comes under. The dice in the last belong to its first table.
    """
    title = [(number, text if is_first else f"# {name_in(text)}") for number, text in headings[-1:]]
    drafts = drafts_in(grid.rows, " | ", above=[*title, *intro], named=grid.named)
    drafts[0].hinted_dice += [dice for _, text in headings[-1:] if (dice := dice_in(text))]
    drafts[0].section = name_in(headings[-2][1]) if len(headings) > 1 else ""
    if grid.anchor and drafts[0].evidence > Evidence.NONE:
        drafts[0].anchor, drafts[0].evidence = grid.anchor, Evidence.ROLLS
    return drafts


def _merged(blocks: list[Block]) -> list[Block]:
    merged: list[Block] = []
    for block in blocks:
        if merged and isinstance(block, Prose) and isinstance(merged[-1], Prose):
            merged[-1].lines += block.lines
        else:
            merged.append(block)
    return merged


def _without_intro(lines: list[Numbered]) -> tuple[list[Numbered], list[Numbered]]:
    """The lines before a table, and apart from them the paragraphs that lead up to it."""
    start = len(lines)
    while start and not (text := lines[start - 1][1].strip()).startswith("#") and not _is_item(text):
        start -= 1
    is_heading = bool(start) and lines[start - 1][1].startswith("#")
    return lines[: start - is_heading], [line for line in lines[start:] if line[1].strip()]


def _is_item(text: str) -> bool:
    return bool(BULLET.match(text) or label_of(text))
