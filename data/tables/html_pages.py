"""HTML: the words of a fragment, and the headings, lists and tables of a page."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from data.cells import MAX_COLUMNS, Line
from data.html import parse_html
from data.tables.blocks import Block, Grid, Prose
from data.tables.draft import MAX_CHARACTERS
from data.tables.source_lines import SourceLines
from data.text import tidy
from rules.core.model.refusals import OverLimit

MAX_TAGS = 40_000
"""In a page. Nested ones take the parser time by their square."""
MAX_NESTING = 100
MAX_CELLS = 60_000
"""In a page, with a merged cell counted wherever it reaches."""

_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div", "dl"),
    *("dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "html", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "tbody", "tfoot", "thead", "tr", "ul"),
}
_UNSEEN = {"head", "script", "style", "template", "noscript", "svg", "-comment"}
_INLINE = {
    *("a", "abbr", "b", "big", "cite", "code", "del", "em", "font", "i", "img", "ins", "kbd", "mark", "s", "small"),
    *("span", "strike", "strong", "sub", "sup", "td", "th", "u", "wbr"),
}
_NAMES = "|".join(sorted(_BLOCKS | _UNSEEN | _INLINE))
TAG = re.compile(rf"</?(?:{_NAMES})(?=[\s/>])|<!--|<!doctype", re.IGNORECASE)
"""Any other word in angle brackets, such as `<name>`, is somebody's text."""
_BRACKET = re.compile(rf"(?!{TAG.pattern})<", re.IGNORECASE)


def html_text(fragment: str) -> str:
    """The words of an HTML fragment, with a line for each paragraph."""
    if "<" not in fragment and "&" not in fragment:
        return fragment.strip()
    return _text(_parsed(_BRACKET.sub("&lt;", fragment)))


def html_blocks(source: str, first_line: int = 1) -> list[Block]:
    page = _Page(SourceLines(source, first_line))
    page.read(_parsed(source))
    return page.finished()


def _parsed(source: str) -> LexborNode | None:
    if source.count("<") - source.count("</") > MAX_TAGS:
        raise OverLimit("HTML tags in a page", MAX_TAGS)
    return parse_html(source).body


def _children(node: LexborNode | None, depth: int) -> Iterator[LexborNode]:
    if depth > MAX_NESTING:
        raise OverLimit("levels of HTML tags", MAX_NESTING)
    return (child for child in (node.iter(include_text=True) if node else ()) if child.tag not in _UNSEEN)


def _text(node: LexborNode | None) -> str:
    return "\n".join(_lines("".join(_pieces(node, 0))))


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in tidy(text).split("\n") if line.strip()]


def _pieces(node: LexborNode | None, depth: int) -> Iterator[str]:
    for child in _children(node, depth):
        if child.is_text_node:
            yield (child.text_content or "").replace("\n", " ")
        else:
            edge = "\n" if child.tag in _BLOCKS else " " if child.tag in ("td", "th") else ""
            yield f"{edge}{''.join(_pieces(child, depth + 1))}{edge}"


class _Page:
    """Reads a page into blocks. It writes prose as Markdown would have it, so that both are read alike."""

    def __init__(self, source: SourceLines) -> None:
        self._source = source
        self._blocks: list[Block] = []
        self._prose: list[str] = []
        self._cells = self._characters = 0

    def finished(self) -> list[Block]:
        self._end_prose()
        return self._blocks

    def read(self, node: LexborNode | None, depth: int = 0) -> None:
        for child in _children(node, depth):
            tag = child.tag or ""
            if child.is_text_node:
                self._prose.append((child.text_content or "").replace("\n", " "))
            elif tag == "table" and not child.css_first("td table"):
                self._table(child)
            elif tag in ("ol", "ul"):
                self._list(child)
            elif re.fullmatch("h[1-6]", tag):
                self._prose.append(f"\n{'#' * int(tag[1])} {_one_line(child)}\n")
            else:
                self._prose.append(edge := "\n" if tag in _BLOCKS else "")
                self.read(child, depth + 1)
                self._prose.append(edge)

    def _list(self, node: LexborNode) -> None:
        start = _number(node, "start", 10**6)
        for number, item in enumerate((child for child in node.iter() if child.tag != "-comment"), start):
            self._prose.append(f"\n{f'{number}.' if node.tag == 'ol' else '-'} {_one_line(item)}\n")
        self._end_prose()

    def _table(self, node: LexborNode) -> None:
        if caption := node.css_first("caption"):
            self._prose.append(f"\n####### {_one_line(caption)}\n")
        self._end_prose()
        rows: list[Line] = []
        from_above: dict[int, tuple[str, int]] = {}
        for row in node.css("tr"):
            cells = _cells(row, from_above)
            self._cells += len(cells)
            self._characters += sum(map(len, cells))
            if self._cells > MAX_CELLS:
                raise OverLimit("cells in a page", MAX_CELLS)
            if self._characters > MAX_CHARACTERS:
                raise OverLimit("characters in a table", MAX_CHARACTERS)
            rows.append(Line(self._source.next_holding(max(cells, key=len, default="")), cells))
        self._blocks.append(Grid(rows, named=bool(node.css_first("th")), is_plain=True))

    def _end_prose(self) -> None:
        lines = _lines("".join(self._prose))
        self._prose = []
        if lines:
            numbers = [self._source.next_holding(re.sub(r"^(?:#+|-|\d+\.) ", "", line)) for line in lines]
            self._blocks.append(Prose(list(zip(numbers, lines, strict=True)), is_plain=True))


def _cells(row: LexborNode, from_above: dict[int, tuple[str, int]]) -> list[str]:
    """The text of a row's cells. `from_above` holds, by column, each cell that spans into later rows and how many."""
    own = [cell for cell in row.iter() if cell.tag in ("td", "th")][::-1]
    cells: list[str] = []
    while own or len(cells) in from_above:
        column = len(cells)
        if column in from_above:
            text, rows = from_above.pop(column)
            cells.append(text)
        else:
            cell = own.pop()
            text, rows = _text(cell), _number(cell, "rowspan", 10**4)
            cells += [text, *[""] * (_number(cell, "colspan", MAX_COLUMNS) - 1)]
        if rows > 1 and column < MAX_COLUMNS:
            from_above[column] = text, rows - 1
    return cells


def _one_line(node: LexborNode) -> str:
    return _text(node).replace("\n", " ")


def _number(node: LexborNode, attribute: str, most: int) -> int:
    value = (node.attributes.get(attribute) or "").strip()[:7]
    return min(int(value), most) if value.isdecimal() else 1
