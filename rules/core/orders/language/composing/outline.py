"""A whole post, parsed before any of it is acted on, since a later line may take back an earlier one."""

from itertools import pairwise
from typing import NamedTuple

from rules.core.orders.language.composing.passages import Passage, passages
from rules.core.orders.language.lexing.tables import row_words
from rules.core.orders.language.lexing.tokens import Tokenizer, is_speech
from rules.core.orders.language.parsing.heads import Heads
from rules.core.orders.language.parsing.line import Line
from rules.core.orders.language.parsing.parser import parse
from rules.core.orders.language.words import Token, Words

_LONGEST_TITLE = 4


class Parsed(NamedTuple):
    passage: Passage
    words: Words
    line: Line

    @property
    def speeches(self) -> list[Token]:
        """What is said aloud, and is no part of a clause."""
        used = {token for clause in self.line.clauses for token in clause.who + clause.rest}
        return [token for token in self.words if is_speech(token) and token not in used]


def outline(text: str, tokenizer: Tokenizer, heads: Heads, *, now: bool) -> list[Parsed]:
    parsed: list[Parsed] = []
    for passage in passages(text, now=now):
        if passage.columns is None:
            words = tokenizer.words(text, passage.start, passage.end)
        else:
            words = row_words(tokenizer, text, passage.start, passage.end, passage.columns)
        if words:
            earlier = [each.line for each in parsed if each.passage.turn == passage.turn]
            parsed.append(Parsed(passage, words, parse(words, heads, earlier)))
    for each, following in pairwise(parsed):
        if _is_a_title(each, following.line):
            each.line.clauses, each.line.remarks = [], [each.words]
    return parsed


def _is_a_title(parsed: Parsed, following: Line) -> bool:
    """`**Escort**`, above lines that say who."""
    line, is_short = parsed.line, len(parsed.words) <= _LONGEST_TITLE
    is_an_order = any(each.who or each.is_verbatim for each in line.clauses) or (
        line.earlier and not line.earlier[-1].latest and line.earlier[-1].clauses
    )
    is_above_names = bool(following.clauses and following.clauses[0].who)
    return parsed.passage.looks_like_a_title and is_short and bool(line.clauses) and is_above_names and not is_an_order
