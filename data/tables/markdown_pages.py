"""A Markdown page as its tables and the text between them."""

import re
from collections.abc import Iterator
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from data.cells import MAX_COLUMNS, Line
from data.tables.blocks import Block, Grid, Numbered, Prose
from data.tables.headings import is_roll_heading, name_in
from data.tables.html_pages import html_blocks
from data.tables.markdown_text import DICE_LINK, MARKUP, MarkdownText, column_anchor, linked_block
from data.tables.ranges import is_roll
from rules.core.model.names import fold
from rules.core.model.refusals import OverLimit

MAX_MARKS = 120_000
"""Bars, stars, brackets and the like, each of which costs the parser an object or two."""

# Text is often indented without being code, and `[1]: Fog` is a row and not the definition of a link.
_BLOCKS = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "reference", "list", "html_block"])
_RULE = re.compile(r"(?=.*(?:\||-\+-))(?=.*-)[-|:+> \t]+")
_IS_MARKDOWN = re.compile(
    r"^#{1,6}[ \t]|^\^[\w-]+$|`dice(?:-mod)?:|<(?:table|ol)[\s>]|</b>|^>.*\n>|\*\*\w", re.MULTILINE | re.IGNORECASE
)
_IS_OBSIDIAN = re.compile(r"dice(?:-mod)?: ?\S|^\^[\w-]+$|\[\[[^\[\]\n]{0,200}[|^#]|> \[![a-z]", re.MULTILINE)
_ANCHOR = re.compile(r"[> \t]*\^([\w-]+)\s*")
_BARS_ARE_TEXT = re.compile(r"\[\[[^\[\]\n]{1,200}\]\]|`dice[^`\n]{1,300}`")
_QUOTE_MARKS = re.compile(r"^(?:>[ \t]*)+(?:\[![\w|-]+\][-+]?)?")
_HTML_OPENS = re.compile(r"\s*<(table|ol)[\s>]", re.IGNORECASE)
_CONTENTS_ENTRY = re.compile(r"\s*(?:[-*+]|\d+\.) +\[[^\[\]]*\]\(#[^()]*\)\s*")
_IS_OVER = re.compile(r"> ?=? ?\d+\s")
_LINE_MARK = re.compile(r"[ \t]*(?:[-*+] +|#+[ \t]+)?")

_Part = tuple[Literal["heading", "table", "html"], int, int]
"""With the index of its first line, and of the one after its last."""


def is_markdown(text: str) -> bool:
    return bool(_IS_MARKDOWN.search(text)) or any(map(_RULE.fullmatch, text.split("\n")))


def markdown_blocks(text: str, stem: str) -> list[Block]:
    """A Markdown page as blocks of prose and grids. `stem` is the page's own name, by which its links may call it."""
    if text.count("|") + len(MARKUP.findall(text)) > MAX_MARKS:
        raise OverLimit("bars, stars and other marks in a Markdown page", MAX_MARKS)
    lines = _BARS_ARE_TEXT.sub(lambda found: re.sub(r"\\?\|", r"\\|", found[0]), text).split("\n")
    blocks = list(_blocks(lines))
    words = MarkdownText(stem, _titles(blocks) if _IS_OBSIDIAN.search(text) else None)
    for block in blocks:
        if isinstance(block, Grid) and not block.is_plain:
            block.rows = [Line(row.number, list(map(words, row.cells))) for row in block.rows]
            for names in block.rows[:1]:
                names.cells[:] = [re.sub(r"^\{(.*)\}$", r"\1", name) for name in names.cells]
        elif isinstance(block, Prose) and not block.is_plain:
            block.lines = [(number, _prose(line, words)) for number, line in block.lines]
    wanted = {column_anchor(*linked_block(link)[1:]) for link in DICE_LINK.finditer(text) if link["flags"]}
    return [each for block in blocks for each in (block, *_single_columns(block, wanted))]


def _blocks(lines: list[str]) -> Iterator[Block]:
    done = 0
    prose: list[Numbered] = []
    for kind, start, end in sorted([*_html_parts(lines), *_outline(lines)], key=lambda part: part[1]):
        if start < done:
            continue
        prose += _numbered(lines, done, start)
        done = end
        if kind == "heading":
            prose += [(start + 1, _heading(lines[start]))]
            continue
        yield Prose(prose)
        prose = []
        if kind == "html":
            yield from html_blocks("\n".join(lines[start:end]), start + 1)
        else:
            grid, done = _grid(lines, start, end)
            yield grid
    yield Prose(prose + _numbered(lines, done, len(lines)))


def _heading(line: str) -> str:
    """A heading with its `#` mark. One that is underlined gets a mark too."""
    text = line.lstrip("> \t")
    return "#" * max(1, len(text) - len(text.lstrip("#"))) + " " + text.strip("# \t")


def _outline(lines: list[str]) -> Iterator[_Part]:
    for token in _BLOCKS.parse("\n".join(lines)):
        start, end = token.map or (0, 0)
        if token.type == "table_open":
            # Where no blank line follows a table, the parser takes whatever does for rows, even another table.
            heads = [start, *(index for index in range(start + 2, end - 1) if _is_header(lines, index))]
            yield from (("table", first, last) for first, last in zip(heads, [*heads[1:], end], strict=True))
        elif token.type == "heading_open" and end - start <= 2:
            yield "heading", start, end


def _html_parts(lines: list[str]) -> Iterator[_Part]:
    """The stretches of HTML in a Markdown page.

    Markdown ends HTML at a blank line, but a browser goes on to the closing tag.
    """
    start, closing = 0, ""
    for index, line in enumerate(lines):
        if not closing and (opened := _HTML_OPENS.match(line)):
            start, closing = index, f"</{opened[1].lower()}>"
        if closing and closing in line.lower():
            yield "html", start, index + 1
            closing = ""


def _is_header(lines: list[str], index: int) -> bool:
    """Whether a line is a table's header. Some authors draw a rule under every row."""
    is_underlined = _RULE.fullmatch(lines[index + 1]) and not _RULE.fullmatch(lines[index - 1])
    return bool(is_underlined) and not is_roll(lines[index].strip("|> ").partition("|")[0])


def _grid(lines: list[str], start: int, end: int) -> tuple[Grid, int]:
    """A Markdown table as a grid, and the line at which text resumes.

    The parser drops cells past the header's, so rows are split anew.
    """
    while end - start > 2 and "|" not in lines[end - 1]:
        end -= 1
    rows = [
        Line(number, escapedSplit(text.strip().removeprefix("|")))
        for number, text in _numbered(lines, start, end)
        if text
    ]
    named = any(row.filled for row in rows[:1])
    for after in range(end, min(end + 2, len(lines))):
        if anchor := _ANCHOR.fullmatch(lines[after]):
            return Grid(rows, anchor[1], named), after + 1
        if lines[after].strip("> "):
            break
    return Grid(rows, named=named), end


def _numbered(lines: list[str], start: int, end: int) -> list[Numbered]:
    def text(index: int) -> str:
        # Alone among lines that are not quoted, `> 18 Rich` is a roll.
        is_roll_over = (
            _IS_OVER.match(lines[index]) and sum(each[:1] == ">" for each in lines[max(index - 1, 0) : index + 2]) == 1
        )
        return lines[index] if is_roll_over else _QUOTE_MARKS.sub("", lines[index])

    return [(index + 1, "" if _RULE.fullmatch(lines[index]) else text(index)) for index in range(start, end)]


def _prose(line: str, words: MarkdownText) -> str:
    """A line of prose as the readers take it.

    A line that is all bold is as good as a heading, and an entry in a list of contents only repeats one.
    """
    if re.fullmatch(r"\s*(?:\*\*|__|<b>)[^*_\d][^*_<]{0,100}(?:\*\*|__|</b>):?\s*", line):
        line = f"####### {line.strip()}"
    elif _CONTENTS_ENTRY.fullmatch(line):
        line = f"####### {line[line.index('[') :]}"
    mark = found[0] if (found := _LINE_MARK.match(line)) else ""
    return mark + words(line[len(mark) :]).replace("\n", " ")


def _titles(blocks: list[Block]) -> set[str]:
    """Whatever a table on this page might come to be called."""
    headings = [text for block in blocks if isinstance(block, Prose) for _, text in block.lines if text[:1] in "#*"]
    columns = [cell for block in blocks if isinstance(block, Grid) for row in block.rows[:1] for cell in row.cells]
    return {fold(name_in(title)) for title in (*headings, *columns)}


def _single_columns(block: Block, wanted: set[str]) -> Iterator[Grid]:
    """A grid for each column that a link asks for, since that then makes a table of its own."""
    if isinstance(block, Grid) and block.anchor and block.rows:
        names = block.rows[0].stripped[:MAX_COLUMNS]
        rolls = [column for column, name in enumerate(names[:1]) if is_roll_heading(name)]
        for column in (
            column for column, name in enumerate(names) if name and column_anchor(block.anchor, name) in wanted
        ):
            rows = [Line(row.number, [row.cell(each) for each in (*rolls, column)]) for row in block.rows]
            yield Grid(rows, column_anchor(block.anchor, names[column]), is_plain=True)
