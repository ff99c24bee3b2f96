"""A row of a Markdown table, as the sentence that it stands for."""

import re
from collections.abc import Sequence

from rules.core.model.base import Syntax
from rules.core.orders.language.lexing.tokens import Tokenizer
from rules.core.orders.language.words import Token, Words, phrase

_CELL = re.compile(r"[^|]+")
_EMPTY = phrase(r"|-|none|no|n / a|nothing")
_LINKS: dict[Syntax, Syntax] = {
    r"fall ?back|else|otherwise|backup|plan b|alternative|if not.*": "else",
    r"(target|where|destination|direction|distance|spell|detail)s?|to|at": "",
    r"weapons?|with|using": "with",
    r"if|when|conditions?": "if",
}
"""The word that joins a cell to the one before, by its column's title."""


def cells(row: str) -> list[str]:
    return [cell.strip(" *_`\r\n").lower() for cell in _CELL.findall(row.strip())]


def row_words(tokenizer: Tokenizer, source: str, start: int, end: int, titles: Sequence[str]) -> Words:
    row, filled = Words(source), 0
    found = [*_CELL.finditer(source, source.index(source[start:end].lstrip()[0], start), end)]
    for column, cell in enumerate(found):
        words = tokenizer.words(source, *cell.span())
        if words.fits(_EMPTY) or (not row and words.line.rstrip(" .").isdecimal()):
            continue
        link = "-" if filled == 1 else _link(titles[column] if column < len(titles) else "")
        if row and link and link != words.first:
            row += Words(source, (Token(link, link, cell.start() - 1, cell.start()),))
        row, filled = row + words, filled + 1
    return row


def _link(title: str) -> Syntax:
    return next((link for pattern, link in _LINKS.items() if re.fullmatch(pattern, title)), ",")
